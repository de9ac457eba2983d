"""S1, V2 and V3: what a result does to a soldier or a vehicle, and an attack that deals it."""

from functools import partial

from firephase.rules.combat.rolls import Effect, run_steps
from firephase.rules.combat.targeting import Plan, plan_attack
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Attacked, Choice, ChoiceAsked, Harmed, Question, Shot
from firephase.rules.model.orders import Attack
from firephase.rules.model.ruleset import UnitType
from firephase.rules.model.units import Unit
from firephase.rules.resolution import Procedure, Resolution

_DAMAGE = {Effect.SINGLE: 1, Effect.DOUBLE: 2, Effect.CREW: 1}


Condition = tuple[int, bool]
"""A unit's wounds or damage, and whether it has a crew."""


def condition_after(kind: UnitType, condition: Condition, effect: Effect) -> Condition:
    """Returns the condition in which the effect leaves a unit of this type."""
    (damage, crewed), hits = condition, kind.hits
    damage = hits if effect is Effect.KILL else min(hits, damage + _DAMAGE.get(effect, 0))
    crew_dies = kind.is_vehicle and (effect is Effect.CREW or damage == hits)
    return damage, crewed and not crew_dies


def harmed(unit: Unit, effect: Effect) -> Unit:
    """Returns the unit as the effect would leave it."""
    damage, crewed = condition_after(unit.type, (unit.damage, unit.crewed), effect)
    return unit.but(damage=damage, crewed=crewed)


def harm(resolution: Resolution, unit: Unit, effect: Effect) -> None:
    """Applies the effect. A wreck or a crew result kills everyone inside too."""
    after = harmed(unit, effect)
    if after.damage == unit.damage:
        return
    resolution.emit(Harmed(unit.id, after.damage, after.state, unit.crewed and not after.crewed))
    if effect is Effect.CREW or after.lost:
        for rider in resolution.battle.aboard(unit):
            harm(resolution, rider, Effect.KILL)


def attack(battle: Battle, order: Attack) -> Procedure:
    """Judges the order. It needs dice, unless it is a grenade or flame that covers nobody."""
    plan = plan_attack(battle, order)
    return Procedure(partial(shoot, plan), needs_dice=bool(plan.shots))


def shoot(plan: Plan, resolution: Resolution, *, overwatch: bool = False) -> None:
    """Rolls each shot. Overwatch asks no crew to bail out: in its move phase it can, unasked."""
    targets = tuple(shot.target.id for shot in plan.shots)
    resolution.emit(Attacked(plan.attacker.id, plan.weapon.id, plan.aim, targets, overwatch))
    for shot in plan.shots:
        effect, rolls = run_steps(shot.tables, resolution.roll)
        resolution.emit(Shot(shot.target.id, shot.accuracy, tuple(rolls), shot.face))
        harm(resolution, shot.target, effect)
        target = resolution.battle.units[shot.target.id]
        damaged = target.is_vehicle and target.active and target.damage > shot.target.damage
        if effect is Effect.DODGED:
            resolution.emit(ChoiceAsked(Choice(Question.DODGE, target.id)))
        elif damaged and not overwatch:
            resolution.emit(ChoiceAsked(Choice(Question.BAIL_OUT, target.id)))
