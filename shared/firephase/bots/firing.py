"""What a unit can do in the fire phase, and what each choice is worth."""

from collections.abc import Iterator
from typing import NamedTuple

from firephase.bots.worth import condition, gain
from firephase.rules.battle import Battle
from firephase.rules.healing import patients
from firephase.rules.orders import Attack, Heal
from firephase.rules.targeting import Plan, legal_attacks, second_targets
from firephase.rules.units import Unit

_ROUND = 0.08  # a grenade thrown now is not there for a better chance later


class Option(NamedTuple):
    gain: float
    order: Attack | Heal
    plan: Plan | None = None


def options(battle: Battle, unit: Unit, worth: dict[str, float]) -> Iterator[Option]:
    """Those that do more good than harm."""
    for plan in legal_attacks(battle, unit):
        for attack in (plan, *second_targets(battle, plan)):
            if (option := weigh(attack, worth)).gain > 0:
                yield option
    for patient in patients(battle, unit):
        yield Option(cure(patient, worth), Heal(unit.id, patient.id))


def weigh(plan: Plan, worth: dict[str, float]) -> Option:
    return Option(gain(plan, worth) - _ROUND * (plan.weapon.ammo is not None), plan.order, plan)


def cure(patient: Unit, worth: dict[str, float]) -> float:
    """A treatment can be broken off, so it counts for less than the wound."""
    mended = patient.but(damage=patient.damage - 1)
    return 0.7 * worth[patient.id] * (condition(mended) - condition(patient))


def best_gain(unit: Unit, choices: Iterator[Option]) -> float:
    """A soldier takes one option in a turn, and a vehicle one for each weapon."""
    best: dict[str | None, float] = {}
    for option in choices:
        barrel = option.plan.weapon.id if option.plan and unit.is_vehicle else None
        best[barrel] = max(best.get(barrel, 0), option.gain)
    return sum(best.values())
