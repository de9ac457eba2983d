"""S2 and S3: a man who dodges must step aside, perhaps out of cover or into another enemy's sight.

The chance of a dodge is kept as a whole number of parts, which are faster than fractions.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import ceil

from firephase.rules.combat.rolls import Effect

_PARTS = 60  # Most chances are a whole number of these, and the others are rounded up.


def dodge_parts(odds: Mapping[Effect, Fraction]) -> int:
    """Returns the chance, in parts, that a man who survives the attack has had to dodge it."""
    dodged = odds.get(Effect.DODGED, 0)
    return ceil(_PARTS * dodged / (1 - odds.get(Effect.KILL, Fraction(0)))) if dodged else 0


@lru_cache(maxsize=4096)
def chance_of_dodging(times: int, parts: tuple[int, ...]) -> Fraction:
    """Returns the chance that attacks with these `dodge_parts` make him dodge at least so often."""
    ways = [1, *[0] * times]
    for part in parts:
        for n in range(times, 0, -1):
            ways[n] = ways[n] * (_PARTS - part) + ways[n - 1] * part
        ways[0] *= _PARTS
    return Fraction(ways[times], ways[0])
