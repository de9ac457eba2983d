"""What a unit can do in the fire phase, and what each choice is worth."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import inf
from operator import itemgetter
from typing import NamedTuple

from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.squads import nearest
from firephase.analysis.estimates.worth import PRICES, Prices, Worth, condition, gain
from firephase.rules.combat.healing import patients
from firephase.rules.combat.targeting import (
    Plan,
    attacks_on,
    may_target,
    plan_attack,
    second_targets,
)
from firephase.rules.combat.weapons import has_attack_left
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance, within
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Attack, Heal
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.ruleset import Kind, Trait
from firephase.rules.model.shapes import Shape
from firephase.rules.model.units import Unit
from firephase.rules.space.faces import faces_seen

_AIMS = 8  # the cells tried for one grenade or flame
_TARGETS = 16  # the nearest that one unit chooses between
_DIAMOND, _SQUARE = Shape


class Option(NamedTuple):
    """An order for the fire phase, with what it is worth."""

    gain: float
    order: Attack | Heal
    plan: Plan | None = None


def options(battle: Battle, unit: Unit, worth: Worth, prices: Prices = PRICES) -> Iterator[Option]:
    """The unit's attacks and treatments that do more good than harm."""
    if not has_attack_left(unit):
        return
    for plan in attacks_on(battle, unit, _in_sight(battle, unit, unit.at)):
        for attack in (plan, *second_targets(battle, plan)):
            if (option := option_of(attack, worth, prices)).gain > 0:
                yield option
    for patient in patients(battle, unit):
        yield Option(treatment_gain(patient, worth, prices), Heal(unit.id, patient.id))


def has_work_at(battle: Battle, unit: Unit, cell: Cell) -> bool:
    """False only if the unit would have no options on that cell."""
    return unit.has(Trait.MEDIC) or bool(_in_sight(battle, unit, cell))


def option_of(plan: Plan, worth: Worth, prices: Prices = PRICES) -> Option:
    """The attack, with what it is worth."""
    cost = prices.ammunition if plan.weapon.ammo is not None else 0
    return Option(gain(plan, worth) - cost, plan.order, plan)


def treatment_gain(patient: Unit, worth: Worth, prices: Prices) -> float:
    """A treatment can be broken off, so it counts for less than the wound."""
    mended = patient.but(damage=patient.damage - 1)
    return prices.treatment * worth[patient.id] * (condition(mended) - condition(patient))


def splashes(battle: Battle, unit: Unit, worth: Worth, prices: Prices = PRICES) -> Iterator[Option]:
    """Grenades and flame aimed beside an enemy: between two, or round a corner."""
    for weapon in map(battle.rules.weapons.__getitem__, unit.type.weapons):
        if not weapon.covers_area or unit.attack_spent or unit.ammo.get(weapon.id) == 0:
            continue
        reach = weapon.range + (weapon.blast or 0)
        near = [
            e for e in battle.force(unit.side.enemy) if e.standing and within(unit.at, e.at, reach)
        ]
        aims = Counter(cell for enemy in near for cell in battle.map.neighbours(enemy.at))
        in_range = [cell for cell, _ in aims.most_common() if within(unit.at, cell, weapon.range)]
        for cell in in_range[:_AIMS]:
            try:
                yield option_of(
                    plan_attack(battle, Attack(unit.id, weapon.id, (cell,))), worth, prices
                )
            except Refusal:
                continue


def best_options(
    battle: Battle, unit: Unit, worth: Worth, prices: Prices = PRICES, enough: float = inf
) -> list[Option]:
    """The best of `options`: a soldier takes one in a turn, and a vehicle one for each weapon.

    The rules are asked about an attack only if its estimate beats the best so far, and about
    none once the options gain `enough` together.
    """
    if unit.attack_spent or not has_attack_left(unit):
        return []
    best: dict[str | None, Option] = {}
    unready = set()
    for patient in patients(battle, unit):
        _keep(best, None, Option(treatment_gain(patient, worth, prices), Heal(unit.id, patient.id)))
    for hope, weapon, target in _hopes(battle, unit, worth):
        slot = weapon if unit.type.is_vehicle else None
        if weapon in unready or (slot in best and best[slot].gain >= hope):
            continue
        for face in faces_seen(battle, target, unit):
            try:
                plan = plan_attack(battle, Attack(unit.id, weapon, (target.id,), face))
            except Refusal as refusal:
                if refusal.why is Why.LOCKED_IN_MELEE:  # whoever the target is
                    unready.add(weapon)
                break
            for attack in (plan, *second_targets(battle, plan)):
                _keep(best, slot, option_of(attack, worth, prices))
            if sum([option.gain for option in best.values()]) >= enough:
                return list(best.values())
    return list(best.values())


def best_of(unit: Unit, choices: Iterable[Option]) -> list[Option]:
    """The same, of these options."""
    best: dict[str | None, Option] = {}
    for option in choices:
        _keep(best, option.plan.weapon.id if option.plan and unit.is_vehicle else None, option)
    return list(best.values())


def _keep(best: dict[str | None, Option], slot: str | None, option: Option) -> None:
    if option.gain > (best[slot].gain if slot in best else 0):
        best[slot] = option


def _hopes(battle: Battle, unit: Unit, worth: Worth) -> list[tuple[float, str, Unit]]:
    """For each weapon and target, no less than the attack would gain. The greatest come first."""
    if not (targets := _in_sight(battle, unit, unit.at)):
        return []
    slots_against = cache_of(battle.scenario).slots_of(battle, unit)
    alone: dict[str, dict[str, float]] = defaultdict(dict)
    for target in targets:
        apart, stake = distance(unit.at, target.at), worth[target.id]
        if target.side is unit.side:
            stake *= -PRICES.friendly_fire
        for slot in slots_against(target):
            for loss, _, radius, _, _, weapon in slot:  # the hardest comes first
                if weapon and radius >= apart and weapon not in unit.fired:
                    alone[weapon].setdefault(target.id, loss * stake)
    hopes = []
    for weapon, gains in alone.items():
        kind, extra = battle.rules.weapons[weapon], 0.0
        if kind.covers_area:
            extra = inf
        elif kind.kind is Kind.MACHINE_GUN:
            extra = max(gains.values())
        hopes += [(gain + extra, weapon, battle.units[at]) for at, gain in gains.items()]
    return sorted(hopes, key=itemgetter(0), reverse=True)


def _in_sight(battle: Battle, unit: Unit, cell: Cell) -> list[Unit]:
    """The targets that range and terrain leave it on that cell: the rules judge only these."""
    cache = cache_of(battle.scenario)
    board, longest, side = cache.board, cache.ranges[unit.type.id], unit.side
    at_hand = board.disc(cell, cache.melee_ranges[unit.type.id])
    soldiers = at_hand | board.view(cell, _DIAMOND)[longest]
    vehicles = at_hand | board.view(cell, _SQUARE)[longest]
    beyond_the_board = longest > board.horizon
    targets = [
        other
        for at, other in battle.occupants.items()
        if (other.side is not side or not other.crewed)
        and (
            board.bit(at) & (vehicles if other.type.is_vehicle else soldiers)
            or (beyond_the_board and distance(cell, at) > board.horizon)
        )
        and not other.lost
        and may_target(battle, unit, other)
    ]
    return nearest(targets, cell, _TARGETS)
