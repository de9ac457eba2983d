"""Before turn 1: where a unit may begin, and how both sides fix their armies and place them."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from firephase.rules.model import events as e
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Map, Terrain
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.roster import placed, roster
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.units import Side, Unit
from firephase.rules.resolution import Procedure
from firephase.rules.setup.armies import Allowance, ArmyFault, army_hash, terms_of, zone_cells


class PlacementFault(StrEnum):
    """What is wrong with a unit's place."""

    OFF_MAP = "off-map"
    IN_WALL = "in-wall"  # any other ground will do, so a gun may be dug into a forest
    CELL_TAKEN = "cell-taken"
    CANNOT_RIDE = "cannot-ride"  # only a conscious soldier does, in a whole vehicle of his side
    NO_SEAT = "no-seat"


class Misplaced(NamedTuple):
    """One fault of one unit. `other` is the unit that holds the cell, or the vehicle."""

    unit: str
    cell: Cell
    fault: PlacementFault
    other: str | None = None


def misplaced(rules: Ruleset, map_: Map, units: Sequence[Unit]) -> list[Misplaced]:
    """Gives every fault, in the order of `units`. A cell or seat goes to whoever is first."""
    vehicles = {unit.id: unit for unit in units if unit.is_vehicle}
    holders: dict[tuple[Cell, int], str] = {}  # units that arrive in different turns may share one
    riders = Counter[str]()
    found = []
    for unit in units:
        if unit.inside is None:
            terrain = map_.terrain.get(unit.at)
            if terrain is None:
                found.append(Misplaced(unit.id, unit.at, PlacementFault.OFF_MAP))
            elif terrain is Terrain.WALL and terrain not in rules.movement.costs(unit.type):
                found.append(Misplaced(unit.id, unit.at, PlacementFault.IN_WALL))
            place = unit.at, unit.arrives
            if unit.on_map and (holder := holders.setdefault(place, unit.id)) != unit.id:
                found.append(Misplaced(unit.id, unit.at, PlacementFault.CELL_TAKEN, holder))
        elif (vehicle := vehicles.get(unit.inside)) and _can_ride(unit, vehicle):
            riders[vehicle.id] += 1
            if riders[vehicle.id] > vehicle.type.seats:
                found.append(Misplaced(unit.id, unit.at, PlacementFault.NO_SEAT, vehicle.id))
        else:
            found.append(Misplaced(unit.id, unit.at, PlacementFault.CANNOT_RIDE, unit.inside))
    return found


def _can_ride(unit: Unit, vehicle: Unit) -> bool:
    return unit.active and not unit.is_vehicle and unit.side is vehicle.side and not vehicle.lost


def seal_army(battle: Battle, side: Side, order: o.SealArmy) -> Procedure:
    """Fixes an army unseen. Only the first side to be ready has anything to hide."""
    if not must_seal(battle):
        raise Refusal(Why.NOTHING_TO_HIDE)
    return Procedure.of(e.ArmySealed(side, order.hash))


def must_seal(battle: Battle) -> bool:
    """Tells whether an army named now would be seen by an enemy who can still change his."""
    return len(battle.choosing) == len(Side)


def choose_army(battle: Battle, side: Side, order: o.ChooseArmy) -> Procedure:
    """Names the side's army. A faulty one is refused, or forfeits if it was sealed."""
    faults = Allowance.of(battle.scenario, side).faults(order.units)
    if battle.sealed and battle.revealing is side:
        if army_hash(side, order.units, order.salt) != battle.sealed.hash:
            raise Refusal(Why.NOT_AS_SEALED)
        if faults:
            return Procedure.of(e.Ended(side.enemy, e.Ending.ILLEGAL_ARMY))
    elif faults:
        raise army_refusal(faults)
    chosen = e.ArmyChosen(side, dict(order.units))
    if side.enemy not in battle.armies:
        return Procedure.of(chosen)
    return Procedure.of(chosen, e.PhaseBegun(battle.turn, battle.scenario.first, e.Phase.DEPLOY))


def army_refusal(faults: list[ArmyFault]) -> Refusal:
    """Names the flaws, and gives the figures of each excess, from which a bot's author can work."""
    flaws = ", ".join(dict.fromkeys(fault.flaw for fault in faults))
    excess = ", ".join(f"{f.type or f.flaw} {f.has} > {f.most}" for f in faults if f.most)
    return Refusal(Why.ILLEGAL_ARMY, faults=flaws, **({"excess": excess} if excess else {}))


def deploy(battle: Battle, side: Side, order: o.Deploy) -> Procedure:
    """Places the side's army. The first mover does so first, and the other may answer."""
    require_sound(battle, side, order.placements)
    first, deployed = battle.scenario.first, e.Deployed(side, order.placements)
    if side is first:
        # In a campaign each side musters and deploys at one sitting, which saves days of letters.
        phase = e.Phase.MUSTER if battle.war else e.Phase.DEPLOY
        return Procedure.of(deployed, e.PhaseBegun(battle.turn, side.enemy, phase))
    return Procedure.of(deployed, e.PhaseBegun(battle.turn + 1, first, e.Phase.MOVE))


def require_sound(battle: Battle, side: Side, placements: Sequence[o.Placement]) -> None:
    """Raises `Refusal` unless each unit of the army is placed once, where it may begin."""
    scenario = battle.scenario
    bought = [unit.id for unit in roster(battle, side)]
    if sorted(placement.unit for placement in placements) != sorted(bought):
        raise Refusal(Why.NOT_THE_ARMY)
    units = placed(battle, side, placements)
    cells = {vehicle: zone_cells(scenario, side, vehicle=vehicle) for vehicle in (False, True)}
    fixed = {unit.at for unit in battle.units.values() if unit.on_map}
    for unit in units:
        if unit.at not in terms_of(scenario).zones[side]:
            raise Refusal(Why.OUTSIDE_ZONE, unit=unit.id, cell=str(unit.at))
        if unit.at in fixed:
            raise Refusal(Why.OCCUPIED, cell=str(unit.at))
        if unit.at not in cells[unit.is_vehicle]:
            raise Refusal(Why.IMPASSABLE, terrain=battle.map.terrain[unit.at].value)
    for found in misplaced(battle.rules, battle.map, units):  # The ground is sound by now.
        why = Why.OCCUPIED if found.fault is PlacementFault.CELL_TAKEN else Why.NO_SEAT
        raise Refusal(why, cell=str(found.cell))
    stands_at = {unit.id: unit.at for unit in units}
    for unit in units:
        if unit.inside is not None and unit.at != stands_at[unit.inside]:
            raise Refusal(Why.NO_SEAT, cell=str(unit.at))
