"""Small boxes over another screen."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TypeVar

from textual.widget import Widget

from firephase.locales import _
from firephase_client.ui.canvas import Canvas
from firephase_client.ui.keys import Offer, key_line, key_name
from firephase_client.ui.pages.choosing import Highlight
from firephase_client.ui.text import Line, Span, framed, paragraph
from firephase_client.ui.view import View

T = TypeVar("T")


class Dialog(View[T]):
    WIDTH = 60

    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading = heading
        self._box = Canvas(self._paint, "box")

    def body(self, width: int) -> list[Line]:
        raise NotImplementedError

    def parts(self) -> Iterable[Widget]:
        self._box.styles.width = self.WIDTH
        self._box.styles.height = len(self._paint(self.WIDTH, 0))
        yield self._box

    def _paint(self, width: int, height: int) -> list[Line]:
        return framed(self._heading, self.body(width - 4), width)


class Confirm(Dialog[bool]):
    """With no `yes`, it only tells."""

    def __init__(self, heading: str, text: str, yes: str = "") -> None:
        super().__init__(heading)
        self._text, self._yes = text, yes

    def body(self, width: int) -> list[Line]:
        return [[], *paragraph(self._text, width), [], key_line(self.offers(), width, always=1)]

    def offers(self) -> list[Offer]:
        yes, no = partial(self.close, True), partial(self.close, False)
        return [
            Offer("y", "", yes),
            Offer("n", "", no),
            Offer("enter", self._yes, yes),
            Offer("escape", _("back"), no),
        ]


class Commands(Dialog[Offer | None]):
    """Every command that works now, each with its key."""

    WIDTH = 44
    _MOST_ROWS = 20

    def __init__(self, offers: Sequence[Offer]) -> None:
        super().__init__(_("Menu"))
        self._offers = [offer for offer in offers if offer.label]
        self._highlight = Highlight()

    def body(self, width: int) -> list[Line]:
        column = len(key_name("space")) + 1
        rows = [
            [Span(f"{key_name(key) if ' ' not in key else '':{column}}", "key"), Span(label)]
            for key, label, _action in self._offers
        ]
        return self._highlight.draw(rows, width, self._MOST_ROWS)

    def offers(self) -> list[Offer]:
        return [
            Offer("enter", "", partial(self.close, self._offers[self._highlight.index])),
            Offer("escape", "", partial(self.close, None)),
            *(Offer(offer.key, "", partial(self.close, offer)) for offer in self._offers),
        ]

    def handle(self, press: str) -> None:
        super().handle(self._highlight.move(press, len(self._offers)))
