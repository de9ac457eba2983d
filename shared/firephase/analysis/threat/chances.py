"""The exact chance that several attacks put one unit out of action, counted in wounds."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from itertools import count
from math import lcm
from typing import NamedTuple

from firephase.analysis.wounds import after_attack
from firephase.rules.combat.harm import harmed
from firephase.rules.combat.rolls import Effect
from firephase.rules.model.units import Unit


class Harm(NamedTuple):
    """The odds of each number of wounds, as whole numbers, which are faster than fractions."""

    ways: tuple[tuple[int, int], ...]  # Each pair holds the wounds, and the ways to deal them.
    out_of: int


class Outcome(NamedTuple):
    """What some attacks come to. The greater is the worse for the victim."""

    chance: float  # that he falls
    damage: float  # the wounds to be expected, with a fall counted as all that he has left


_NONE = Harm(((0, 1),), 1)


class Chances:
    """What attacks do to one unit. For those who ride in it, `riders` asks what kills them."""

    def __init__(self, unit: Unit, *, riders: bool = False) -> None:
        self._unit, self._riders = unit, riders
        self._fatal = next(n for n in count(1) if self._is_down(unit.but(damage=unit.damage + n)))
        self._wounds = {effect: self._wounds_of(effect) for effect in Effect}
        self._sums: dict[tuple[Harm, ...], Harm] = {(): _NONE}
        self.any_of, self.can_beat = cache(self._any_of), cache(_can_beat)
        self.outcome = cache(self._outcome)

    def harm(self, odds: Mapping[Effect, Fraction]) -> Harm:
        """Returns the harm of one attack. The chance that `odds` leave over does nothing."""
        out_of = lcm(*(chance.denominator for chance in odds.values()))
        ways = defaultdict[int, int](int, {0: out_of})
        for effect, chance in odds.items():
            share = chance.numerator * out_of // chance.denominator
            ways[self._wounds[effect]] += share
            ways[0] -= share
        return Harm(tuple(sorted(ways.items())), out_of)

    def together(self, harms: tuple[Harm, ...]) -> Harm:
        """Returns the harm of making all these attacks. Neighbouring cells share most sums."""
        known = len(harms)
        while harms[:known] not in self._sums:
            known -= 1
        total = self._sums[harms[:known]]
        for length, harm in enumerate(harms[known:], known + 1):
            ways = after_attack(total.ways, harm.ways, self._added, 1)
            total = Harm(tuple(sorted(ways.items())), total.out_of * harm.out_of)
            self._sums[harms[:length]] = total
        return total

    def _any_of(self, harms: frozenset[Harm]) -> Harm:
        """Returns a harm that no choice among these can beat, whatever other attacks are made.

        The attack that is likeliest to fell him may not be the likeliest to add one wound to
        another's. So each number of wounds gets the best chance that any of them has to reach it.
        """
        if len(harms) == 1:
            return next(iter(harms))
        out_of = lcm(*(harm.out_of for harm in harms))
        ways, above = [], 0
        for wounds in sorted({n for harm in harms for n, _ways in harm.ways}, reverse=True):
            best = max(_at_least(harm, wounds) * (out_of // harm.out_of) for harm in harms)
            ways.append((wounds, best - above))
            above = best
        return Harm(tuple(reversed(ways)), out_of)

    def chance(self, harm: Harm) -> Fraction:
        """Returns the chance that the unit falls."""
        return Fraction(_at_least(harm, self._fatal), harm.out_of)

    def _outcome(self, harm: Harm) -> Outcome:
        """Returns that chance as a float, with the wounds that decide between equal chances."""
        left = self._unit.type.hits - self._unit.damage
        damage = sum((left if wounds == self._fatal else wounds) * n for wounds, n in harm.ways)
        return Outcome(_at_least(harm, self._fatal) / harm.out_of, damage / harm.out_of)

    def _added(self, wounds: int, more: int) -> int:
        return min(self._fatal, wounds + more)

    def _wounds_of(self, effect: Effect) -> int:
        after = harmed(self._unit, effect)
        fatal = self._is_down(after) or (self._riders and effect is Effect.CREW)
        return self._fatal if fatal else after.damage - self._unit.damage

    def _is_down(self, after: Unit) -> bool:
        return after.lost or (not self._riders and self._unit.active and not after.active)


def _can_beat(harm: Harm, other: Harm) -> bool:
    """Says whether it is likelier than the other to reach some number of wounds."""
    return any(
        _at_least(harm, wounds) * other.out_of > _at_least(other, wounds) * harm.out_of
        for wounds, _ways in harm.ways
    )


def _at_least(harm: Harm, wounds: int) -> int:
    return sum(ways for dealt, ways in harm.ways if dealt >= wounds)
