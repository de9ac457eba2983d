"""Maps of marches and of sight, for the authors of bots. Only terrain counts in them."""

from collections.abc import Iterable

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Shape, terrain_blockers
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import POINT, Unit
from firephase.rules.movement.marches import March
from firephase.rules.space.lines_of_fire import cells_in_line


def march_map(battle: Battle, unit: Unit, goal: Iterable[Cell]) -> dict[Cell, float]:
    """Returns the move points from each cell to the nearest of `goal`, with turning free.

    Cells from which such a unit has no way there are left out. A goal that is off the map raises
    `ValueError`.
    """
    cells = [_on_the_map(battle, cell) for cell in goal]
    costs = March(battle.map, battle.rules.movement, unit.type, cells).costs()
    return {cell: cost / POINT for cell, cost in costs.items()}


def sight_map(
    battle: Battle, unit: Unit, at: Cell | None = None, *, vehicles: bool = False
) -> set[Cell]:
    """Returns the cells in the unit's longest range where it would have a line to a soldier.

    It looks from `at`, or from where it stands. With `vehicles`, the targets are vehicles. If `at`
    is off the map, it raises `ValueError`.
    """
    looking = unit.but(at=_on_the_map(battle, at or unit.at))
    radius = max((battle.rules.weapons[weapon].range for weapon in unit.type.weapons), default=0)
    shape = Shape.SQUARE if vehicles else Shape.DIAMOND
    return cells_in_line(battle, looking, radius, shape, terrain_blockers(battle.map))


def _on_the_map(battle: Battle, cell: Cell) -> Cell:
    if cell not in battle.map:
        raise ValueError(f"{tuple(cell)} is off the map")
    return Cell(*cell)
