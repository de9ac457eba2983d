"""The least page that holds a `Table`."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from textual.app import ComposeResult
from textual.widgets import Static

from firephase.locales import _
from firephase_client.ui.kit.page import Page, Shortcut
from firephase_client.ui.kit.widgets.table import Table
from firephase_client.ui.literal import literal
from firephase_client.ui.text import Span

T = TypeVar("T")


class TablePicker(Page[T]):
    """It closes with the value of the row that was picked."""

    def __init__(
        self,
        heading: str,
        columns: Sequence[str],
        rows: Sequence[tuple[T, Sequence[Span]]],
        index: int = 0,
    ) -> None:
        super().__init__(heading)
        self._rows, self._index, self._table = rows, index, Table(*columns)

    def body(self) -> ComposeResult:
        """The table."""
        empty = Static(literal(_("There is nothing here yet.")), classes="empty")
        yield self._table if self._rows else empty

    def shortcuts(self) -> list[Shortcut]:
        """Enter picks the highlighted row."""
        if (key := self._table.chosen) is None:
            return []
        return [Shortcut("enter", _("choose"), partial(self.close, self._rows[int(key)][0]))]

    def on_mount(self) -> None:
        """Fills the table."""
        if self._rows:
            self._table.show({str(n): cells for n, (_value, cells) in enumerate(self._rows)})
            self._table.move_cursor(row=self._index)
