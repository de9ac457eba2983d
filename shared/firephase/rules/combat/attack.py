"""An attack from its order to its last die."""

from functools import partial

from firephase.rules.combat.harm import harm
from firephase.rules.combat.rolls import Effect, run_steps
from firephase.rules.combat.targeting import Plan, plan_attack
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Attacked, Choice, ChoiceAsked, Question, Shot
from firephase.rules.model.orders import Attack
from firephase.rules.resolution import Procedure, Resolution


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
