"""Sets of cells as the bits of an integer, so that one operation serves every cell of a map."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from math import isqrt

from firephase.rules.model.geometry import within
from firephase.rules.model.grid import Cell, Map, Terrain

CellSet = int

HERE = Cell(0, 0)
"""Where an offset is measured from."""


class CellSets:
    """The sets of one map. A cell's bit is its number in reading order."""

    def __init__(self, map_: Map) -> None:
        self.width, self.height = map_.width, map_.height
        self.all: CellSet = (1 << self.width * self.height) - 1
        self._map = map_
        self._first_column = self.all // ((1 << self.width) - 1)
        self._staying = cache(self._stay_on_map)
        self.of_terrain = cache(self._of_terrain)

    def bit(self, cell: Cell) -> CellSet:
        """The set of this one cell."""
        return 1 << (cell[1] * self.width + cell[0])

    def of(self, cells: Iterable[Cell]) -> CellSet:
        """The set of these cells."""
        width = self.width
        return sum(1 << number for number in {y * width + x for x, y in cells})

    def cells(self, cells: CellSet) -> Iterator[Cell]:
        """The set's cells, from the last in reading order."""
        while cells:
            number = cells.bit_length() - 1
            cells ^= 1 << number
            yield Cell(number % self.width, number // self.width)

    def shifted(self, cells: CellSet, dx: int, dy: int) -> CellSet:
        """Each cell moved by the offset, without those that leave the map."""
        cells, by = cells & self._staying(dx), dy * self.width + dx
        return (cells << by) & self.all if by >= 0 else cells >> -by

    def around(self, cells: CellSet, radius: int) -> CellSet:
        """G1: the cells within the radius of any of these."""
        rows, found, half = cells, 0, 0
        for dy in range(min(radius, self.height), -1, -1):
            while half < self.width and within(HERE, Cell(half + 1, dy), radius):
                half += 1
                rows |= self.shifted(cells, half, 0) | self.shifted(cells, -half, 0)
            found |= self.shifted(rows, 0, dy) | self.shifted(rows, 0, -dy)
        return found

    def offsets(self, radius: int) -> list[Cell]:
        """Every offset within the radius that fits on the map, but for none at all."""
        return _offsets(min(radius, isqrt(self.width**2 + self.height**2)), self.width, self.height)

    def _stay_on_map(self, dx: int) -> CellSet:
        row = (1 << self.width) - 1
        return self._first_column * (row >> dx if dx >= 0 else (row << -dx) & row)

    def _of_terrain(self, *kinds: Terrain) -> CellSet:
        return self.of(cell for cell, terrain in self._map.terrain.items() if terrain in kinds)


cell_sets = lru_cache(maxsize=8)(CellSets)


@lru_cache(maxsize=64)
def _offsets(radius: int, width: int, height: int) -> list[Cell]:
    across, down = min(radius, width - 1), min(radius, height - 1)
    square = (Cell(x, y) for x in range(-across, across + 1) for y in range(-down, down + 1))
    return [at for at in square if at != HERE and within(HERE, at, radius)]
