"""G3 for every cell of a map at once."""

from firephase.rules.model.grid import Map
from firephase.rules.model.shapes import Shape, terrain_blockers
from firephase.rules.space.cell_sets import CellSets
from firephase.rules.space.sweep import Lines, finish, sweep


def all_lines(map_: Map, radius: int, stride: int) -> dict[Shape, Lines]:
    sets = CellSets(map_, stride - map_.width)
    return finish(sweep(sets, sets.all, radius, terrain_blockers(map_)))


def shifted(cells: int, by: int) -> int:
    return cells << by if by >= 0 else cells >> -by
