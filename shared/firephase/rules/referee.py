"""The one door into the rules: a battle, an order and dice give events, or a refusal."""

from collections.abc import Callable, Iterable
from typing import assert_never

from msgspec import Struct

from firephase.rules.combat.harm import attack
from firephase.rules.combat.healing import end_broken_treatments, heal
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle, allows
from firephase.rules.model.events import Ended, Ending, Phase, Question
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.units import Side
from firephase.rules.movement import choices
from firephase.rules.movement.crews import bail_out
from firephase.rules.movement.moving import move, undo
from firephase.rules.resolution import Procedure, Resolution
from firephase.rules.setup.deployment import choose_army, deploy, seal_army
from firephase.rules.setup.muster import muster
from firephase.rules.setup.sectors import pick_sector, withdraw
from firephase.rules.turns import end_phase
from firephase.rules.victory import end_if_wiped_out, offer_draw

_AnyTime = o.Resign | o.OfferDraw | o.ClaimWin
_UnitOrder = o.Move | o.Attack | o.Heal | o.BailOut


class Judged(Struct, frozen=True):
    """An order that the rules allow, with its route or its targets already worked out."""

    battle: Battle
    carry_out: Callable[[Resolution], None]
    needs_dice: bool

    def resolve(self, dice: Iterable[int] = ()) -> Resolution:
        """Carries the order out. Raises `OutOfDice` if `dice` run out."""
        resolution = Resolution(self.battle, dice)
        self.carry_out(resolution)
        if not (resolution.battle.result or resolution.battle.preparing):
            if resolution.battle.choices:
                choices.settle_choices(resolution)
            end_broken_treatments(resolution)
            end_if_wiped_out(resolution)
        return resolution


def judge(battle: Battle, side: Side, order: o.Order) -> Judged:
    """Checks the order, with no dice and no change, and raises `Refusal` if it is illegal."""
    side = side if type(side) is Side else Side(side)  # a caller may give its name
    _require_timely(battle, side, order)
    action = _action(battle, side, order)
    drives_on = battle.choices and choices.may_drive_on(battle) and not isinstance(order, _AnyTime)
    return Judged(battle, action.carry_out, action.needs_dice or bool(drives_on))


def resolve(battle: Battle, side: Side, order: o.Order, dice: Iterable[int] = ()) -> Resolution:
    """Carries the order out, and returns its events and the battle after them.

    It raises `Refusal` before any die is used, or `OutOfDice` if `dice` run out.
    """
    return judge(battle, side, order).resolve(dice)


def needs_dice(battle: Battle, side: Side, order: o.Order) -> bool:
    """Tells whether the order would roll any die, and raises `Refusal` if it is illegal."""
    return judge(battle, side, order).needs_dice


def why_not(battle: Battle, side: Side, order: o.Order) -> Refusal | None:
    """Returns the refusal that the order would get, or None if it is legal."""
    try:
        judge(battle, side, order)
    except Refusal as refusal:
        return refusal
    return None


def fire_phase(battle: Battle, side: Side) -> Battle:
    """Returns the same position, with `side` to fire."""
    return battle.but(side=Side(side), phase=Phase.FIRE)


def _require_timely(battle: Battle, side: Side, order: o.Order) -> None:
    if battle.result:
        raise Refusal(Why.BATTLE_OVER)
    if isinstance(order, _AnyTime):
        return
    if choice := battle.choice:
        answers = isinstance(order, o.StepAside | o.Stay) or (
            isinstance(order, o.BailOut)
            and (choice.question, choice.unit) == (Question.BAIL_OUT, order.unit)
        )
        if side is not battle.to_act or not answers:
            raise Refusal(Why.CHOICE_PENDING, unit=choice.unit)
    elif not battle.waits_for(side) and not isinstance(order, o.BailOut):
        raise Refusal(Why.NOT_YOUR_TURN)
    if not allows(battle.phase, type(order)):
        raise Refusal(Why.WRONG_PHASE, phase=battle.phase.value)
    if isinstance(order, _UnitOrder) and battle.unit(order.unit).side is not side:
        raise Refusal(Why.NOT_YOUR_UNIT)


def _action(battle: Battle, side: Side, order: o.Order) -> Procedure:
    match order:
        case o.Move():
            return move(battle, order)
        case o.Undo():
            return undo(battle)
        case o.Attack():
            return attack(battle, order)
        case o.Heal():
            return heal(battle, order)
        case o.BailOut():
            return bail_out(battle, order)
        case o.Stay():
            return choices.stay(battle)
        case o.StepAside():
            return choices.step_aside(battle, order)
        case o.StandingOrder():
            return choices.standing_order(battle, side, order)
        case o.EndPhase():
            return Procedure(end_phase)
        case o.Resign():
            return Procedure.of(Ended(side.enemy, Ending.RESIGNED))
        case o.OfferDraw():
            return offer_draw(battle, side)
        case o.ClaimWin():
            return Procedure.of(Ended(side, Ending.ABANDONED))
        case o.SealArmy():
            return seal_army(battle, side, order)
        case o.ChooseArmy():
            return choose_army(battle, side, order)
        case o.Deploy():
            return deploy(battle, side, order)
        case o.PickSector():
            return pick_sector(battle, side, order)
        case o.Muster():
            return muster(battle, side, order)
        case o.Withdraw():
            return withdraw(battle, side)
        case _:
            assert_never(order)
