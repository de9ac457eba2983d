"""Asking for a line of text."""

from collections.abc import Iterable
from functools import partial

from textual import events
from textual.widget import Widget
from textual.widgets import Input

from firephase.locales import _
from firephase.plain import plain
from firephase_client.ui.keys import Offer, key_line
from firephase_client.ui.pages.dialogs import Dialog
from firephase_client.ui.text import Line, Span, width_of


class _Field(Input):
    def replace(self, text: str, start: int, end: int) -> None:
        """A paste may hold anything, and any amount of it."""
        room = (self.max_length or 0) - len(self.value) + abs(end - start)
        super().replace(plain(text[:room]), start, end)


class Ask(Dialog[str | None]):
    """It takes the place of the last two lines, so the screen above stays in view."""

    AUTO_FOCUS = "Input"

    def __init__(
        self, question: str, value: str = "", *, longest: int, secret: bool = False
    ) -> None:
        super().__init__(question)
        self._field = _Field(value, password=secret, max_length=longest)
        self._field.cursor_blink = False

    def parts(self) -> Iterable[Widget]:
        self._box.styles.height = 1
        yield self._box
        yield self._field

    def offers(self) -> list[Offer]:
        return [
            Offer("enter", _("done"), lambda: self.close(self._field.value.strip())),
            Offer("escape", _("back"), partial(self.close, None)),
        ]

    def on_key(self, event: events.Key) -> None:
        """Those that the field has no use for."""
        self.press(event.key)
        self.listening = True

    def _paint(self, width: int, height: int) -> list[Line]:
        question = [Span(f" {self._heading} ", "chosen")]
        return [question + key_line(self.offers(), width - width_of(question), always=2)]
