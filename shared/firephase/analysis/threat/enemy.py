"""The most that one enemy can do to the victim, over all his stances."""

from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from firephase.analysis.threat.attacks import Slot
from firephase.analysis.threat.chances import Chances, Harm, Severity
from firephase.analysis.threat.stances import Stance
from firephase.rules.model.ruleset import Weapon
from firephase.rules.model.units import Unit


class Attacker(NamedTuple):
    """An enemy at his best against the victim."""

    enemy: Unit
    shooter: Unit  # This is himself, his crew on foot, or a vehicle that he takes.
    weapons: tuple[Weapon | None, ...]  # The most dangerous comes first, and None is an overrun.
    outcome: Severity  # This is what he would do alone.
    harm: Harm  # No choice that he has among his attacks does more.
    dodges: tuple[int, ...]  # These are the `dodge_parts` of his attacks that can be dodged.


def at_his_best(
    stances: list[Stance], slots: list[list[Slot]], chances: Chances
) -> Attacker | None:
    """Joins his stances into one that is named after the best, and does as much as any.

    The first is the one in which he acts as himself. `slots` holds those of each stance.
    """
    enemy, each = stances[0].enemy, zip(stances, slots, strict=True)
    if not (ways := [_in_stance(stance, its, chances) for stance, its in each if its]):
        return None
    best = max(ways, key=attrgetter("outcome"))
    harm = chances.any_of([way.harm for way in ways])
    dodges = tuple(map(max, zip_longest(*[way.dodges for way in ways], fillvalue=0)))
    return Attacker(enemy, best.shooter, best.weapons, chances.outcome(harm), harm, dodges)


def _in_stance(stance: Stance, slots: list[Slot], chances: Chances) -> Attacker:
    """He makes one attack from each slot."""
    harm = chances.together([chances.any_of([option.harm for option in slot]) for slot in slots])
    best = [max(slot, key=attrgetter("outcome")) for slot in slots]
    weapons = tuple(one.weapon for one in sorted(best, key=attrgetter("outcome"), reverse=True))
    parts = [max(option.dodge for option in slot) for slot in slots]
    dodges = tuple(sorted(filter(None, parts), reverse=True))
    return Attacker(stance.enemy, stance.shooter, weapons, chances.outcome(harm), harm, dodges)
