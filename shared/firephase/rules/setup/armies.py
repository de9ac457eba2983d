"""What a side may buy for a battle with deployment. These rules are ours, not the book's."""

import json
from collections.abc import Mapping
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Ruleset, UnitType
from firephase.rules.model.scenario import Deployment, Scenario
from firephase.rules.model.units import Side

MAX_ARMY = 60  # units, so that a whole placement fits in one request

Army = Mapping[str, int]
"""How many of each type, by its id."""


class ArmyFlaw(StrEnum):
    """What is wrong with an army."""

    UNKNOWN_TYPE = "unknown-type"
    NOT_ON_SALE = "not-on-sale"
    WRONG_SIDE = "wrong-side"
    BAD_COUNT = "bad-count"
    OVER_LIMIT = "over-limit"
    OVER_BUDGET = "over-budget"
    EMPTY = "empty"
    TOO_MANY_UNITS = "too-many-units"
    TOO_MANY_VEHICLES = "too-many-vehicles"


class ArmyFault(NamedTuple):
    """One flaw, of a `type` or of the whole. The army `has` more than the `most` allowed."""

    flaw: ArmyFlaw
    type: str = ""
    has: int = 0
    most: int = 0


def terms_of(scenario: Scenario) -> Deployment:
    """Returns the scenario's budget and zones. Raises `ValueError` if its forces are fixed."""
    if scenario.deployment is None:
        raise ValueError("this mission has fixed forces, so it takes no army")
    return scenario.deployment


def on_sale(rules: Ruleset, side: Side) -> list[UnitType]:
    """Lists the types that the side can buy, in the ruleset's order."""
    return [kind for kind in rules.types.values() if kind.cost and kind.side in (None, side)]


def cost_of(rules: Ruleset, army: Army) -> int:
    """Adds up the army's price. A type that has no cost counts for nothing."""
    return sum(n * (kind.cost or 0) for kind, n in _known(rules, army))


def line_soldiers(rules: Ruleset, army: Army) -> int:
    """Counts the army's line infantry, by which its specialists are limited."""
    return sum(n for kind, n in _known(rules, army) if kind.is_line)


def zone_cells(scenario: Scenario, side: Side, *, vehicle: bool) -> set[Cell]:
    """Returns the zone's free cells where a soldier can stand, or a vehicle and its crew."""
    movement, terrain = scenario.ruleset.movement, scenario.map.terrain
    ground = movement.soldier.keys() & (movement.vehicle if vehicle else movement.soldier).keys()
    cells = {cell for cell in terms_of(scenario).zones[side] if terrain[cell] in ground}
    return cells - {unit.at for unit in scenario.units if unit.on_map and unit.arrives == 1}


class Allowance(NamedTuple):
    """All that bounds one side's army in one scenario."""

    rules: Ruleset
    side: Side
    points: int
    units: int = MAX_ARMY
    vehicles: int = MAX_ARMY
    owned: Army = {}
    surcharge: int = 0  # what they cost beyond their types' prices
    prizes: Army = {}  # those of them that come on top of their types' limits

    @classmethod
    def of(cls, scenario: Scenario, side: Side) -> "Allowance":
        """Returns what bounds the side's army. A passenger too needs a cell of the zone."""
        room = (len(zone_cells(scenario, side, vehicle=vehicle)) for vehicle in (False, True))
        units, vehicles = (min(cells, MAX_ARMY) for cells in room)
        return cls(scenario.ruleset, side, terms_of(scenario).points, units, vehicles)

    def cost(self, army: Army) -> int:
        """Returns what the army takes of the budget."""
        return cost_of(self.rules, army) + self.surcharge

    def faults(self, army: Army) -> list[ArmyFault]:
        """Lists every fault of the army: those of each type, and then those of the whole."""
        found = [fault for name in army if (fault := self._type_fault(army, name))]
        bought = _known(self.rules, army)
        vehicles = sum(n for kind, n in bought if kind.is_vehicle)
        totals = (
            (ArmyFlaw.OVER_BUDGET, self.cost(army), self.points),
            (ArmyFlaw.TOO_MANY_UNITS, sum(n for _kind, n in bought), self.units),
            (ArmyFlaw.TOO_MANY_VEHICLES, vehicles, self.vehicles),
        )
        found += (ArmyFault(flaw, "", has, most) for flaw, has, most in totals if has > most)
        return found if army else [ArmyFault(ArmyFlaw.EMPTY)]

    def can_add(self, army: Army, kind: UnitType) -> bool:
        """Tells whether the army would be sound with one more unit of the type."""
        return not self.faults({**army, kind.id: army.get(kind.id, 0) + 1})

    def limit(self, army: Army, kind: UnitType) -> int | None:
        """Returns the most of the type that this army may hold, or None for any number."""
        limits = [kind.limit] if kind.limit else []
        if kind.per_line:
            limits.append(1 + line_soldiers(self.rules, army) // kind.per_line)
        if kind.per_points:
            limits.append(max(1, self.points // kind.per_points))
        return min(limits) + self.prizes.get(kind.id, 0) if limits else None

    def _type_fault(self, army: Army, name: str) -> ArmyFault | None:
        n = army[name]
        if not (kind := self.rules.types.get(name)):
            return ArmyFault(ArmyFlaw.UNKNOWN_TYPE, name)
        bought = name not in self.owned or n > self.owned[name]
        if bought and not kind.cost:
            return ArmyFault(ArmyFlaw.NOT_ON_SALE, name)
        if bought and kind.side not in (None, self.side):
            return ArmyFault(ArmyFlaw.WRONG_SIDE, name)
        if n < 1:
            return ArmyFault(ArmyFlaw.BAD_COUNT, name, n)
        if n > 1 and (most := self.limit(army, kind)) and n > most:
            return ArmyFault(ArmyFlaw.OVER_LIMIT, name, n, most)
        return None


def army_hash(side: Side, army: Army, salt: str) -> str:
    """Binds a side to its army. The salt keeps the enemy from trying every army against it."""
    return sha256(json.dumps([side, dict(army), salt], sort_keys=True).encode()).hexdigest()


def _known(rules: Ruleset, army: Army) -> list[tuple[UnitType, int]]:
    return [(rules.types[name], n) for name, n in army.items() if name in rules.types and n > 0]
