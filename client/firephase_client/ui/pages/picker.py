"""A page for picking one thing from a list, with a word on it alongside."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from firephase.locales import _
from firephase_client.ui.keys import Offer
from firephase_client.ui.pages.choosing import Highlight
from firephase_client.ui.pages.page import Page, title
from firephase_client.ui.text import Line, Span, beside, width_of

T = TypeVar("T")

_WIDEST_TEXT = 100


class Item(NamedTuple, Generic[T]):
    value: T
    label: Line
    about: Callable[[int, int], list[Line]] | None = None


class Picker(Page[T | None]):
    def __init__(self, heading: str, items: Sequence[Item[T]], index: int = 0) -> None:
        super().__init__()
        self._heading, self._items, self._highlight = heading, items, Highlight(index)

    def heading(self) -> Line:
        return title(self._heading)

    def body(self, width: int, height: int) -> list[Line]:
        labels = [item.label for item in self._items]
        if not labels:
            return [[Span(_("There is nothing here yet."), "dim")]]
        about = self._items[self._highlight.index].about
        if about is None:
            return self._highlight.draw(labels, width, height)
        left = min(max(map(width_of, labels)) + 3, max(28, width // 3))
        room = min(width - left - 2, _WIDEST_TEXT)
        return beside(self._highlight.draw(labels, left, height), left + 2, about(room, height))

    def offers(self) -> list[Offer]:
        chosen = [item.value for item in self._items[self._highlight.index :][:1]]
        return [
            *(Offer("enter", _("choose"), lambda: self.close(chosen[0])) for _item in chosen),
            Offer("escape", _("back"), lambda: self.close(None)),
        ]

    def handle(self, press: str) -> None:
        previews = any(item.about for item in self._items)
        super().handle(self._highlight.move(press, len(self._items), at_once=not previews))
