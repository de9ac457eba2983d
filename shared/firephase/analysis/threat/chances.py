"""The exact chances of several attacks on one unit: that they fell it, or make it dodge.

Both are counted in whole numbers, which are much faster than fractions.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import reduce
from itertools import count
from math import ceil, lcm
from operator import add
from typing import NamedTuple

from firephase.analysis.wounds import after_attack
from firephase.rules.combat.harm import harmed
from firephase.rules.combat.rolls import Effect
from firephase.rules.model.units import Unit

_PARTS = 60  # Most chances of a dodge are a whole number of these, and the others are rounded up.


class Harm(NamedTuple):
    """The ways to deal each number of wounds that the unit survives. In all other ways it falls."""

    ways: tuple[tuple[int, int], ...]  # Each pair holds the wounds, and the ways to deal them.
    out_of: int

    def at_least(self, wounds: int) -> int:
        """Returns the ways to deal so many wounds or more."""
        return self.out_of - sum([ways for dealt, ways in self.ways if dealt < wounds])


class Severity(NamedTuple):
    """What some attacks come to. The greater is the worse for the victim."""

    chance: float  # This is the chance that he falls.
    damage: float  # These are the wounds to be expected, with a fall as all that he has left.


class Chances:
    """What attacks do to one unit. For those who ride in it, `riders` asks what kills them."""

    def __init__(self, unit: Unit, *, riders: bool = False) -> None:
        self._unit, self._riders = unit, riders
        self.fatal = next(n for n in count(1) if self._is_down(unit.but(damage=unit.damage + n)))
        self._wounds = {effect: self._wounds_of(effect) for effect in Effect}

    def harm(self, odds: Mapping[Effect, Fraction]) -> Harm:
        """Returns the harm of one attack. The chance that `odds` leave over does nothing."""
        out_of = lcm(*(chance.denominator for chance in odds.values()))
        ways = defaultdict[int, int](int, {0: out_of})
        for effect, chance in odds.items():
            share = chance.numerator * out_of // chance.denominator
            ways[self._wounds[effect]] += share
            ways[0] -= share
        return self._survived(ways, out_of)

    def together(self, harms: Iterable[Harm]) -> Harm:
        """Returns the harm of making all these attacks."""
        return reduce(self._sum, harms, Harm(((0, 1),), 1))

    def _sum(self, total: Harm, harm: Harm) -> Harm:
        ways = after_attack(total.ways, harm.ways, add, 1)
        return self._survived(ways, total.out_of * harm.out_of)

    def _survived(self, ways: dict[int, int], out_of: int) -> Harm:
        survived = [pair for pair in ways.items() if pair[0] < self.fatal]
        return Harm(tuple(sorted(survived)), out_of)

    def any_of(self, harms: list[Harm]) -> Harm:
        """Returns a harm that no choice among these can beat, whatever other attacks are made.

        The attack that is likeliest to fell him may not be the likeliest to add one wound to
        another's. So each number of wounds gets the best chance that any of them has to reach it.
        """
        if len(harms) == 1:
            return harms[0]
        out_of = lcm(*(harm.out_of for harm in harms))

        def best(wounds: int) -> int:
            return max(harm.at_least(wounds) * (out_of // harm.out_of) for harm in harms)

        dealt = {wounds for harm in harms for wounds, _ways in harm.ways}
        return self._survived({wounds: best(wounds) - best(wounds + 1) for wounds in dealt}, out_of)

    def falls(self, harm: Harm) -> int:
        """Returns the ways in which the unit falls."""
        return harm.at_least(self.fatal)

    def outcome(self, harm: Harm) -> Severity:
        """Returns the chance that it falls, with the wounds that decide between equal chances."""
        left = self._unit.type.hits - self._unit.damage
        damage = left * self.falls(harm) + sum(wounds * ways for wounds, ways in harm.ways)
        return Severity(self.falls(harm) / harm.out_of, damage / harm.out_of)

    def _wounds_of(self, effect: Effect) -> int:
        after = harmed(self._unit, effect)
        fatal = self._is_down(after) or (self._riders and effect is Effect.CREW)
        return self.fatal if fatal else after.damage - self._unit.damage

    def _is_down(self, after: Unit) -> bool:
        return after.lost if self._riders else after.is_out_since(self._unit)


def dodge_parts(odds: Mapping[Effect, Fraction]) -> int:
    """Returns the chance, in parts, that a man who survives the attack has had to dodge it."""
    dodged = odds.get(Effect.DODGED, 0)
    return ceil(_PARTS * dodged / (1 - odds.get(Effect.KILL, Fraction(0)))) if dodged else 0


def chance_of_dodging(times: int, parts: tuple[int, ...]) -> tuple[int, int]:
    """Returns, as a ratio, the chance that attacks with these parts make him dodge so often."""
    ways = [1, *[0] * times]
    for part in parts:
        for n in range(times, 0, -1):
            ways[n] = ways[n] * (_PARTS - part) + ways[n - 1] * part
        ways[0] *= _PARTS
    return Fraction(ways[times], ways[0]).as_integer_ratio()
