"""A sign of work, for what takes longer than a moment."""

from textual.app import ComposeResult
from textual.widgets import ProgressBar, Static

from firephase_client.ui.literal import literal
from firephase_client.ui.pages.dialogs import Dialog


class Progress(Dialog[bool]):
    """Its bar appears with the first `advance`. Esc closes it, and the caller stops the work."""

    def __init__(self, heading: str, text: str = "") -> None:
        super().__init__(heading)
        self._text = Static(literal(text))
        self._bar = ProgressBar(total=1, show_eta=False)
        self._bar.display = False

    def body(self) -> ComposeResult:
        """What is going on, and the bar."""
        yield self._text
        yield self._bar

    def advance(self, done: int, total: int, text: str) -> None:
        """Shows how far the work has come."""
        self._text.update(literal(text))
        self._bar.display = True
        self._bar.update(total=total, progress=done)
