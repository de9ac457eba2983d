"""Where a unit may stand as a battle begins, and who may begin it as a passenger."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from firephase.rules.model.grid import Cell, Map, Terrain
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.units import Unit


class Fault(StrEnum):
    """What is wrong with a unit's place."""

    OFF_MAP = "off-map"
    IN_WALL = "in-wall"
    CELL_TAKEN = "cell-taken"
    CANNOT_RIDE = "cannot-ride"  # only a conscious soldier does, in a whole vehicle of his side
    NO_SEAT = "no-seat"


class Misplaced(NamedTuple):
    """One fault of one unit. `other` is the unit that holds the cell, or the vehicle."""

    unit: str
    cell: Cell
    fault: Fault
    other: str | None = None


def misplaced(rules: Ruleset, map_: Map, units: Sequence[Unit]) -> list[Misplaced]:
    """Gives every fault, in the order of `units`. A cell or seat goes to whoever is first."""
    vehicles = {unit.id: unit for unit in units if unit.is_vehicle}
    holders: dict[tuple[Cell, int], str] = {}  # units that arrive in different turns may share one
    riders = Counter[str]()
    found = []
    for unit in units:
        if unit.inside is None:
            if fault := ground_fault(rules, map_, unit):
                found.append(Misplaced(unit.id, unit.at, fault))
            place = unit.at, unit.arrives
            if unit.on_map and (holder := holders.setdefault(place, unit.id)) != unit.id:
                found.append(Misplaced(unit.id, unit.at, Fault.CELL_TAKEN, holder))
        elif (vehicle := vehicles.get(unit.inside)) and _can_ride(unit, vehicle):
            riders[vehicle.id] += 1
            if riders[vehicle.id] > vehicle.type.seats:
                found.append(Misplaced(unit.id, unit.at, Fault.NO_SEAT, vehicle.id))
        else:
            found.append(Misplaced(unit.id, unit.at, Fault.CANNOT_RIDE, unit.inside))
    return found


def ground_fault(rules: Ruleset, map_: Map, unit: Unit) -> Fault | None:
    """Of barred ground only a wall is a fault: a gun may be dug into a forest."""
    if unit.at not in map_:
        return Fault.OFF_MAP
    solid = Terrain.WALL not in rules.movement.costs(unit.type)
    return Fault.IN_WALL if solid and map_.terrain[unit.at] is Terrain.WALL else None


def _can_ride(unit: Unit, vehicle: Unit) -> bool:
    return unit.active and not unit.is_vehicle and unit.side is vehicle.side and not vehicle.lost
