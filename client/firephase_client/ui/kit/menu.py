"""A short list over another screen."""

from collections.abc import Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from rich.cells import cell_len
from textual.app import ComposeResult

from firephase.locales import _
from firephase_client.ui.kit.dialogs import Dialog
from firephase_client.ui.kit.widgets.item_list import ItemList
from firephase_client.ui.kit.widgets.key_line import Shortcut
from firephase_client.ui.text import Span, pad

T = TypeVar("T")


class MenuItem(NamedTuple, Generic[T]):
    """A line of a menu. Its `key` picks it at once, and is printed as `shown`."""

    value: T
    label: str
    key: str = ""
    shown: str = ""


class Menu(Dialog[T]):
    """It closes with the value of the item that was picked."""

    def __init__(self, heading: str, items: Sequence[MenuItem[T]]) -> None:
        super().__init__(heading)
        self._items = items
        column = max(cell_len(item.shown) for item in items)
        self._list = ItemList(
            [Span(pad(item.shown, column + 1) if column else "", "key"), Span(item.label)]
            for item in items
        )

    def body(self) -> ComposeResult:
        yield self._list

    def shortcuts(self) -> list[Shortcut]:
        """Enter picks the highlighted item, and an item's own key picks that one."""
        highlighted = self._items[self._list.highlighted or 0]
        return [
            Shortcut("enter", _("choose"), partial(self.close, highlighted.value)),
            *(Shortcut(item.key, "", partial(self.close, item.value)) for item in self._items),
        ]
