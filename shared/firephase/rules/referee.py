"""The one door into the rules: a battle, an order and dice give events, or a refusal."""

from collections.abc import Iterable
from typing import assert_never

from firephase.rules import orders as o
from firephase.rules.attack import attack
from firephase.rules.battle import Battle
from firephase.rules.choices import skip_empty_choices, stay, step_aside
from firephase.rules.crews import bail_out
from firephase.rules.events import Ended, Ending, Phase, Question
from firephase.rules.healing import end_broken_treatments, heal
from firephase.rules.moving import move, undo
from firephase.rules.refusals import Refusal, Why
from firephase.rules.resolution import OutOfDice, Resolution
from firephase.rules.turns import end_phase
from firephase.rules.units import Side
from firephase.rules.victory import end_if_wiped_out, offer_draw

_UnitOrder = o.Move | o.Attack | o.Heal | o.BailOut
_PHASES = {o.Move: Phase.MOVE, o.Undo: Phase.MOVE, o.Attack: Phase.FIRE, o.Heal: Phase.FIRE}


def resolve(battle: Battle, side: Side, order: o.Order, dice: Iterable[int] = ()) -> Resolution:
    """Raises `Refusal` before any die is used, or `OutOfDice` if `dice` run out."""
    side = Side(side)  # a caller may give its name
    _require_timely(battle, side, order)
    resolution = Resolution(battle, dice)
    _carry_out(resolution, side, order)
    if not resolution.battle.result:
        skip_empty_choices(resolution)
        end_broken_treatments(resolution)
        end_if_wiped_out(resolution)
    return resolution


def why_not(battle: Battle, side: Side, order: o.Order) -> Refusal | None:
    """The refusal that the order would get, if any."""
    try:
        resolve(battle, side, order)
    except Refusal as refusal:
        return refusal
    except OutOfDice:
        pass
    return None


def fire_phase(battle: Battle, side: Side) -> Battle:
    """The same position, with `side` to fire."""
    return battle.but(side=Side(side), phase=Phase.FIRE)


def _require_timely(battle: Battle, side: Side, order: o.Order) -> None:
    if battle.result:
        raise Refusal(Why.BATTLE_OVER)
    if isinstance(order, o.Resign | o.OfferDraw | o.ClaimWin):
        return
    if choice := battle.choice:
        answers = isinstance(order, o.StepAside | o.Stay) or (
            isinstance(order, o.BailOut)
            and (choice.question, choice.unit) == (Question.BAIL_OUT, order.unit)
        )
        if side is not battle.to_act or not answers:
            raise Refusal(Why.CHOICE_PENDING, unit=choice.unit)
    elif side is not battle.side and not isinstance(order, o.BailOut):
        raise Refusal(Why.NOT_YOUR_TURN)
    if _PHASES.get(type(order), battle.phase) is not battle.phase:
        raise Refusal(Why.WRONG_PHASE, phase=battle.phase.value)
    if isinstance(order, _UnitOrder) and battle.unit(order.unit).side is not side:
        raise Refusal(Why.NOT_YOUR_UNIT)


def _carry_out(resolution: Resolution, side: Side, order: o.Order) -> None:
    match order:
        case o.Move():
            move(resolution, order)
        case o.Undo():
            undo(resolution)
        case o.Attack():
            attack(resolution, order)
        case o.Heal():
            heal(resolution, order)
        case o.BailOut():
            bail_out(resolution, order)
        case o.Stay():
            stay(resolution)
        case o.StepAside():
            step_aside(resolution, order)
        case o.EndPhase():
            end_phase(resolution)
        case o.Resign():
            resolution.emit(Ended(side.enemy, Ending.RESIGNED))
        case o.OfferDraw():
            offer_draw(resolution, side)
        case o.ClaimWin():
            resolution.emit(Ended(side, Ending.ABANDONED))
        case _:
            assert_never(order)
