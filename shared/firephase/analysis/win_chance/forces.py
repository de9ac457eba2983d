"""How strong each side is, by what its units can do to the very units that they face."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from operator import mul
from typing import NamedTuple

from firephase.analysis.estimates.casualties import Shares
from firephase.analysis.estimates.scenario_cache import ScenarioCache
from firephase.analysis.estimates.worth import condition
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.units import (
    CRIPPLING_DAMAGE,
    PLACE,
    POINT,
    THIS_TURN,
    Side,
    Unit,
    unit_key,
)
from firephase.rules.movement.crews import can_take

_A_TURN_AWAY = 0.75  # what counts of a unit for each turn until it can join in
_HALTED = 0.6  # of the fire of a vehicle that cannot move
_LEAST_FIRE = 0.05  # even one whom nobody can harm is not worth a whole army
_fights_alike = unit_key(without=("id", "driver", "arrives", *PLACE, *THIS_TURN))


class Combatant(NamedTuple):
    """A unit that counts for its side by `weight`, and is `delay` turns from joining in.

    It stands or falls with the unit `depends_on`: itself, its carrier, or the crew to take it.
    """

    unit: Unit
    depends_on: str
    weight: float = 1
    delay: float = 0


def fighters(battle: Battle) -> list[Combatant]:
    """Lists those in action, those who will arrive, and empty vehicles with a crew on the way."""
    found = []
    crews = [u for u in battle.units.values() if Trait.CREW in u.type.traits and u.standing]
    for unit in battle.units.values():
        if unit.active:
            found.append(Combatant(unit, unit.inside or unit.id))
        elif not (unit.crewed or unit.lost):
            found += _when_taken(battle, unit, crews)
    for unit in battle.awaited.values():
        if unit.active and unit.arrives <= battle.scenario.turns:
            delay = max(0, unit.arrives - battle.turn)
            found.append(Combatant(unit, unit.id, _A_TURN_AWAY ** (delay / 2), delay))
    return found


def _when_taken(battle: Battle, vehicle: Unit, crews: list[Unit]) -> Iterable[Combatant]:
    """Shares an empty vehicle between each side's nearest crew, by the turns that they need."""
    claims: dict[Side, tuple[float, Unit]] = {}
    for crew in crews:
        if crew.allowance and can_take(battle, crew, vehicle):
            turns = distance(crew.at, vehicle.at) * POINT / crew.allowance
            turns += 0.5 if crew.side is not battle.side else bool(crew.spent)
            if crew.side not in claims or turns < claims[crew.side][0]:
                claims[crew.side] = turns, crew
    for side, (turns, crew) in claims.items():
        behind = turns - claims[side.enemy][0] if side.enemy in claims else -2
        weight = _A_TURN_AWAY**turns * min(1, max(0, 0.5 - behind / 3))
        yield Combatant(vehicle.but(side=side, crewed=True), crew.id, weight, turns)


class Forces:
    """The two sides' forces, to be measured for any shares that are left of them."""

    def __init__(self, cache: ScenarioCache, present: list[Combatant]) -> None:
        groups = defaultdict[object, list[Combatant]](list)
        for fighter in present:
            groups[_fights_alike(fighter.unit)].append(fighter)
        self._groups = list(groups.values())
        units = [group[0].unit for group in self._groups]
        self._sides = [unit.side for unit in units]
        self._conditions = [condition(unit) for unit in units]
        self._worths = [cache.type_costs[unit.type.id] * condition(unit) for unit in units]
        attackers = [(u.side, cache.armament_alone(u).against, _mobility(u)) for u in units]
        self._rates = [
            [
                against(victim).mean_loss * mobility if side is not victim.side else 0
                for side, against, mobility in attackers
            ]
            for victim in units
        ]

    def worth(self, shares: Shares) -> dict[Side, float]:
        """Returns what each side has, in healthy riflemen, by the ruleset's costs."""
        total = dict.fromkeys(Side, 0.0)
        for side, worth, count in zip(self._sides, self._worths, self._counts(shares), strict=True):
            total[side] += worth * count
        return total

    def endurance(self, shares: Shares) -> dict[Side, float]:
        """Returns the turns that the enemy's whole fire would need to finish each side."""
        counts, turns = self._counts(shares), dict.fromkeys(Side, 0.0)
        for n, rates in enumerate(self._rates):
            fire = sum(map(mul, counts, rates))
            turns[self._sides[n]] += counts[n] * self._conditions[n] / (fire + _LEAST_FIRE)
        return turns

    @cached_property
    def perils(self) -> dict[str, float]:
        """Holds the share of each unit that a turn's fire takes, if it goes where it harms most."""
        counts = [sum([fighter.weight for fighter in group]) for group in self._groups]
        losses = [0.0] * len(counts)
        for count, rates in zip(counts, zip(*self._rates, strict=True), strict=True):
            gains = list(map(mul, rates, self._worths))
            if whole := sum(map(mul, gains, counts)):
                for n, rate in enumerate(rates):
                    losses[n] += count * rate * gains[n] / whole
        return {
            fighter.unit.id: loss / left
            for group, loss, left in zip(self._groups, losses, self._conditions, strict=True)
            for fighter in group
        }

    def _counts(self, shares: Shares) -> list[float]:
        return [sum([f.weight * shares[f.depends_on] for f in group]) for group in self._groups]


def _mobility(unit: Unit) -> float:
    return _HALTED if unit.damage >= CRIPPLING_DAMAGE else 1
