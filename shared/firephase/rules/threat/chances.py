"""S1 and V2 over several attacks: wounds add up, so two can do what neither does alone."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from firephase.rules.harm import harmed
from firephase.rules.steps import Effect
from firephase.rules.units import Unit

_FALLEN = -1


class Harm(NamedTuple):
    """The odds of one attack as whole numbers, which multiply far faster than fractions."""

    ways: tuple[tuple[Effect, int], ...]
    out_of: int

    @classmethod
    def of(cls, odds: Mapping[Effect, Fraction]) -> "Harm":
        """From the chance of each effect. What is left over does nothing."""
        out_of = lcm(*(chance.denominator for chance in odds.values()))
        ways = {effect: int(chance * out_of) for effect, chance in odds.items()}
        ways[Effect.NOTHING] = ways.get(Effect.NOTHING, 0) + out_of - sum(ways.values())
        return cls(tuple(ways.items()), out_of)


class Outcome(NamedTuple):
    """What some attacks come to. The greater is the worse for the victim."""

    chance: float  # that he falls
    damage: float  # the wounds to be expected, with a fall counted as all that he has left


class Chances:
    """What attacks do to one unit. For those who ride in it, `riders` asks what kills them."""

    def __init__(self, unit: Unit, *, riders: bool = False) -> None:
        self._unit, self._riders = unit, riders
        self._steps: dict[tuple[int, Effect], int] = {}
        self._known: dict[tuple[Harm, ...], tuple[dict[int, int], int]] = {
            (): ({unit.damage: 1}, 1)
        }

    def chance(self, harms: tuple[Harm, ...]) -> Fraction:
        """That the unit has fallen after all of these."""
        ways, out_of = self._ways(harms)
        return Fraction(ways.get(_FALLEN, 0), out_of)

    def outcome(self, harms: tuple[Harm, ...]) -> Outcome:
        """The same as a float, with the wounds that decide between attacks of an equal chance."""
        ways, out_of = self._ways(harms)
        hits, before = self._unit.type.hits, self._unit.damage
        damage = sum(((hits if d == _FALLEN else d) - before) * n for d, n in ways.items())
        return Outcome(ways.get(_FALLEN, 0) / out_of, damage / out_of)

    def _ways(self, harms: tuple[Harm, ...]) -> tuple[dict[int, int], int]:
        """The ways to end with each damage, and all the ways. Neighbouring cells share most."""
        known = len(harms)
        while harms[:known] not in self._known:
            known -= 1
        ways, out_of = self._known[harms[:known]]
        for count, harm in enumerate(harms[known:], known + 1):
            after = defaultdict[int, int](int)
            for damage, before in ways.items():
                for effect, now in harm.ways:
                    after[self._after(damage, effect)] += before * now
            ways, out_of = self._known[harms[:count]] = after, out_of * harm.out_of
        return ways, out_of

    def _after(self, damage: int, effect: Effect) -> int:
        if damage == _FALLEN:
            return damage
        if (damage, effect) not in self._steps:
            unit = harmed(self._unit.but(damage=damage), effect)
            if self._riders:
                fallen = unit.lost or effect is Effect.CREW
            else:
                fallen = unit.lost or (self._unit.active and not unit.active)
            self._steps[damage, effect] = _FALLEN if fallen else unit.damage
        return self._steps[damage, effect]
