"""What a threat comes to."""

from collections.abc import Generator
from fractions import Fraction
from typing import NamedTuple, TypeVar

from firephase.analysis.threat.chances import Harm, Outcome
from firephase.rules.model.ruleset import Weapon
from firephase.rules.model.units import Unit

_T = TypeVar("_T")

Steps = Generator[None, None, _T]
"""Work that pauses every millisecond or so, for a caller who must stay live, and has a result."""


class Attacker(NamedTuple):
    """An enemy at his best against the victim."""

    enemy: Unit
    shooter: Unit  # himself, his crew on foot, or a vehicle that he takes
    weapons: tuple[Weapon | None, ...]  # the most dangerous first. None is an overrun
    outcome: Outcome  # were he alone
    harm: Harm  # No choice that he has among his attacks does more.
    dodges: tuple[int, ...]  # The `dodge_parts` of each of his attacks that can be dodged.


class Threat(NamedTuple):
    """With no `attackers` the unit is safe. With a `chance` of 0 it may still be harmed."""

    chance: Fraction = Fraction(0)
    attackers: tuple[Attacker, ...] = ()  # the worst first
