"""What a threat comes to."""

from fractions import Fraction
from typing import NamedTuple

from firephase.analysis.threat.chances import Harm, Outcome
from firephase.rules.model.ruleset import Weapon
from firephase.rules.model.units import Unit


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
