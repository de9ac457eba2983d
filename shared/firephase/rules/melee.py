"""A6: enemy soldiers at arm's length are locked in melee."""

from firephase.rules.battle import Battle
from firephase.rules.geometry import within
from firephase.rules.grid import Cell
from firephase.rules.units import Side, Unit


def is_locked(battle: Battle, unit: Unit) -> bool:
    return unit.standing and any(within(unit.at, at, 1) for at in _grapplers(battle, unit.side))


def locking_cells(battle: Battle, side: Side) -> set[Cell]:
    """Where a soldier of this side would be locked."""
    return {near for at in _grapplers(battle, side) for near in battle.map.neighbours(at)}


def _grapplers(battle: Battle, side: Side) -> list[Cell]:
    return [unit.at for unit in battle.units.values() if unit.side is not side and unit.standing]
