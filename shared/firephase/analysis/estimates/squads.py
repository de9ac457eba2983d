"""The part of a battle that a bot thinks about at one time, which bounds its work on an order."""

from collections.abc import Iterable
from heapq import nsmallest
from typing import NamedTuple

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance_squared
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.units import POINT, Side, Unit
from firephase.rules.movement.routes import Reach

SQUAD = 24
"""The most units of a side that are weighed together. Every built-in mission has fewer."""

_LONGEST_MOVE = 16 * POINT
_COMMANDER = Trait.COMMANDER


class Squad(NamedTuple):
    """The `members` who are to move, the `friends` that they go by, themselves too, and enemies."""

    members: frozenset[str]
    friends: list[Unit]
    enemies: list[Unit]


def squad_of(battle: Battle, leader: Unit, waiting: list[Unit]) -> Squad:
    """Those of each kind who are nearest to the first that is to move."""
    members = frozenset(unit.id for unit in [leader, *nearest(waiting, leader.at, SQUAD)])
    force = [unit for unit in battle.force(leader.side) if unit.active]
    near = members.union(unit.id for unit in nearest(force, leader.at, SQUAD))
    enemies = nearest(in_the_field(battle, leader.side.enemy), leader.at, SQUAD)
    return Squad(members, [unit for unit in force if unit.id in near], enemies)


def in_marching_order(units: Iterable[Unit]) -> list[Unit]:
    """Vehicles block lines and carry men, and the rest want to know where their commander is."""
    return sorted(units, key=lambda u: (not u.type.is_vehicle, _COMMANDER not in u.type.traits))


def nearest(units: Iterable[Unit], cell: Cell, most: int) -> list[Unit]:
    """If there are no more than `most`, all of them in their own order."""
    found = list(units)
    if len(found) <= most:
        return found
    return nsmallest(most, found, key=lambda unit: distance_squared(unit.at, cell))


def in_the_field(battle: Battle, side: Side) -> list[Unit]:
    """Those who can act, and are not riding in a vehicle."""
    return [u for u in battle.units.values() if u.side is side and u.inside is None and u.active]


def reach_of(battle: Battle, unit: Unit) -> Reach:
    """Where it can go, but no farther than a little beyond the fastest built-in unit."""
    unused = unit.allowance - _LONGEST_MOVE
    return Reach(battle, unit.but(spent=unused) if unused > unit.spent else unit)


def stopped_vehicles(battle: Battle) -> frozenset[Cell]:
    """The cells of wrecks, guns and all others that cannot move out of the way."""
    return frozenset(u.at for u in battle.occupants.values() if u.is_vehicle and not u.allowance)
