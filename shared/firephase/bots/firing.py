"""What a unit can do in the fire phase, and what each choice is worth."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from firephase.bots.scenario_cache import cache_of
from firephase.bots.worth import Worth, condition, gain
from firephase.rules.battle import Battle
from firephase.rules.geometry import within
from firephase.rules.grid import Cell
from firephase.rules.healing import patients
from firephase.rules.orders import Attack, Heal
from firephase.rules.refusals import Refusal
from firephase.rules.ruleset import Trait
from firephase.rules.targeting import Plan, attacks_on, may_target, plan_attack, second_targets
from firephase.rules.units import Unit
from firephase.rules.weapons import ready_weapons

_AIMS = 8  # the cells tried for one grenade or flame
_AMMO_COST = 0.08  # a grenade thrown now is not there for a better chance later


class Option(NamedTuple):
    """An order for the fire phase, with what it is worth."""

    gain: float
    order: Attack | Heal
    plan: Plan | None = None


def options(battle: Battle, unit: Unit, worth: Worth) -> Iterator[Option]:
    """The unit's attacks and treatments that do more good than harm."""
    if unit.attack_spent or not unit.active:  # only a short cut
        return
    for plan in attacks_on(battle, unit, _in_sight(battle, unit, unit.at)):
        for attack in (plan, *second_targets(battle, plan)):
            if (option := option_of(attack, worth)).gain > 0:
                yield option
    for patient in patients(battle, unit):
        yield Option(treatment_gain(patient, worth), Heal(unit.id, patient.id))


def has_work_at(battle: Battle, unit: Unit, cell: Cell) -> bool:
    """False only if the unit would have no options on that cell."""
    return unit.has(Trait.MEDIC) or bool(_in_sight(battle, unit, cell))


def option_of(plan: Plan, worth: Worth) -> Option:
    """The attack, with what it is worth."""
    cost = _AMMO_COST if plan.weapon.ammo is not None else 0
    return Option(gain(plan, worth) - cost, plan.order, plan)


def treatment_gain(patient: Unit, worth: Worth) -> float:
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
                yield option_of(plan_attack(battle, Attack(unit.id, weapon.id, (cell,))), worth)
            except Refusal:
                continue


def best_options(unit: Unit, choices: Iterable[Option]) -> list[Option]:
    """A soldier takes one option in a turn, and a vehicle one for each weapon."""
    best: dict[str | None, Option] = {}
    for option in choices:
        slot = option.plan.weapon.id if option.plan and unit.is_vehicle else None
        if option.gain > (best[slot].gain if slot in best else 0):
            best[slot] = option
    return list(best.values())


def best_gain(unit: Unit, choices: Iterable[Option]) -> float:
    """What the unit's turn is worth, if it takes the best of these."""
    return sum(option.gain for option in best_options(unit, choices))


def _in_sight(battle: Battle, unit: Unit, cell: Cell) -> list[Unit]:
    """The targets that range and terrain leave it on that cell: the rules judge only these."""
    cache = cache_of(battle.scenario)
    board, longest = cache.board, cache.ranges[unit.type.id]
    in_range = board.disc(cell, longest)
    needs_no_line = board.disc(cell, cache.melee_ranges[unit.type.id])
    return [
        other
        for other in battle.units.values()
        if (other.side is not unit.side or not other.crewed)
        and (bit := board.bit(other.at) & in_range)
        and (bit & needs_no_line or bit & board.view(cell, other.shape).seen)
        and not (other.lost or other.inside)
        and may_target(battle, unit, other)
    ]
