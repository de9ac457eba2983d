"""The map as lines: terrain, units and marks, through a window that scrolls."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain

from firephase.rules.model.grid import SYMBOLS, Cell, Map, Terrain, column_name
from firephase_client.ui.map.backdrop import Backdrop
from firephase_client.ui.map.cells import Contents, drawn
from firephase_client.ui.map.edges import Marker, markers
from firephase_client.ui.map.marks import Mark, Marks
from firephase_client.ui.map.scale import Scale
from firephase_client.ui.text import Line, Span, width_of

__all__ = ["MapRenderer", "Scale", "largest_scale", "size_needed"]

_MARGIN = 2  # cells kept in view around the cursor
_MARKER = 2  # columns
_WAYS = ((0, -1), (0, 1), (-1, 0), (1, 0))

_Row = list[list[Line]]
"""For each cell of a row of the map, its lines of text."""


def size_needed(map_: Map, scale: Scale) -> tuple[int, int]:
    """The columns and rows of text that the whole map takes, with its rulers."""
    return _gutter(map_) + scale.columns * map_.width, 1 + scale.rows * map_.height


def largest_scale(map_: Map, width: int, height: int, smallest: Scale = Scale.SMALL) -> Scale:
    """The largest scale at which the whole map fits, or else `smallest`."""
    for scale in reversed(Scale):
        columns, rows = size_needed(map_, scale)
        if scale is smallest or (columns <= width and rows <= height):
            break
    return scale


class MapRenderer:
    """Draws a backdrop. It keeps the window's place, and each row for as long as it is the same."""

    def __init__(self) -> None:
        self.plain = False  # whether to do without half blocks
        self._corner = Cell(0, 0)
        self._wanted: Cell | None = None
        self._backdrop: Backdrop | None = None
        self._covered: dict[int, list[Cell]] = {}  # by row, the cells that are not bare
        self._stars: dict[Cell, tuple[int, ...]] = {}
        self._rows: dict[int, _Row] = {}  # with no mark on them
        self._lines: dict[int, tuple[object, list[Line]]] = {}  # with the marks that they show
        self._rows_for: object = None
        self._markers: dict[tuple[range, range, Scale], dict[Cell, Marker]] = {}
        self._marked: dict[int, tuple[object, Line]] = {}  # by row, with what it was made from
        # As last drawn: the cells in view, their scale, and the offset of the first.
        self._window = (range(0), range(0), Scale.NORMAL, 0, 0)

    def follow(self, cell: Cell) -> None:
        """Brings the cell into view at the next drawing."""
        self._wanted = cell

    def pan(self, dx: int, dy: int) -> None:
        """Moves the window by so many cells, as far as the map goes."""
        self._corner = self._corner.shifted(dx, dy)

    @property
    def shows_every_row(self) -> bool:
        """Whether the map, as last drawn, goes on neither up nor down."""
        return not self._backdrop or len(self._window[1]) == self._backdrop.map.height

    def cell_at(self, x: int, y: int) -> Cell | None:
        """The cell that was last drawn at this offset."""
        xs, ys, scale, left, top = self._window
        cell = Cell(xs.start + (x - left) // scale.columns, ys.start + (y - top) // scale.rows)
        return cell if cell.x in xs and cell.y in ys else None

    def marked_at(self, x: int, y: int) -> Cell | None:
        """The cell out of view whose marker was last drawn at this offset."""
        xs, ys, scale, left, top = self._window
        for place, marker in self._markers.get((xs, ys, scale), {}).items():
            column, row = _marker_offset(place, xs, ys, scale)
            if y == top + row and 0 <= x - left - column < _MARKER:
                return marker.cell
        return None

    def draw(
        self,
        backdrop: Backdrop,
        marks: Marks,
        cursor: Cell | None,
        scale: Scale,
        size: tuple[int, int],
    ) -> list[Line]:
        """Draws as much of the map as fits, in the middle of so many columns and rows."""
        if backdrop is not self._backdrop:
            self._backdrop, self._rows_for, self._covered = backdrop, None, defaultdict(list)
            self._markers = {}
            self._stars = _stars(backdrop)
            marked = {*backdrop.zone, *backdrop.signs, *backdrop.arrivals, *self._stars}
            for cell in {*marked, *backdrop.counters, *backdrop.objectives}:
                self._covered[cell.y].append(cell)
        (width, height), gutter = size, _gutter(backdrop.map)
        columns, rows = size_needed(backdrop.map, scale)
        if backdrop.landmarks:  # their markers need room on the sides where the map goes on
            width, height = width - (_MARKER + 1) * (columns > width), height - (rows > height)
        xs, ys = self._place(
            backdrop.map, (width - gutter) // scale.columns, (height - 1) // scale.rows
        )
        if not (xs and ys):
            self._window = (xs, ys, scale, 0, 0)
            return []
        indent = Span(" " * ((width - gutter - scale.columns * len(xs)) // 2))
        above = (height - 1 - scale.rows * len(ys)) // 2
        self._window = (xs, ys, scale, len(indent.text) + gutter, above + 1)

        if (look := (xs, scale, indent, self.plain)) != self._rows_for:
            self._rows_for, self._rows, self._lines = look, {}, {}
        by_row: dict[int, dict[Cell, Mark | None]] = defaultdict(dict)
        for cell, mark in ({cursor: None, **marks} if cursor else marks).items():
            if cell.x in xs:
                by_row[cell.y][cell] = mark

        more = Span(_ways_on(backdrop.map, xs, ys).ljust(gutter), "key")
        lines = [*[[]] * above, [indent, more, *_ruler(xs, scale, cursor.x if cursor else None)]]
        for y in ys:
            shown = by_row.get(y, {}), cursor if cursor and cursor.y == y else None
            if y not in self._lines or self._lines[y][0] != shown:
                self._lines[y] = shown, self._row_lines(backdrop, y, indent, *shown)
            lines += self._lines[y][1]
        for cell, mark in marks.items():
            if mark.label and cell.x in xs and cell.y in ys:
                self._write_label(lines, cell, mark.label, backdrop)
        return self._with_markers(lines, backdrop, cursor)

    def _write_label(self, lines: list[Line], cell: Cell, label: Span, backdrop: Backdrop) -> None:
        """Writes it over the cell or under it, whichever hides fewer units."""
        xs, ys, scale, left, top = self._window
        width = width_of([label])
        x = (cell.x - xs.start) * scale.columns + (scale.columns - width) // 2
        x = max(1, min(x, len(xs) * scale.columns - width))
        hidden = xs[x // scale.columns : (x + width - 1) // scale.columns + 1]
        rows = [y for y in (cell.y - 1, cell.y + 1) if y in ys] or [cell.y]
        y = min(rows, key=lambda y: sum(Cell(n, y) in backdrop.counters for n in hidden))
        row = top + (y - ys.start) * scale.rows + (scale.rows - 1 if y < cell.y else 0)
        lines[row] = _written(lines[row], left + x, label)

    def _with_markers(
        self, lines: list[Line], backdrop: Backdrop, cursor: Cell | None
    ) -> list[Line]:
        """At the left and the top they lie over the rulers, but not over the cursor's row."""
        xs, ys, scale, left, top = self._window
        if (found := self._markers.get((xs, ys, scale))) is None:
            across = -(-_MARKER // scale.columns)
            found = self._markers[xs, ys, scale] = markers(backdrop.landmarks, xs, ys, across)
        by_row: dict[int, list[tuple[int, Span]]] = defaultdict(list)
        for place, marker in found.items():
            if not (cursor and place == (xs.start - 1, cursor.y)):
                x, y = _marker_offset(place, xs, ys, scale)
                by_row[top + y].append((left + x, Span(marker.text, marker.ink)))
        for y, spans in by_row.items():
            lines += [[]] * (y + 1 - len(lines))
            made_from = (line := lines[y], spans)
            if y not in self._marked or self._marked[y][0] != made_from:
                for x, span in spans:
                    line = _written(line, x, span)
                self._marked[y] = made_from, line
            lines[y] = self._marked[y][1]
        return lines

    def _place(self, map_: Map, columns: int, rows: int) -> tuple[range, range]:
        columns, rows = min(map_.width, columns), min(map_.height, rows)
        x, y = self._corner
        if wanted := self._wanted:
            x, y = _jump(x, columns, wanted.x), _jump(y, rows, wanted.y)
        x, y = max(0, min(x, map_.width - columns)), max(0, min(y, map_.height - rows))
        self._corner, self._wanted = Cell(x, y), None
        return range(x, x + columns), range(y, y + rows)

    def _row_lines(
        self,
        backdrop: Backdrop,
        y: int,
        indent: Span,
        marks: Mapping[Cell, Mark | None],
        cursor: Cell | None,
    ) -> list[Line]:
        """Draws a row after its number: the ground, the backdrop on it, and the marks."""
        xs, _ys, scale, _left, _top = self._window

        def patched(row: _Row, marks: Mapping[Cell, Mark | None], cursor: Cell | None) -> _Row:
            row = row.copy()
            for cell, mark in marks.items():
                contents = _contents(
                    backdrop, cell, mark, self._stars.get(cell, ()), cell == cursor
                )
                row[cell.x - xs.start] = drawn(contents, scale, self.plain)
            return row

        if y not in self._rows:
            here, below = (_symbols(backdrop.map, n)[xs.start : xs.stop] for n in (y, y + 1))
            bare = _bare_row(here, below, (xs.start + y) % 2, scale, self.plain)
            self._rows[y] = patched(bare, {c: None for c in self._covered[y] if c.x in xs}, None)
        stripes = zip(*patched(self._rows[y], marks, cursor), strict=True)
        gutter, ink = _gutter(backdrop.map), "key" if cursor else "faint"
        return [
            [indent, Span((f"{y + 1} " * (n == scale.top)).rjust(gutter), ink), *chain(*cells)]
            for n, cells in enumerate(stripes)
        ]


def _contents(
    backdrop: Backdrop, cell: Cell, mark: Mark | None, stars: tuple[int, ...], cursor: bool
) -> Contents:
    goals = backdrop.objectives
    layers = (backdrop.zone.get(cell), backdrop.signs.get(cell), backdrop.arrivals.get(cell), mark)
    here, below = (_symbols(backdrop.map, y)[cell.x] for y in (cell.y, cell.y + 1))
    return _bare(here, below, cell.x + cell.y)._replace(
        objective=cell in goals,
        edges=tuple(cell.shifted(*way) not in goals for way in _WAYS) if cell in goals else (),
        counter=backdrop.counters.get(cell),
        marks=tuple(filter(None, layers)),
        cursor=cursor,
        stars=stars,
    )


def _stars(backdrop: Backdrop) -> dict[Cell, tuple[int, ...]]:
    """Finds the columns for the stars of vehicles that are two columns wide, and so have no room.

    A star stands in the first free cell to the west, east, north or south, or else on the letter.
    """
    stars: dict[Cell, tuple[int, ...]] = {}
    for at, vehicle in backdrop.counters.items():
        if vehicle.starred:
            letter = vehicle.glyph.index(vehicle.letter)
            beside = {(-1, 0): 1, (1, 0): 0, (0, -1): letter, (0, 1): letter}
            free = (
                (cell, column)
                for way, column in beside.items()
                if (cell := at.shifted(*way)) in backdrop.map
                and cell not in backdrop.counters
                and column not in stars.get(cell, ())
            )
            cell, column = next(free, (at, letter))
            stars[cell] = (*stars.get(cell, ()), column)
    return stars


def _symbols(map_: Map, y: int) -> str:
    """Returns a row of the map's symbols. The last row goes on below the map."""
    return map_.rows[min(y, map_.height - 1)]


def _bare(symbol: str, below: str, place: int) -> Contents:
    terrain = SYMBOLS[symbol]
    odd = terrain is Terrain.OPEN and place % 2 == 1
    return Contents(terrain, odd, foot=terrain is Terrain.WALL and below != symbol)


@lru_cache(maxsize=512)  # It saves 0.6 ms whenever a large map scrolls.
def _bare_row(symbols: str, below: str, first: int, scale: Scale, plain: bool) -> _Row:
    """Draws a row of ground with nothing on it."""
    columns = enumerate(zip(symbols, below, strict=True), first)
    return [drawn(_bare(*pair, x), scale, plain) for x, pair in columns]


def _ruler(xs: range, scale: Scale, cursor_x: int | None) -> Line:
    """The columns' names. Where they would run together only some show, and the cursor's."""
    spans, overhang = [], 0
    for x in xs:
        name = column_name(x)
        every = len(name) // scale.columns + 1
        name = " " * min(scale.left, max(0, scale.columns - len(name) - 1)) + name
        beside_cursor = cursor_x is not None and abs(x - cursor_x) < every
        if x != cursor_x and (x % every or beside_cursor or overhang):
            name = ""
        text = name.ljust(scale.columns - overhang)
        overhang += len(text) - scale.columns
        spans.append(Span(text, "key" if x == cursor_x else "faint"))
    return spans[:-1] if overhang and spans[-1].text else spans


def _marker_offset(place: Cell, xs: range, ys: range, scale: Scale) -> tuple[int, int]:
    """The offset counts from the window's first cell."""
    x, y = (place.x - xs.start) * scale.columns, (place.y - ys.start) * scale.rows
    if place.y in ys:
        return x + 1 if x > 0 else -_MARKER - 1, y + scale.top
    return x + scale.left, max(y, -1)


def _written(line: Line, x: int, span: Span) -> Line:
    """The line with the span from this column. A ruler's name that it would touch is wiped."""
    before, after, column, end = [], [], 0, x + len(span.text)
    for old in line:
        start, column = column, column + len(old.text)
        touches = start <= end and start + len(old.text.rstrip()) >= x
        if touches and old.ink in ("faint", "key"):
            old = Span(" " * len(old.text))
        if start < x:
            before.append(old if column <= x else old._replace(text=old.text[: x - start]))
        if column > end:
            after.append(old if start >= end else old._replace(text=old.text[end - start :]))
    return [*before, Span(" " * (x - column)), span, *after]


def _ways_on(map_: Map, xs: range, ys: range) -> str:
    """Arrows for the ways in which the map goes on."""
    sideways = {(True, False): "<", (False, True): ">", (True, True): "-"}
    upright = {(True, False): "^", (False, True): "v", (True, True): "|"}
    across = sideways.get((xs.start > 0, xs.stop < map_.width), "")
    return across + upright.get((ys.start > 0, ys.stop < map_.height), "")


def _gutter(map_: Map) -> int:
    return max(2, len(str(map_.height))) + 1


def _jump(start: int, size: int, wanted: int) -> int:
    """A scroll redraws the whole map, so it goes by half a window at a time."""
    margin = min(_MARGIN, size // 4)
    return start if start + margin <= wanted < start + size - margin else wanted - size // 2
