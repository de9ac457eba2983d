"""G1, G2 and G4 to G6: the ruler, shapes, the wedge and a vehicle's sectors, exact in integers."""

from collections.abc import Iterable, Iterator
from enum import IntEnum, StrEnum
from functools import lru_cache
from math import isqrt

from firephase.rules.model.grid import Cell, Facing, Map, Offset, Terrain


class Face(StrEnum):
    """A side of a vehicle's armour. Left and right are the driver's."""

    FRONT = "front"
    LEFT = "left"
    RIGHT = "right"
    REAR = "rear"


def distance_squared(a: Cell, b: Cell) -> int:
    """Measures between the two centres, so that distances compare with no rounding."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    return dx * dx + dy * dy


def within(a: Cell, b: Cell, radius: int) -> bool:
    """G1: a ruler of this length, laid from one centre, reaches the other's base."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    return dx * dx + dy * dy <= radius * radius + radius


def distance(a: Cell, b: Cell) -> int:
    """Returns the length of the shortest ruler that reaches from one cell to the other."""
    radius = isqrt(distance_squared(a, b))
    return radius if within(a, b, radius) else radius + 1


def cells_within(map_: Map, centre: Cell, radius: int) -> Iterator[Cell]:
    """Yields the map's cells within the radius, the centre included, in reading order."""
    x, y = centre
    for row in map_.cell_rows[max(0, y - radius) : max(0, y + radius + 1)]:
        for cell in row[max(0, x - radius) : max(0, x + radius + 1)]:
            if within(centre, cell, radius):
                yield cell


def rectangle(corner: Cell, other: Cell) -> set[Cell]:
    """Returns every cell of the rectangle, including its inside."""
    (left, right), (top, bottom) = map(sorted, zip(corner, other, strict=True))
    return {Cell(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}


def in_wedge(origin: Cell, direction: Offset, cell: Cell) -> bool:
    """G4: a cell is in the wedge if it is ahead, and at most half as far sideways as forwards."""
    ahead, right = _ahead_and_right(origin, direction, cell)
    return ahead > 0 and 2 * abs(right) <= ahead


def sector(vehicle: Cell, facing: Facing, attacker: Cell) -> Face:
    """G5: the diagonals divide the sectors, and belong to the one nearer the front."""
    ahead, right = _ahead_and_right(vehicle, facing.offset, attacker)
    if ahead >= abs(right):
        return Face.FRONT
    if -ahead > abs(right):
        return Face.REAR
    return Face.RIGHT if right > 0 else Face.LEFT


def visible_faces(vehicle: Cell, facing: Facing, attacker: Cell) -> list[Face]:
    """G6: an attacker sees the faces on his side of each centre line. His sector's comes first."""
    ahead, right = _ahead_and_right(vehicle, facing.offset, attacker)
    towards = {Face.FRONT: ahead, Face.REAR: -ahead, Face.RIGHT: right, Face.LEFT: -right}
    own = sector(vehicle, facing, attacker)
    return [own, *(face for face, lead in towards.items() if lead > 0 and face is not own)]


def _ahead_and_right(origin: Cell, direction: Offset, cell: Cell) -> Offset:
    """Returns how far the cell is ahead and to the right, both scaled by the direction's length."""
    dx, dy, (fx, fy) = cell[0] - origin[0], cell[1] - origin[1], direction
    return dx * fx + dy * fy, dy * fx - dx * fy


OPAQUE = (Terrain.WALL, Terrain.FOREST)


class Shape(IntEnum):
    """The outline of whatever is in a cell, as a line of fire meets it."""

    DIAMOND = 0
    SQUARE = 1


class Blockers:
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

    def __contains__(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= x < self.width and y >= 0 and bool(self.cells >> (y * self.width + x) & 1)


@lru_cache(maxsize=32)  # Every new state of a battle starts from these, and a map is slow to read.
def terrain_blockers(map_: Map) -> Blockers:
    """Returns the walls and the forest, which fill their squares."""
    opaque = (cell for cell, terrain in map_.terrain.items() if terrain in OPAQUE)
    return Blockers(map_.width).plus(opaque, Shape.SQUARE)
