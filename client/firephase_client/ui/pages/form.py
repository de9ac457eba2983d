"""A page of settings to go through before something starts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from rich.cells import cell_len

from firephase.locales import _
from firephase_client.ui.keys import Offer
from firephase_client.ui.pages.choosing import Highlight
from firephase_client.ui.pages.page import Page, title
from firephase_client.ui.text import Line, Span, pad, paragraph


@dataclass
class Field:
    """One of `choices`, which maps values to their labels, or typed text if there are none."""

    label: str
    value: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    about: str = ""
    longest: int = 40
    secret: bool = False

    def cycle(self, step: int) -> None:
        if values := list(self.choices):
            index = values.index(self.value) if self.value in values else 0
            self.value = values[(index + step) % len(values)]

    @property
    def shown(self) -> str:
        if self.choices:
            return f"◂ {self.choices.get(self.value, self.value)} ▸"
        return ("*" * len(self.value) if self.secret else self.value) or _("(none)")


class Form(Page[bool]):
    """It fills in the fields that it is given, and closes with True if the user goes on."""

    def __init__(self, heading: str, fields: Sequence[Field], go: str, note: str = "") -> None:
        super().__init__()
        self._heading, self._fields, self._go, self._note = heading, fields, go, note
        self._highlight = Highlight()

    def heading(self) -> Line:
        return title(self._heading)

    @property
    def _field(self) -> Field | None:
        """None on the first row, which goes on."""
        return self._fields[self._highlight.index - 1] if self._highlight.index else None

    def body(self, width: int, height: int) -> list[Line]:
        width = min(width, 76)
        column = max(cell_len(field.label) for field in self._fields) + 3
        rows = [[Span(pad(f.label, column), "dim"), Span(f.shown)] for f in self._fields]
        return [
            *self._highlight.draw([[Span(self._go, "title")], *rows], width, height),
            [],
            *paragraph(self._field.about if self._field else self._note, width, "dim"),
        ]

    def offers(self) -> list[Offer]:
        back = Offer("escape", _("back"), partial(self.close, False))
        if not (field := self._field):
            return [Offer("enter", self._go.lower(), partial(self.close, True)), back]
        change = partial(field.cycle, 1) if field.choices else lambda: self.start(self._type(field))
        return [
            Offer("enter", _("change"), change),
            Offer("right", "", change),
            Offer("left", "", partial(field.cycle, -1)),
            back,
        ]

    def handle(self, press: str) -> None:
        super().handle(self._highlight.move(press, len(self._fields) + 1))

    async def _type(self, field: Field) -> None:
        from firephase_client.ui.pages.ask import Ask

        ask = Ask(field.label, field.value, longest=field.longest, secret=field.secret)
        if (typed := await self.app.push_screen_wait(ask)) is not None:
            field.value = typed
