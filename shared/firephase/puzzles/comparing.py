"""A player's plan against the best one: where it falls short."""

from fractions import Fraction
from typing import NamedTuple

from firephase.analysis.estimates.worth import expected_loss
from firephase.puzzles.ideas import line_of_fire, shot_at
from firephase.rules.combat.targeting import Plan, PlannedShot
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import Attack
from firephase.rules.model.refusals import Refusal
from firephase.rules.referee import why_not


class Attempt(NamedTuple):
    """A plan: the fire phase that its moves lead to, its first attack, and its chance."""

    firing: Battle
    first: Plan | None
    chance: Fraction


class Blow(NamedTuple):
    """An attack, and its shot at the target."""

    plan: Plan
    shot: PlannedShot


def shortfall(
    yours: Attempt, best: Attempt, target: str
) -> tuple[Blow, Blow | Refusal | None] | None:
    """Finds the attack of the best plan that yours misses most, and what yours has in its place.

    That is a weaker attack, or why the same one is refused, or nothing.
    """
    own, better = _blows(yours, target), _blows(best, target)
    lost = {
        slot: expected_loss(blow.shot) - (expected_loss(own[slot].shot) if slot in own else 0)
        for slot, blow in better.items()
    }
    if not lost or lost[slot := max(lost, key=lost.__getitem__)] <= 0:
        return None
    plan, shot = blow = better[slot]
    if (slot in own and own[slot].plan.weapon == plan.weapon) or shot is not plan.aimed_shot:
        return blow, own.get(slot)
    direct = Attack(plan.attacker.id, plan.weapon.id, (target,))
    return blow, why_not(yours.firing, yours.firing.side, direct) or own.get(slot)


def _blows(attempt: Attempt, target: str) -> dict[tuple[str, str], Blow]:
    """Gives the plan's attack on the target by each soldier, and by each vehicle's weapon."""
    firing, first, _chance = attempt
    return {
        (plan.attacker.id, plan.weapon.id * plan.attacker.is_vehicle): Blow(plan, shot)
        for plan in (line_of_fire(firing, target, first.order) if first else ())
        if (shot := shot_at(plan, target))
    }
