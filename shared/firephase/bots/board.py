"""Sets of cells as the bits of an integer, so that a bot can weigh many places at once.

Every shape here is drawn by the core's own geometry, once, and then only shifted about.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial

from firephase.rules.geometry import Face, in_wedge, sector, within
from firephase.rules.grid import Cell, Facing, Map
from firephase.rules.sight import Shape, field_of_view, terrain_blockers

Area = int

_ORIGIN = Cell(0, 0)


class View(dict[int, Area]):
    """By range, the cells to which the terrain leaves a line of fire from one cell."""

    def __init__(self, board: "Board", origin: Cell, shape: Shape) -> None:
        self.board, self.origin = board, origin
        blockers = terrain_blockers(board.map)
        self.seen = board.area(field_of_view(board.map, origin, board.horizon, shape, blockers))

    def __missing__(self, radius: int) -> Area:
        area = self[radius] = self.seen & self.board.disc(self.origin, radius)
        return area


class Board:
    """A shape may spill over the map's edge, onto bits that belong to no cell."""

    def __init__(self, map_: Map, horizon: int) -> None:
        self.map, self.horizon = map_, horizon
        self._across, self._down = min(horizon, map_.width), min(horizon, map_.height)
        self._stride = map_.width + self._across + 1
        self._centre = self._down * self._stride + self._across
        self.view = lru_cache(maxsize=4096)(partial(View, self))
        self._disc = cache(lambda r: self._draw(lambda at: within(_ORIGIN, at, r)))
        self._wedge = cache(lambda f: self._draw(lambda at: in_wedge(_ORIGIN, f.offset, at)))
        self._sector = cache(lambda f, face: self._draw(lambda at: sector(_ORIGIN, f, at) is face))

    def bit(self, cell: Cell) -> Area:
        return 1 << (cell[1] * self._stride + cell[0])

    def area(self, cells: Iterable[Cell]) -> Area:
        """Of cells that are all different."""
        return sum(1 << (y * self._stride + x) for x, y in cells)

    def disc(self, centre: Cell, radius: int) -> Area:
        return self._place(self._disc(radius), centre)

    def wedge(self, origin: Cell, facing: Facing) -> Area:
        return self._place(self._wedge(facing), origin)

    def sector(self, vehicle: Cell, facing: Facing, face: Face) -> Area:
        return self._place(self._sector(facing, face), vehicle)

    def _draw(self, belongs: Callable[[Cell], bool]) -> Area:
        across, down = self._across, self._down
        offsets = (Cell(x, y) for x in range(-across, across + 1) for y in range(-down, down + 1))
        return self.area(at.shifted(across, down) for at in offsets if belongs(at))

    def _place(self, shape: Area, cell: Cell) -> Area:
        shift = cell[1] * self._stride + cell[0] - self._centre
        return shape << shift if shift >= 0 else shape >> -shift


board_of = lru_cache(maxsize=4)(Board)
