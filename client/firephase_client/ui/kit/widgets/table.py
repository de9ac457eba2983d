"""A table whose rows may change while somebody looks at it."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.coordinate import Coordinate
from textual.widgets import DataTable

from firephase_client.ui.literal import literal
from firephase_client.ui.text import Span

_MARKER_WIDTH = 2


class Table(DataTable[object]):
    """Rows under these titles. One click highlights, and a second chooses."""

    BINDINGS = [("home", "scroll_top"), ("end", "scroll_bottom")]

    def __init__(self, *titles: str) -> None:
        super().__init__(cursor_type="row", cell_padding=0)
        self._titles = [Span(title) for title in titles]
        self._shown: Mapping[str, Sequence[Span]] = {}

    @property
    def chosen(self) -> str | None:
        """The key of the highlighted row."""
        return next(iter(list(self._shown)[self.cursor_row :]), None)

    def show(self, rows: Mapping[str, Sequence[Span]]) -> None:
        """Replaces the rows. The highlight stays with its key, so a shift misleads no press."""
        chosen, top = self.chosen, self.scroll_y
        self._shown = rows
        widths = _widths([self._titles, *rows.values()], self.size.width - _MARKER_WIDTH - 1)
        self.clear(columns=True)
        self.add_column("", width=_MARKER_WIDTH, key="marker")
        for title, width in zip(self._titles, widths, strict=True):
            self.add_column(_fitted(title, width), width=width)
        for key, cells in rows.items():
            self.add_row("", *map(_fitted, cells, widths), key=key)
        self.set_scroll(None, top)
        self.move_cursor(row=list(rows).index(chosen) if chosen and chosen in rows else 0)
        self._mark(self.cursor_row, "▸")

    def watch_cursor_coordinate(
        self, old_coordinate: Coordinate, new_coordinate: Coordinate
    ) -> None:
        """Moves the marker with the highlight."""
        super().watch_cursor_coordinate(old_coordinate, new_coordinate)
        self._mark(old_coordinate.row, "")
        self._mark(new_coordinate.row, "▸")

    def _mark(self, row: int, marker: str) -> None:
        if self.is_valid_row_index(row):
            self.update_cell_at(Coordinate(row, 0), marker * self.show_cursor)

    def on_resize(self) -> None:
        self.show(self._shown)

    def on_click(self, event: events.Click) -> None:
        """Textual's own takes a click on another cell of the highlighted row for a first click."""
        event.prevent_default()
        row = event.style.meta.get("row", -1)
        if row == self.cursor_row:
            self.action_select_cursor()
        elif row >= 0:
            self.move_cursor(row=row)


def _widths(rows: Sequence[Sequence[Span]], room: int) -> list[int]:
    """Gives each column what it needs and a share of the rest, or else cuts the widest."""
    widths = [1 + max(cell_len(cell.text) for cell in cells) for cells in zip(*rows, strict=True)]
    for _ in range(sum(widths) - room):
        widths[widths.index(max(widths))] -= 1
    return [max(2, width + (room - sum(widths)) // len(widths)) for width in widths]


def _fitted(cell: Span, width: int) -> Text:
    text = literal([cell])
    text.truncate(width - 1, overflow="ellipsis")
    return text
