"""A map while it is being drawn. It is always the same when turned half a circle."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from random import Random

from firephase.generator.parts import Drawing
from firephase.rules.model.grid import NEIGHBOURS, SYMBOLS, Cell, Map, Offset, Terrain

STRAIGHT = NEIGHBOURS[::2]

_SYMBOL_OF = {terrain: symbol for symbol, terrain in SYMBOLS.items()}


class UnfitMap(Exception):
    """The map that is being drawn would not be good to play."""


class Canvas:
    """Whatever is done to a cell is done to its twin across the centre, so no side is favoured."""

    def __init__(self, width: int, height: int, random: Random) -> None:
        self.width, self.height, self.random = width, height, random
        self.centre = Cell(width // 2, height // 2)
        self._twins = _twins(width, height)
        self.around = _neighbours(width, height, NEIGHBOURS)
        self.beside = _neighbours(width, height, STRAIGHT)  # with no diagonals
        self.terrain = dict.fromkeys(self._twins, Terrain.OPEN)
        self.finished: set[Cell] = set()  # nothing more is built or planted there

    def twin(self, cell: Cell) -> Cell:
        """Returns the cell that is to one side what this one is to the other."""
        return self._twins[cell]

    def twins(self, cells: Iterable[Cell]) -> frozenset[Cell]:
        return frozenset(map(self.twin, cells))

    def paint(self, cell: Cell, terrain: Terrain, *, finish: bool = True) -> None:
        """Sets the ground of a cell and its twin."""
        self.terrain[cell] = self.terrain[self.twin(cell)] = terrain
        if finish:
            self.finished |= {cell, self.twin(cell)}

    def free(self, cell: Cell) -> bool:
        """Tells whether the cell is on the map, and may still be built on."""
        return cell in self.terrain and cell not in self.finished

    def near(self, *grounds: Terrain) -> set[Cell]:
        """Returns the cells that touch any of this ground."""
        found = (cell for cell, terrain in self.terrain.items() if terrain in grounds)
        return {near for cell in found for near in self.around[cell]}

    def from_edge(self, cell: Cell) -> int:
        """Counts the cells between this one and the nearest edge."""
        return min(*cell, *self._twins[cell])

    def touches(self, cell: Cell, terrain: Terrain) -> int:
        """Counts the cell's neighbours that have this ground."""
        return sum(self.terrain[near] is terrain for near in self.around[cell])

    def half(self) -> list[Cell]:
        """Returns one cell of each pair of twins."""
        return list(self.terrain)[: len(self.terrain) // 2]

    def share(self, part: float) -> int:
        """Returns how many cells make up this part of one half of the map."""
        return round(part * len(self.terrain) / 2)

    def laid_out(self, drawing: Drawing, middle: Cell, *, fixed: bool = False) -> dict[Cell, str]:
        """Returns a drawing's symbols by cell, flipped and turned at random."""
        rows = drawing.split()
        if not fixed and self.random.random() < 0.5:
            rows = ["".join(column) for column in zip(*rows, strict=True)]
        across, down = self.random.choice((1, -1)), self.random.choice((1, -1))
        left, top = middle.x - (len(rows[0]) - 1) // 2, middle.y - (len(rows) - 1) // 2
        return {
            Cell(left + x, top + y): symbol
            for y, row in enumerate(rows[::down])
            for x, symbol in enumerate(row[::across])
            if symbol != "?"
        }

    def noise(self, grain: int) -> dict[Cell, float]:
        """Gives each cell a value from 0 to 1, which changes smoothly over about `grain` cells."""
        columns, rows = self.width // grain + 2, self.height // grain + 2
        knots = [[self.random.random() for _ in range(columns)] for _ in range(rows)]
        across = [_between(row, grain)[: self.width] for row in knots]
        down = [_between(column, grain)[: self.height] for column in zip(*across, strict=True)]
        values = [value for row in zip(*down, strict=True) for value in row]
        twinned = zip(self.terrain, values, reversed(values), strict=True)
        return {cell: (value + twins) / 2 for cell, value, twins in twinned}

    def map(self) -> Map:
        symbols = "".join(_SYMBOL_OF[terrain] for terrain in self.terrain.values())
        starts = range(0, len(symbols), self.width)
        return Map(tuple(symbols[start : start + self.width] for start in starts))


def _between(knots: Sequence[float], steps: int) -> list[float]:
    """Goes from each knot to the next in so many even steps."""
    return [(a * (steps - n) + b * n) / steps for a, b in pairwise(knots) for n in range(steps)]


def _twins(width: int, height: int) -> dict[Cell, Cell]:
    cells = [Cell(x, y) for y in range(height) for x in range(width)]
    return dict(zip(cells, reversed(cells), strict=True))


@cache  # There are three sizes, and it saves a seventh of a map's time.
def _neighbours(width: int, height: int, steps: tuple[Offset, ...]) -> dict[Cell, list[Cell]]:
    cells: dict[Offset, Cell] = {cell: cell for cell in _twins(width, height)}
    return {
        cell: [near for dx, dy in steps if (near := cells.get((cell.x + dx, cell.y + dy)))]
        for cell in cells.values()
    }
