"""Asking for a line of text."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Label

from firephase.locales import _
from firephase_client.ui.kit.dialogs import Dialog
from firephase_client.ui.kit.widgets.key_line import Shortcut
from firephase_client.ui.kit.widgets.text_field import TextField
from firephase_client.ui.literal import literal


class Ask(Dialog[str]):
    """Asks for a line of text in the last two rows, so the screen above stays in view.

    What `reading` makes of the text so far is shown after the question, unless that is None.
    """

    def __init__(
        self,
        question: str,
        value: str = "",
        *,
        longest: int,
        secret: bool = False,
        example: str = "",
        reading: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(question)
        self._question, self._reading = Label(literal(question)), reading
        self._field = TextField(value, longest=longest, secret=secret, example=example)

    def compose(self) -> ComposeResult:
        with Vertical(id="strip"):
            yield Horizontal(self._question, self._key_line)
            yield self._field

    def on_input_changed(self, event: TextField.Changed) -> None:
        """Shows how the text is read."""
        if self._reading:
            read = self._reading(event.value)
            self._question.update(literal(f"{self._heading} {read or ''}".rstrip()))

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("enter", _("done"), lambda: self.close(self._field.value.strip()))]
