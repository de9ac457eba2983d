"""A page for picking one thing from a list, with a word on it alongside."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from firephase.locales import _
from firephase_client.ui.kit.page import Page, Shortcut
from firephase_client.ui.kit.widgets.item_list import ItemList
from firephase_client.ui.kit.widgets.text_view import TextView, Writer
from firephase_client.ui.literal import literal
from firephase_client.ui.map.backdrop import Backdrop
from firephase_client.ui.map.view import MapView
from firephase_client.ui.text import Line, Span, paragraph

T = TypeVar("T")


class Item(NamedTuple, Generic[T]):
    """Something to pick, and what is shown beside the list while it is highlighted."""

    value: T
    label: str | Line
    about: Writer | None = None
    map: Backdrop | None = None


def way_on(value: T, label: str, about: str = "") -> Item[T]:
    """An item that is no choice in itself, but leads to another page."""
    return Item(value, [Span(f"{label}…", "key")], partial(paragraph, about) if about else None)


class Picker(Page[T]):
    """A list with a preview, which closes with the value of the item that was picked.

    `keys` gives the keys that pick an item, with their labels. The one used is kept in `pressed`.
    """

    def __init__(
        self,
        heading: str,
        items: Sequence[Item[T]],
        index: int = 0,
        *,
        keys: Callable[[T], Mapping[str, str]] = lambda _value: {},
    ) -> None:
        super().__init__(heading)
        self._keys, self.pressed = keys, ""
        self._items, self._previews = list(items), any(item.about for item in items)
        self._list = ItemList((item.label for item in items), index, look_first=self._previews)
        self._preview = TextView(items[index].about if items else None)
        self._map = MapView()
        self._instead = TextView().add_class("instead")  # of the map, for an item that has none
        self._instead.display = False

    @property
    def index(self) -> int:
        """The highlight's place in the list."""
        return self._list.highlighted or 0

    @property
    def highlighted(self) -> Item[T] | None:
        """The item under the highlight, unless the list is empty."""
        return self._items[self.index] if self._items else None

    def body(self) -> ComposeResult:
        """The list, and the preview if any item has one. A map gets the whole height."""
        if not self._items:
            yield Static(literal(_("There is nothing here yet.")), classes="empty")
        elif any(item.map for item in self._items):
            left = Vertical(self._list, self._preview)
            yield Horizontal(left, self._map, self._instead, id="with-map")
        elif self._previews:
            yield Horizontal(self._list, self._preview, id="with-text")
        else:
            yield self._list

    def shortcuts(self) -> list[Shortcut]:
        if not (item := self.highlighted):
            return []
        keys = {"enter": _("choose"), **self._keys(item.value)}
        return [Shortcut(k, label, partial(self._pick, item.value, k)) for k, label in keys.items()]

    def _pick(self, value: T, key: str) -> None:
        self.pressed = key
        self.close(value)

    def on_option_list_option_highlighted(self) -> None:
        self._show_preview()

    def replace(self, old: Item[T], new: Item[T]) -> None:
        """Gives an item another preview."""
        self._items[self._items.index(old)] = new
        self._show_preview()

    def _show_preview(self) -> None:
        if self._previews and (item := self.highlighted):
            beside = self._instead.is_attached and not item.map
            self._preview.show(None if beside else item.about)
            self._instead.show(item.about if beside else None)
            self._map.display, self._instead.display = not beside, beside
            if item.map:
                self._map.show(item.map)
