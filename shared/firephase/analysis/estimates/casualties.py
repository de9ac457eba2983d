"""What imagined attacks have done, with no die rolled: the chance of each state of each unit."""

from collections import defaultdict
from copy import copy
from functools import lru_cache

from msgspec import structs

from firephase.analysis.estimates.worth import condition
from firephase.rules.combat.harm import Condition, condition_after
from firephase.rules.combat.odds import effect_odds
from firephase.rules.combat.rolls import Effect, Tables
from firephase.rules.combat.targeting import PlannedShot
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Unit

Shares = dict[str, float]
"""By id, how much of each unit's present self is expected to be left."""


def whole(shares: Shares | None = None) -> Shares:
    """Returns these shares, with 1 for every unit that they leave out."""
    return defaultdict(lambda: 1.0, shares or {})


class Casualties:
    """Adds up the harm that several shots may do.

    `shares` is what is left of each unit's worth, and `able` its chance of being in action.
    The two differ: a tank with one hit is worth less, but fires as well as ever.
    """

    def __init__(self) -> None:
        self.shares: Shares = whole()
        self.able: Shares = whole()
        self._states: dict[str, dict[Condition, float]] = {}

    def copy(self) -> "Casualties":
        other = copy(self)
        other.shares, other.able = self.shares.copy(), self.able.copy()
        other._states = self._states.copy()
        return other

    def shoot(self, battle: Battle, shot: PlannedShot, chance: float) -> None:
        """Adds a shot that is fired with this chance. Passengers die with a vehicle or its crew."""
        target = shot.target
        before = target.type.seats and self._shelters(target)
        self._suffer(target, _effects(shot.tables), chance)
        for rider in battle.aboard(target) if before else ():
            self.kill(rider, 1 - self._shelters(target) / before)

    def kill(self, unit: Unit, chance: float) -> None:
        self._suffer(unit, [(Effect.KILL, 1.0)], chance)

    def fallen(self, unit: Unit) -> float:
        """Returns the chance that the unit is put out of action, or finished off if it was out."""
        if unit.active:
            return 1 - self.able[unit.id]
        return sum([p for state, p in self._odds(unit).items() if _in_state(unit, state).lost])

    def _shelters(self, carrier: Unit) -> float:
        """Returns the chance that the carrier has lost neither itself nor a crew."""
        ends = [(_in_state(carrier, state), p) for state, p in self._odds(carrier).items()]
        return sum([p for end, p in ends if end.crewed == carrier.crewed and not end.lost])

    def _odds(self, unit: Unit) -> dict[Condition, float]:
        return self._states.get(unit.id) or {(unit.damage, unit.crewed): 1.0}

    def _suffer(self, unit: Unit, effects: list[tuple[Effect, float]], chance: float) -> None:
        states: dict[Condition, float] = defaultdict(float)
        for state, before in self._odds(unit).items():
            states[state] += before * (1 - chance)
            for effect, p in effects:
                states[condition_after(unit.type, state, effect)] += before * chance * p
        self._states[unit.id] = states
        ends = [(_in_state(unit, state), p) for state, p in states.items()]
        self.shares[unit.id] = sum([p * condition(end) for end, p in ends]) / condition(unit)
        self.able[unit.id] = sum([p for end, p in ends if end.active])


def _in_state(unit: Unit, state: Condition) -> Unit:
    return structs.replace(unit, damage=state[0], crewed=state[1])


@lru_cache(maxsize=4096)  # Turning the exact odds into floats takes longer than using them.
def _effects(tables: Tables) -> list[tuple[Effect, float]]:
    return [(effect, float(p)) for effect, p in effect_odds(tables).items()]
