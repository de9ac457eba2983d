"""The part of a battle that a bot thinks about at one time, which bounds its work on an order."""

from collections.abc import Iterable
from heapq import nsmallest
from typing import NamedTuple

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance_squared
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.units import POINT, Side, Unit
from firephase.rules.movement.routes import Reach

SQUAD = 24
"""The most units of a side that are weighed together. Every built-in mission has fewer."""

_LONGEST_MOVE = 16 * POINT
_COMMANDER = Trait.COMMANDER


class Squad(NamedTuple):
    """The `members` who are to move, their `friends` (themselves included), and their enemies."""

    members: frozenset[str]
    friends: list[Unit]
    enemies: list[Unit]


def squad_of(battle: Battle, leader: Unit, waiting: list[Unit]) -> Squad:
    """Gathers those of each kind who are nearest to the `leader`, who is to move first."""
    members = frozenset(unit.id for unit in [leader, *nearest(waiting, leader.at, SQUAD)])
    force = in_action(battle, leader.side)
    near = members.union(unit.id for unit in nearest(force, leader.at, SQUAD))
    enemies = nearest(in_the_field(battle, leader.side.enemy), leader.at, SQUAD)
    return Squad(members, [unit for unit in force if unit.id in near], enemies)


def in_marching_order(units: Iterable[Unit]) -> list[Unit]:
    """Puts vehicles first, which block lines and carry men, and then the commanders."""
    return sorted(units, key=lambda u: (not u.type.is_vehicle, _COMMANDER not in u.type.traits))


def nearest(units: Iterable[Unit], cell: Cell, most: int) -> list[Unit]:
    """Returns the `most` nearest units. If there are no more, they keep their own order."""
    found = list(units)
    if len(found) <= most:
        return found
    return nsmallest(most, found, key=lambda unit: distance_squared(unit.at, cell))


def in_action(battle: Battle, side: Side) -> list[Unit]:
    """Lists the side's units that can act."""
    return [unit for unit in battle.units.values() if unit.side is side and unit.active]


def in_the_field(battle: Battle, side: Side) -> list[Unit]:
    """Lists the side's units that can act, and are not riding in a vehicle."""
    return [u for u in battle.units.values() if u.side is side and u.inside is None and u.active]


def reach_of(battle: Battle, unit: Unit) -> Reach:
    """Returns where the unit can go, but only a little farther than the fastest built-in one."""
    unused = unit.allowance - _LONGEST_MOVE
    return Reach(battle, unit.but(spent=unused) if unused > unit.spent else unit)


def pace(unit: Unit) -> float:
    """Returns the move points that the unit has when it is whole, with those of its skills."""
    return unit.but(damage=0).allowance / POINT if unit.skills else unit.type.move


def roadblocks(battle: Battle) -> frozenset[Cell]:
    """Returns the cells of the wrecks and other stopped vehicles that may bar a way.

    One that stands in the open is left out, since a step or two leads round it.
    """
    stopped = {u.at for u in battle.occupants.values() if u.type.is_vehicle and not u.allowance}
    terrain, passable = battle.map.terrain, battle.rules.movement.vehicle

    def is_in_a_gap(cell: Cell) -> bool:
        round_it = [cell.shifted(*facing.offset) for facing in Facing]
        free = [terrain.get(at) in passable and at not in stopped for at in round_it]
        return sum(free[n] and not free[n - 1] for n in range(len(free))) > 1

    return frozenset(filter(is_in_a_gap, stopped))
