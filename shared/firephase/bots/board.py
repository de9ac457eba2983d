"""Sets of cells as the bits of an integer, so that a bot can weigh many places at once.

Every shape here is drawn by the core's own geometry, once, and then only shifted about.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import TypeVar

from firephase.rules.geometry import Face, in_wedge, sector, within
from firephase.rules.grid import Cell, Facing, Map
from firephase.rules.sight import Shape, field_of_view, terrain_blockers

Area = int
"""A set of cells, with a bit for each."""

_Label = TypeVar("_Label")
_ORIGIN = Cell(0, 0)
_remembered = lru_cache(maxsize=4096)


class View(dict[int, Area]):
    """By range, the cells to which the terrain leaves a line of fire from one cell."""

    def __init__(self, board: "Board", origin: Cell, seen: Area) -> None:
        self.board, self.origin, self.seen = board, origin, seen

    def __missing__(self, radius: int) -> Area:
        area = self[radius] = self.seen & self.board.disc(self.origin, radius)
        return area


class Board:
    """A map's areas, out to a `horizon` from each cell.

    `bit(cell)`, `disc(centre, radius)`, `wedge(origin, facing)`, `sector(vehicle, facing, face)`
    and `view(origin, shape)` remember their answers. A shape may spill over the map's edge, onto
    bits that belong to no cell.
    """

    def __init__(self, map_: Map, horizon: int) -> None:
        self.map, self.horizon = map_, horizon
        self._across, self._down = min(horizon, map_.width), min(horizon, map_.height)
        self._stride = map_.width + self._across + 1
        self._centre = self._down * self._stride + self._across
        self._viewed = dict.fromkeys(Shape, 0)  # the cells whose views are in `_seen_from`
        self._seen_from = {shape: defaultdict[Cell, Area](int) for shape in Shape}
        discs = cache(lambda r: self._draw(lambda at: within(_ORIGIN, at, r), r)[True])
        wedges = cache(lambda f: self._draw(partial(in_wedge, _ORIGIN, f.offset))[True])
        sectors = cache(lambda f: self._draw(partial(sector, _ORIGIN, f)))
        self.bit: Callable[[Cell], Area] = _remembered(lambda cell: self.area([cell]))
        self.disc: Callable[[Cell, int], Area] = _remembered(
            lambda centre, radius: self._place(discs(radius), centre)
        )
        self.wedge: Callable[[Cell, Facing], Area] = _remembered(
            lambda origin, facing: self._place(wedges(facing), origin)
        )
        self.sector: Callable[[Cell, Facing, Face], Area] = _remembered(
            lambda vehicle, facing, face: self._place(sectors(facing)[face], vehicle)
        )
        self.view: Callable[[Cell, Shape], View] = _remembered(self._view)

    def area(self, cells: Iterable[Cell]) -> Area:
        """The area of cells that are all different."""
        return sum([1 << (y * self._stride + x) for x, y in cells])

    def with_line_to(self, target: Cell, shape: Shape, origins: Area) -> Area:
        """Those of `origins` from which the terrain leaves a line to a target on this cell."""
        unknown = origins & ~self._viewed[shape]
        while unknown:
            y, x = divmod(last := unknown.bit_length() - 1, self._stride)
            self.view(Cell(x, y), shape)
            self._viewed[shape] |= 1 << last
            unknown ^= 1 << last
        return origins & self._seen_from[shape][target]

    def _view(self, origin: Cell, shape: Shape) -> View:
        seen = field_of_view(self.map, origin, self.horizon, shape, terrain_blockers(self.map))
        bit, seen_from = self.bit(origin), self._seen_from[shape]
        for cell in seen:
            seen_from[cell] |= bit
        return View(self, origin, sum(map(self.bit, seen)))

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
        shift = cell[1] * self._stride + cell[0] - self._centre
        return shape << shift if shift >= 0 else shape >> -shift


board_of = lru_cache(maxsize=4)(Board)
"""The board that every battle on a map shares."""
