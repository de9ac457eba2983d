"""The cells that one stroke covers."""

from collections.abc import Iterable
from enum import Enum

from firephase.rules.model.grid import Cell, Map


class Mirror(Enum):
    """Whether a stroke's image is flipped from left to right, and from top to bottom."""

    OFF = False, False
    ACROSS = True, False
    DOWN = False, True
    TURNED = True, True

    def of(self, map_: Map, cells: Iterable[Cell]) -> set[Cell]:
        """Returns the cells' mirror images, or none while mirroring is off."""
        across, down = self.value
        right, bottom = map_.width - 1, map_.height - 1
        images = {Cell(right - x if across else x, bottom - y if down else y) for x, y in cells}
        return images if across or down else set()


def rectangle(corner: Cell, other: Cell) -> set[Cell]:
    """Returns every cell of the rectangle, including its inside."""
    (left, right), (top, bottom) = map(sorted, zip(corner, other, strict=True))
    return {Cell(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}


def line(start: Cell, end: Cell) -> set[Cell]:
    """Returns the cells from one end to the other, so that a quick drag leaves no gaps."""
    dx, dy = start.to(end)
    steps = max(abs(dx), abs(dy), 1)
    return {start.shifted(round(n * dx / steps), round(n * dy / steps)) for n in range(steps + 1)}


def patch(map_: Map, start: Cell) -> set[Cell]:
    """Returns all the ground of one kind that is joined to this cell by sides."""
    terrain, found, waiting = map_.terrain, {start}, [start]
    for x, y in waiting:
        for near in (Cell(x - 1, y), Cell(x + 1, y), Cell(x, y - 1), Cell(x, y + 1)):
            if near not in found and terrain.get(near) is terrain[start]:
                found.add(near)
                waiting.append(near)
    return found
