"""G2: the shapes that terrain and units show to a line of fire."""

from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from functools import lru_cache

from firephase.rules.model.grid import Cell, Map, Terrain

OPAQUE = (Terrain.WALL, Terrain.FOREST)


class Shape(IntEnum):
    """The outline of whatever is in a cell, as a line of fire meets it."""

    DIAMOND = 0
    SQUARE = 1


class Blockers(Mapping[Cell, Shape]):
    """The shape on each cell that stops lines of fire, on a map of this `width`.

    `cells` holds them all and `squares` those that fill their cell. Both are integers in which
    a cell's bit is its number in reading order, so a copy with more blockers costs little.
    """

    __slots__ = ("cells", "squares", "width")

    def __init__(self, width: int, cells: int = 0, squares: int = 0) -> None:
        self.width, self.cells, self.squares = width, cells, squares

    def plus(self, cells: Iterable[Cell], shape: Shape) -> "Blockers":
        """Returns a copy with this shape on the cells too. A square hides a diamond under it."""
        width, added = self.width, 0
        for x, y in cells:
            added |= 1 << (y * width + x)
        squares = self.squares | added if shape is Shape.SQUARE else self.squares
        return Blockers(width, self.cells | added, squares)

    def __getitem__(self, cell: Cell) -> Shape:
        x, y = cell
        if not (0 <= x < self.width and y >= 0 and self.cells >> (y * self.width + x) & 1):
            raise KeyError(cell)
        return Shape(self.squares >> (y * self.width + x) & 1)

    def __iter__(self) -> Iterator[Cell]:
        numbers = (n for n, digit in enumerate(reversed(f"{self.cells:b}")) if digit == "1")
        return (Cell(number % self.width, number // self.width) for number in numbers)

    def __len__(self) -> int:
        return self.cells.bit_count()


@lru_cache(maxsize=32)  # Every new state of a battle starts from these, and a map is slow to read.
def terrain_blockers(map_: Map) -> Blockers:
    """Returns the walls and the forest, which fill their squares."""
    opaque = (cell for cell, terrain in map_.terrain.items() if terrain in OPAQUE)
    return Blockers(map_.width).plus(opaque, Shape.SQUARE)
