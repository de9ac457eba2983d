"""S1, V2 and S2: the exact chances that attacks on one unit fell it, or make it dodge."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, cached_property, reduce
from itertools import accumulate, chain, count, pairwise, zip_longest
from math import ceil
from operator import add, attrgetter, mul
from typing import TypeVar

from msgspec import Struct

from firephase.rules.combat.harm import harmed
from firephase.rules.combat.odds import effect_odds, overrun_odds
from firephase.rules.combat.rolls import Effect, Tables
from firephase.rules.model.battle import Battle
from firephase.rules.model.ruleset import Weapon
from firephase.rules.model.units import Unit

_Chance = TypeVar("_Chance", Fraction, float)
_PARTS = 60  # Most chances of a dodge are a whole number of these, and the others are rounded up.
_GRAVITY = attrgetter("gravity")


class Harm(Struct, frozen=True, eq=False, dict=True):
    """What one attack or several do to the victim."""

    wounds: list[Fraction]  # the chance of each number that he survives. Otherwise he falls.
    dodges: list[int]  # for each attack, the chance in parts that he has dodged it if he survives
    weapons: list[Weapon | None]  # The most dangerous comes first, and None is an overrun.

    @cached_property
    def chance(self) -> Fraction:
        """Gives the chance that he falls."""
        return Fraction(1) - sum(self.wounds)

    @cached_property
    def roughly(self) -> list[float]:
        """Gives the `wounds` as floats, which are far quicker to add up."""
        return list(map(float, self.wounds))

    @property
    def gravity(self) -> tuple[Fraction, list[Fraction]]:
        """Ranks harms by that chance, and then by the worse wounds."""
        return self.chance, self.wounds[::-1]


class Chances:
    """Gives the harm `of` a shot on some tables, or with None that of an overrun.

    For those who ride in the unit, `riders` asks what kills them.
    """

    def __init__(self, battle: Battle, unit: Unit, *, riders: bool = False) -> None:
        def is_down(after: Unit) -> bool:
            return after.lost if riders else after.is_out_since(unit)

        self._fatal = next(n for n in count(1) if is_down(unit.but(damage=unit.damage + n)))
        self._survived = {
            effect: after.damage - unit.damage
            for effect in Effect
            if not (is_down(after := harmed(unit, effect)) or (riders and effect is Effect.CREW))
        }
        kill = overrun_odds(battle, unit)
        self._overrun = {Effect.KILL: kill, Effect.DODGED: 1 - kill}
        self.of = cache(self._harm)

    def _harm(self, tables: Tables | None) -> Harm:
        odds, wounds = effect_odds(tables) if tables else self._overrun, [Fraction(0)] * self._fatal
        for effect in odds.keys() & self._survived:
            wounds[self._survived[effect]] += odds[effect]
        dodged, survives = odds.get(Effect.DODGED), 1 - odds.get(Effect.KILL, 0)
        return Harm(wounds, [ceil(_PARTS * dodged / survives)] if dodged else [], [None])


def added_up(one: Sequence[_Chance], other: Sequence[_Chance]) -> list[_Chance]:
    """Returns the chances of wounds from two attacks, which can do what neither does alone."""
    return [reduce(add, map(mul, one, other[n::-1])) for n in range(len(one))]


def all_of(harms: Sequence[Harm]) -> Harm:
    """Returns the harm of making all these attacks."""
    if len(harms) == 1:
        return harms[0]
    wounds = reduce(added_up, [harm.wounds for harm in harms])
    dodges = sorted(chain(*[harm.dodges for harm in harms]), reverse=True)
    weapons = chain(*[harm.weapons for harm in sorted(harms, key=_GRAVITY, reverse=True)])
    return Harm(wounds, dodges, list(weapons))


def any_of(choices: Iterable[Harm]) -> Harm:
    """Returns a harm that is named after the best choice, and that no choice can beat.

    The attack that is likeliest to fell him may not be the likeliest to add one wound to
    another's. So each number of wounds gets the best chance that any of them has to reach it.
    """
    if len(harms := list(dict.fromkeys(choices))) == 1:
        return harms[0]
    at_most = map(min, zip(*[accumulate(harm.wounds) for harm in harms], strict=True))
    wounds = [more - fewer for fewer, more in pairwise([Fraction(0), *at_most])]
    dodges = map(max, zip_longest(*[harm.dodges for harm in harms], fillvalue=0))
    return Harm(wounds, list(dodges), max(harms, key=_GRAVITY).weapons)


def chance_of_dodging(harm: Harm, times: int) -> Fraction:
    """Returns the chance that the attacks make him dodge at least so many times."""
    ways = [1, *[0] * times]
    for part in harm.dodges:
        for n in range(times, 0, -1):
            ways[n] = ways[n] * (_PARTS - part) + ways[n - 1] * part
        ways[0] *= _PARTS
    return Fraction(ways[times], ways[0])
