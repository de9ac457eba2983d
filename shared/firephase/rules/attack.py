"""An attack from its order to its last die."""

from firephase.rules.events import Attacked, Choice, ChoiceAsked, Question, Shot
from firephase.rules.harm import harm
from firephase.rules.orders import Attack
from firephase.rules.resolution import Resolution
from firephase.rules.steps import Effect, run_steps
from firephase.rules.targeting import plan_attack


def attack(resolution: Resolution, order: Attack) -> None:
    plan = plan_attack(resolution.battle, order)
    targets = tuple(shot.target.id for shot in plan.shots)
    resolution.emit(Attacked(order.unit, order.weapon, plan.aim, targets))
    for shot in plan.shots:
        effect, rolls = run_steps(shot.tables, resolution.roll)
        resolution.emit(Shot(shot.target.id, shot.accuracy, tuple(rolls), shot.face))
        harm(resolution, shot.target, effect)
        target = resolution.battle.units[shot.target.id]
        if effect is Effect.DODGED:
            resolution.emit(ChoiceAsked(Choice(Question.DODGE, target.id)))
        elif target.is_vehicle and target.active and target.damage > shot.target.damage:
            resolution.emit(ChoiceAsked(Choice(Question.BAIL_OUT, target.id)))
