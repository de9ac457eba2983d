"""A page for picking one thing from a list, with a word on it alongside."""

from collections.abc import Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from firephase.locales import _
from firephase_client.ui.literal import literal
from firephase_client.ui.map.backdrop import Backdrop
from firephase_client.ui.map.view import MapView
from firephase_client.ui.pages.page import Page
from firephase_client.ui.pages.widgets.item_list import ItemList
from firephase_client.ui.pages.widgets.key_line import Shortcut
from firephase_client.ui.pages.widgets.text_view import TextView, Writer
from firephase_client.ui.text import Line

T = TypeVar("T")


class Item(NamedTuple, Generic[T]):
    """Something to pick, and what is shown beside the list while it is highlighted."""

    value: T
    label: str | Line
    about: Writer | None = None
    map: Backdrop | None = None


class Picker(Page[T]):
    """It closes with the value of the item that was picked."""

    def __init__(self, heading: str, items: Sequence[Item[T]], index: int = 0) -> None:
        super().__init__(heading)
        self._items, self._previews = list(items), any(item.about for item in items)
        self._list = ItemList((item.label for item in items), index, look_first=self._previews)
        self._preview = TextView(items[index].about if items else None)
        self._map = MapView()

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
            yield Horizontal(Vertical(self._list, self._preview), self._map, id="with-map")
        elif self._previews:
            yield Horizontal(self._list, self._preview, id="with-text")
        else:
            yield self._list

    def shortcuts(self) -> list[Shortcut]:
        """Enter picks the highlighted item."""
        item = self.highlighted
        return [Shortcut("enter", _("choose"), partial(self.close, item.value))] if item else []

    def on_option_list_option_highlighted(self) -> None:
        """Previews the highlighted item."""
        self._show_preview()

    def replace(self, old: Item[T], new: Item[T]) -> None:
        """Gives an item another preview."""
        self._items[self._items.index(old)] = new
        self._show_preview()

    def _show_preview(self) -> None:
        if self._previews and (item := self.highlighted):
            self._preview.show(item.about)
            self._map.visible = item.map is not None
            if item.map:
                self._map.show(item.map)
