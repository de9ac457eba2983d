"""What a unit can do in the fire phase, and what each choice is worth."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from firephase.bots.worth import Worth, condition, gain
from firephase.rules.battle import Battle
from firephase.rules.geometry import within
from firephase.rules.healing import patients
from firephase.rules.orders import Attack, Heal
from firephase.rules.refusals import Refusal
from firephase.rules.targeting import Plan, legal_attacks, plan_attack, second_targets
from firephase.rules.units import Unit
from firephase.rules.weapons import ready_weapons

_AIMS = 8  # the cells tried for one grenade or flame
_ROUND = 0.08  # a grenade thrown now is not there for a better chance later


class Option(NamedTuple):
    gain: float
    order: Attack | Heal
    plan: Plan | None = None


def options(battle: Battle, unit: Unit, worth: Worth) -> Iterator[Option]:
    """Those that do more good than harm."""
    if not unit.active or unit.attack_spent:  # only a short cut
        return
    for plan in legal_attacks(battle, unit):
        for attack in (plan, *second_targets(battle, plan)):
            if (option := weigh(attack, worth)).gain > 0:
                yield option
    for patient in patients(battle, unit):
        yield Option(cure(patient, worth), Heal(unit.id, patient.id))


def weigh(plan: Plan, worth: Worth) -> Option:
    return Option(gain(plan, worth) - _ROUND * (plan.weapon.ammo is not None), plan.order, plan)


def cure(patient: Unit, worth: Worth) -> float:
    """A treatment can be broken off, so it counts for less than the wound."""
    mended = patient.but(damage=patient.damage - 1)
    return 0.7 * worth[patient.id] * (condition(mended) - condition(patient))


def splashes(battle: Battle, unit: Unit, worth: Worth) -> Iterator[Option]:
    """Grenades and flame aimed beside an enemy: between two, or round a corner."""
    for weapon in ready_weapons(battle, unit):
        if not weapon.covers_area:
            continue
        reach = weapon.range + (weapon.blast or 0)
        near = [
            e for e in battle.force(unit.side.enemy) if e.standing and within(unit.at, e.at, reach)
        ]
        aims = Counter(cell for enemy in near for cell in battle.map.neighbours(enemy.at))
        in_range = [cell for cell, _ in aims.most_common() if within(unit.at, cell, weapon.range)]
        for cell in in_range[:_AIMS]:
            try:
                yield weigh(plan_attack(battle, Attack(unit.id, weapon.id, (cell,))), worth)
            except Refusal:
                continue


def best_options(unit: Unit, choices: Iterable[Option]) -> list[Option]:
    """A soldier takes one option in a turn, and a vehicle one for each weapon."""
    best: dict[str | None, Option] = {}
    for option in choices:
        barrel = option.plan.weapon.id if option.plan and unit.is_vehicle else None
        if option.gain > (best[barrel].gain if barrel in best else 0):
            best[barrel] = option
    return list(best.values())


def best_gain(unit: Unit, choices: Iterable[Option]) -> float:
    return sum(option.gain for option in best_options(unit, choices))
