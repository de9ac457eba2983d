"""Cells, facings and the map. North is up, and A1 is the top left."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import cache, cached_property, partial
from itertools import filterfalse
from typing import NamedTuple

from msgspec import Struct

from firephase.locales import _

Offset = tuple[int, int]


class Cell(NamedTuple):
    """A column and a row, both counted from 0."""

    x: int
    y: int

    @classmethod
    def named(cls, name: str) -> "Cell":
        """Returns the cell that a spreadsheet would call `name`, in either letter case."""
        match = re.fullmatch(r"([A-Za-z]{1,3})([0-9]{1,4})", name.strip())
        if not match or int(match[2]) == 0:
            words = _("{name!r} is not a cell: write a column and a row, such as B4")
            raise ValueError(words.format(name=name))
        column = 0
        for letter in match[1].upper():
            column = column * 26 + ord(letter) - ord("A") + 1
        return cls(column - 1, int(match[2]) - 1)

    def __str__(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"

    def to(self, other: "Cell") -> Offset:
        """Returns the offset from this cell to the other."""
        return other.x - self.x, other.y - self.y

    def shifted(self, dx: int, dy: int) -> "Cell":
        """Returns the cell at this offset, which may be off the map."""
        return Cell(self.x + dx, self.y + dy)


def column_name(x: int) -> str:
    """Returns the letters of a column: 0 is A, and 26 is AA."""
    before, letter = divmod(x, 26)
    return (column_name(before - 1) if before > 0 else "") + chr(ord("A") + letter)


class Facing(StrEnum):
    """One of the eight ways that a vehicle can point."""

    N = "N"
    NE = "NE"
    E = "E"
    SE = "SE"
    S = "S"
    SW = "SW"
    W = "W"
    NW = "NW"

    @property
    def offset(self) -> Offset:
        """Gives the step to the neighbouring cell that way."""
        return _OFFSETS[self]

    def turned(self, eighths: int) -> "Facing":
        """Returns the facing after so many eighths of a circle, clockwise."""
        return _CLOCKWISE[(_CLOCKWISE.index(self) + eighths) % 8]


NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_CLOCKWISE = tuple(Facing)
_OFFSETS = dict(zip(_CLOCKWISE, NEIGHBOURS, strict=True))


class Pose(NamedTuple):
    """A cell of a path, and the facing there."""

    cell: Cell
    facing: Facing


class Terrain(StrEnum):
    """The ground of a cell."""

    OPEN = "open"
    ROAD = "road"
    ROUGH = "rough"
    FOREST = "forest"
    WALL = "wall"
    WATER = "water"


SYMBOLS = dict(zip(".=,%#~", Terrain, strict=True))


# Maps share their cells, or each large one would add 16,000 objects to the collector's pauses.
_shared_cell = cache(Cell)


class Map(Struct, frozen=True, dict=True, cache_hash=True):
    """The terrain, as rows of `SYMBOLS`."""

    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def terrain(self) -> dict[Cell, Terrain]:
        """Gives the ground of every cell, in reading order."""
        return {
            _shared_cell(x, y): SYMBOLS[symbol]
            for y, row in enumerate(self.rows)
            for x, symbol in enumerate(row)
        }

    @cached_property
    def cell_rows(self) -> list[list[Cell]]:
        cells, width = list(self.terrain), self.width
        return [cells[start : start + width] for start in range(0, len(cells), width)]

    def __contains__(self, cell: Cell) -> bool:
        return cell in self.terrain

    @cached_property
    def neighbours(self) -> Callable[[Cell], tuple[Cell, ...]]:
        """Gives the cells that touch a cell at a side or corner, clockwise from the north."""
        return cache(partial(_around, self.terrain))

    @cached_property
    def open_neighbours(self) -> Callable[[Cell], tuple[Cell, ...]]:
        """Gives a cell's `neighbours`, but for any across a corner between two walls."""
        return cache(partial(_openly_around, self.terrain))


def _around(terrain: dict[Cell, Terrain], cell: Cell) -> tuple[Cell, ...]:
    return tuple(near for step in NEIGHBOURS if (near := cell.shifted(*step)) in terrain)


def _openly_around(terrain: dict[Cell, Terrain], cell: Cell) -> tuple[Cell, ...]:
    def is_walled_off(near: Cell) -> bool:
        beside = Cell(cell.x, near.y), Cell(near.x, cell.y)
        return cell not in beside and all(terrain[side] is Terrain.WALL for side in beside)

    return tuple(filterfalse(is_walled_off, _around(terrain, cell)))
