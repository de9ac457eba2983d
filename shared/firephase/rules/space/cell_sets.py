"""Sets of cells as the bits of an integer, so that one operation serves every cell of a map."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from math import isqrt

from firephase.rules.model.geometry import in_wedge, within
from firephase.rules.model.grid import Cell, Map, Offset, Terrain

CellSet = int
"""A set of cells. `&`, `|` and `& ~` combine them, and `CellSets` does the rest."""

HERE = Cell(0, 0)
"""Where an offset is measured from."""


class CellSets:
    """Makes and reads the sets of one map. A cell's bit is its `number` in reading order.

    A `margin` leaves so many spare bits after each row. A figure that is no wider can then be
    moved by a plain shift, without wrapping round on to the next row.
    """

    def __init__(self, map_: Map, margin: int = 0) -> None:
        self.map, self.width, self.height = map_, map_.width, map_.height
        self.stride = map_.width + margin
        self._first_column = ((1 << self.stride * self.height) - 1) // ((1 << self.stride) - 1)
        self.staying = cache(self._staying)
        self.of_terrain = cache(self._of_terrain)
        self.offsets = cache(self._offsets)
        self.all: CellSet = self.staying(0)

    def number(self, cell: Offset) -> int:
        """Returns the place of the cell's bit. For an offset, that is how far it shifts a set."""
        return cell[1] * self.stride + cell[0]

    def bit(self, cell: Cell) -> CellSet:
        """Returns the set of this one cell."""
        return 1 << (cell[1] * self.stride + cell[0])

    def of(self, cells: Iterable[Cell]) -> CellSet:
        stride, found = self.stride, 0
        for x, y in cells:
            found |= 1 << (y * stride + x)
        return found

    def with_margin(self, cells: CellSet) -> CellSet:
        """Converts a set that was made for the same map with no margin."""
        if self.stride == self.width:
            return cells
        row = (1 << self.width) - 1
        return sum((cells >> y * self.width & row) << y * self.stride for y in range(self.height))

    def cells(self, cells: CellSet) -> Iterator[Cell]:
        """Yields the set's cells, from the last in reading order."""
        numbered = self._numbered
        while cells:
            number = cells.bit_length() - 1
            cells ^= 1 << number
            yield numbered[number]

    def shifted(self, cells: CellSet, dx: int, dy: int) -> CellSet:
        """Moves each cell by the offset, and drops those that leave the map."""
        cells, by = cells & self.staying(dx), dy * self.stride + dx
        return (cells << by) & self.all if by >= 0 else cells >> -by

    def around(self, cells: CellSet, radius: int) -> CellSet:
        """G1: returns the cells within the radius of any of these."""
        rows, found, half = cells, 0, 0
        for dy in range(min(radius, self.height), -1, -1):
            while half < self.width and within(HERE, Cell(half + 1, dy), radius):
                half += 1
                rows |= self.shifted(cells, half, 0) | self.shifted(cells, -half, 0)
            found |= self.shifted(rows, 0, dy) | self.shifted(rows, 0, -dy)
        return found

    def longest(self, radius: int) -> int:
        """Cuts a radius down to one that still spans the whole map."""
        return min(radius, isqrt(self.width**2 + self.height**2))

    @cached_property
    def _numbered(self) -> dict[int, Cell]:
        return {self.number(cell): cell for cell in self.map.terrain}

    def _staying(self, dx: int) -> CellSet:
        """Returns the cells that are still on the map when they move so many columns."""
        row = (1 << self.width) - 1
        return self._first_column * (row >> dx if dx >= 0 else (row << -dx) & row)

    def _of_terrain(self, *kinds: Terrain) -> CellSet:
        return self.of(cell for cell, terrain in self.map.terrain.items() if terrain in kinds)

    def _offsets(self, radius: int, direction: Offset | None = None) -> list[Cell]:
        """Returns the offsets to other cells within the radius, and in the direction's wedge."""
        if direction:
            return [at for at in self.offsets(radius) if in_wedge(HERE, direction, at)]
        across, down = min(radius, self.width - 1), min(radius, self.height - 1)
        square = (Cell(x, y) for x in range(-across, across + 1) for y in range(-down, down + 1))
        return [at for at in square if at != HERE and within(HERE, at, radius)]


@lru_cache(maxsize=32)  # Reading a map's terrain takes longer than most questions about it.
def cell_sets(map_: Map) -> CellSets:
    """Returns the sets of the map with no margin, which all its battles share."""
    return CellSets(map_)
