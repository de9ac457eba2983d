"""Sets of cells as the bits of an integer, so that a bot can weigh many places at once.

Every shape here is drawn by the core's own geometry, once, and then only shifted about.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import TypeVar

from firephase.rules.model.geometry import Face, in_wedge, sector, within
from firephase.rules.model.grid import Cell, Facing, Map, Offset
from firephase.rules.model.shapes import Shape
from firephase.rules.space.all_lines import all_lines, shifted

Area = int
"""A set of cells, with a bit for each."""

_Label = TypeVar("_Label")
_ORIGIN = Cell(0, 0)
_REMEMBERED_BITS = 1 << 25
_DIGITS = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


class View(dict[int, Area]):
    """By range, the cells to which the terrain leaves a line of fire from one cell."""

    def __init__(self, board: "Board", origin: Cell, seen: Area) -> None:
        self.board, self.origin, self.seen = board, origin, seen

    def __missing__(self, radius: int) -> Area:
        area = self[radius] = self.seen & self.board.disc(self.origin, radius)
        return area


class _Table:
    """An area for each offset, from which it reads the offsets whose areas hold one cell."""

    def __init__(self, areas: list[Area], width: int, stride: int, bits: int) -> None:
        """The `areas` are those of a rectangle of offsets, `width` across, in reading order."""
        self._size, self._gap = bits // 8 + 1, b"0" * (stride - width)
        self._bytes = b"".join([area.to_bytes(self._size, "little") for area in reversed(areas)])
        self._rows = [slice(start, start + width) for start in range(0, len(areas), width)]

    def offsets_holding(self, number: int) -> Area:
        digits = self._bytes[number // 8 :: self._size].translate(_DIGITS[number % 8])
        return int(self._gap.join([digits[row] for row in self._rows]), 2)


class Board:
    """A map's areas, out to a `horizon` from each cell. `mutual` is for the house rule H3.

    `bit(cell)`, `disc(centre, radius)`, `wedge(origin, facing)`, `sector(vehicle, facing, face)`,
    `view(origin, shape)` and `lines_to(target, shape)` remember their answers. A shape may spill
    over the map's edge, onto bits that belong to no cell.
    """

    def __init__(self, map_: Map, horizon: int, mutual: bool = False) -> None:
        self.map, self.horizon, self._mutual = map_, horizon, mutual
        self._across, self._down = min(horizon, map_.width), min(horizon, map_.height)
        self._stride = map_.width + self._across + 1
        self._centre = self._down * self._stride + self._across
        self._cells = {self._number(cell): cell for cell in map_.terrain}
        lines = all_lines(map_, horizon, self._stride)
        self._from = {shape: self._table(lines[shape]) for shape in Shape}
        self._to = {shape: self._table(self._reversed(lines[shape])) for shape in Shape}
        discs = cache(lambda r: self._draw(lambda at: within(_ORIGIN, at, r), r)[True])
        wedges = cache(lambda f: self._draw(partial(in_wedge, _ORIGIN, f.offset))[True])
        sectors = cache(lambda f: self._draw(partial(sector, _ORIGIN, f)))
        # A small map's every answer fits, and a large one's take a few megabytes.
        most = _REMEMBERED_BITS // (self._stride * map_.height)
        remembered = lru_cache(maxsize=most)
        self.bit: Callable[[Cell], Area] = remembered(lambda cell: 1 << self._number(cell))
        if len(self._cells) <= most:  # a dict is twice as fast
            self.bit = {cell: 1 << number for number, cell in self._cells.items()}.__getitem__
        self.disc: Callable[[Cell, int], Area] = remembered(
            lambda centre, radius: self._place(discs(radius), centre)
        )
        self.wedge: Callable[[Cell, Facing], Area] = remembered(
            lambda origin, facing: self._place(wedges(facing), origin)
        )
        self.sector: Callable[[Cell, Facing, Face], Area] = remembered(
            lambda vehicle, facing, face: self._place(sectors(facing)[face], vehicle)
        )
        self.view: Callable[[Cell, Shape], View] = remembered(
            lambda origin, shape: View(self, origin, self._lines(origin, shape, outgoing=True))
        )
        self.lines_to: Callable[[Cell, Shape], Area] = remembered(
            partial(self._lines, outgoing=False)
        )

    def area(self, cells: Iterable[Cell]) -> Area:
        """The area of cells that are all different."""
        return sum(map(self.bit, cells))

    def cells(self, area: Area) -> Iterator[Cell]:
        """Those of an area that does not spill over the map's edge."""
        while area:
            number = area.bit_length() - 1
            area ^= 1 << number
            yield self._cells[number]

    def _lines(self, cell: Cell, shape: Shape, *, outgoing: bool) -> Area:
        """Under H3 the shooter is taken for a vehicle, so that no line is missed."""
        ahead, back = (self._from, self._to) if outgoing else (self._to, self._from)
        offsets = ahead[shape].offsets_holding(self._number(cell))
        if self._mutual:
            offsets |= back[Shape.SQUARE].offsets_holding(self._number(cell))
        return self._place(offsets, cell)

    def _table(self, lines: dict[Offset, Area]) -> _Table:
        across, down = range(-self._across, self._across + 1), range(-self._down, self._down + 1)
        areas = [lines.get((dx, dy), 0) for dy in down for dx in across]
        return _Table(areas, len(across), self._stride, self._stride * self.map.height)

    def _reversed(self, lines: dict[Offset, Area]) -> dict[Offset, Area]:
        """The same lines by their targets, and by the offset from there to the origin."""
        return {(-x, -y): shifted(area, y * self._stride + x) for (x, y), area in lines.items()}

    def _number(self, cell: Cell) -> int:
        return cell[1] * self._stride + cell[0]

    def _draw(
        self, label: Callable[[Cell], _Label], radius: int | None = None
    ) -> dict[_Label, Area]:
        """The offsets from the centre, out to `radius` at least, divided by their labels."""
        across, down = (min(limit, radius or limit) for limit in (self._across, self._down))
        areas = defaultdict[_Label, Area](int)
        for y in range(-down, down + 1):
            for x in range(-across, across + 1):
                areas[label(Cell(x, y))] |= 1 << (self._centre + y * self._stride + x)
        return areas

    def _place(self, shape: Area, cell: Cell) -> Area:
        return shifted(shape, self._number(cell) - self._centre)


board_of = lru_cache(maxsize=4)(Board)
"""The board that every battle on a map shares."""
