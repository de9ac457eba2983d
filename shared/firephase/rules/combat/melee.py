"""A6: enemy soldiers at arm's length are locked in melee."""

from collections.abc import Iterable

from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Kind, Weapon
from firephase.rules.model.units import Side, Unit
from firephase.rules.space.neighbours import neighbours


def is_locked(battle: Battle, unit: Unit) -> bool:
    """Says whether it is a conscious soldier with a conscious enemy soldier for a neighbour."""
    if not unit.standing:
        return False
    for other in filter(None, map(battle.occupants.get, neighbours(battle, unit.at))):
        if grapples(other, unit.side):
            return True
    return False


def locking_cells(battle: Battle, side: Side, by: Iterable[Unit] | None = None) -> set[Cell]:
    """Returns where a soldier of this side would be locked, by one of these units or by anybody."""
    units = battle.units.values() if by is None else by
    grapplers = [unit for unit in units if grapples(unit, side)]
    return {near for unit in grapplers for near in neighbours(battle, unit.at)}


def lock_forbids(unit: Unit, weapon: Weapon) -> bool:
    """Says whether a lock keeps the unit from using the weapon. A soldier can still strike."""
    return weapon.kind is not Kind.MELEE and not unit.type.is_vehicle


def grapples(unit: Unit, side: Side) -> bool:
    """Says whether the unit locks this side's soldiers when they are its neighbours."""
    return unit.side is not side and unit.standing
