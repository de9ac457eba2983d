"""A sign of work, for what takes longer than a moment."""

from asyncio import Future
from typing import Any

from textual.app import ComposeResult
from textual.widgets import ProgressBar, Static

from firephase.locales import _
from firephase_client.ui.kit.dialogs import Dialog
from firephase_client.ui.kit.widgets.key_line import Shortcut
from firephase_client.ui.literal import literal


class Progress(Dialog[bool]):
    """It closes with True when `until` is done. On Esc it is for the caller to stop the work."""

    def __init__(self, heading: str, text: str, *, until: Future[Any], stop: str = "") -> None:
        super().__init__(heading)
        self._until, self._stop = until, stop
        self._text = Static(literal(text))
        self._bar = ProgressBar(total=1, show_eta=False)
        self._bar.display = False  # until there is something to measure

    def body(self) -> ComposeResult:
        yield self._text
        yield self._bar

    def on_mount(self) -> None:
        """Watches for the end of the work."""
        self._until.add_done_callback(lambda _done: self.call_later(self.repaint))

    def advance(self, done: int, total: int, text: str) -> None:
        """Shows how far the work has come."""
        if self.is_mounted:
            self._text.update(literal(text))
            self._bar.display = True
            self._bar.update(total=total, progress=done)

    def repaint(self) -> None:
        """Closes if the work is done, which it may have been under another dialog."""
        if self._until.done():
            self.close(True)

    def way_out(self) -> Shortcut:
        """Esc gives the work up."""
        return super().way_out()._replace(label=self._stop or _("give up"))
