"""G1: which cells are neighbours, and to which of them a man can jump."""

from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import NEIGHBOURS, Cell, Terrain
from firephase.rules.model.units import Side, Unit
from firephase.rules.space.cell_sets import cell_sets
from firephase.rules.space.sweep import Lines


def neighbours(battle: Battle, cell: Cell) -> tuple[Cell, ...]:
    """Returns the cells at arm's length: from revision 2, none across a corner between walls."""
    map_ = battle.scenario.map
    return map_.open_neighbours(cell) if battle.revision >= 2 else map_.neighbours(cell)


def walled_off(battle: Battle, cell: Cell) -> set[Cell]:
    """Returns the cells that touch this one, and are not its neighbours."""
    return set(battle.map.neighbours(cell)).difference(neighbours(battle, cell))


def neighbour_lines(battle: Battle) -> Lines:
    """Returns, for each of the eight steps, the cells that have one of their `neighbours` there."""
    sets = cell_sets(battle.map)
    lines = {(x, y): sets.shifted(sets.all, -x, -y) for x, y in NEIGHBOURS}
    walls = sets.of_terrain(Terrain.WALL)
    across = sets.shifted(walls, 1, 0) | sets.shifted(walls, -1, 0)
    upright = sets.shifted(walls, 0, 1) | sets.shifted(walls, 0, -1)
    for corner in sets.cells(across & upright):
        for cut_off in walled_off(battle, corner):
            lines[corner.to(cut_off)] &= ~sets.bit(corner)
    return lines


def exits(battle: Battle, unit: Unit) -> list[Cell]:
    """Returns the free cells to which the soldier could dodge, or the vehicle's crew bail out."""
    free = battle.free_neighbours(unit.at)
    if battle.revision < 2:
        return free
    near = neighbours(battle, unit.at)
    return [cell for cell in free if cell in near and not _squeezes(battle, unit, cell)]


def bars_the_way(battle: Battle, soldier: Unit, side: Side) -> bool:
    """T2: says whether he stops the side's men. From revision 2, they can cross a body."""
    return soldier.side is not side and (battle.revision < 2 or soldier.standing)


def _squeezes(battle: Battle, unit: Unit, to: Cell) -> bool:
    """T2: says whether the step is a diagonal between two blocked cells."""
    dx, dy = unit.at.to(to)
    beside = (unit.at.shifted(dx, 0), unit.at.shifted(0, dy))
    return bool(dx and dy) and all(_is_blocked(battle, unit.side, cell) for cell in beside)


def _is_blocked(battle: Battle, side: Side, cell: Cell) -> bool:
    if battle.map.terrain[cell] not in battle.rules.movement.soldier:
        return True
    there = battle.occupants.get(cell)
    return there is not None and (there.is_vehicle or bars_the_way(battle, there, side))
