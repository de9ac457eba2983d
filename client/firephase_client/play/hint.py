"""A hint, in a battle against a bot: what the strongest bot would do in the player's place."""

import asyncio

from firephase.analysis.review import bot_levels
from firephase.bots import LEVELS, make_bot
from firephase.locales import _
from firephase.rules.combat.targeting import plan_attack
from firephase.rules.legal import default_order
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Side
from firephase.words.review import order_words
from firephase_client.keys import Action
from firephase_client.play.controller import Controller
from firephase_client.play.cursor import Cursor
from firephase_client.play.intent import Aim
from firephase_client.play.selection import Job

_NOT_BY_ENTER = {
    o.EndPhase: Action.END_PHASE,
    o.Stay: Action.END_PHASE,
    o.Withdraw: Action.WITHDRAW,
}


def may_ask(controller: Controller) -> bool:
    """Tells whether a hint is on offer: on the player's own turn, and never against a person."""
    side, log, battle = controller.own_side, controller.session.log, controller.battle
    due = controller.cursor.acting and controller.ready and not controller.playing
    return bool(due and side and side.enemy in bot_levels(log) and not battle.preparing)


async def give_hint(controller: Controller) -> None:
    """Says the order, and sets the cursor so that Enter gives it, or else names its key."""
    battle, side = controller.battle, controller.own_side
    assert side
    order = await asyncio.to_thread(_best_order, battle, side)
    if controller.battle != battle:
        controller.notice = ""
        return
    controller.count_hint()
    controller.look(_show, controller.cursor, order)
    controller.notice = _("Hint: {order}.").format(order=order_words(battle, order))
    if action := _NOT_BY_ENTER.get(type(order)):
        key = controller.keymap.name(action) or "Esc"
        controller.notice += " " + _("Press {key}.").format(key=key)


def _best_order(battle: Battle, side: Side) -> o.Order:
    order = make_bot(LEVELS[-1], 0).choose(battle, side)
    return default_order(battle) if isinstance(order, o.Resign) else order


def _show(cursor: Cursor, order: o.Order) -> None:
    battle = cursor.battle
    if isinstance(order, o.Move | o.Attack | o.Heal | o.BailOut) and not battle.choice:
        cursor.select(battle.units[order.unit])
    match order:
        case o.Move(_unit, to, facing):
            cursor.aim(Job.WALK, to, Aim(facing=facing))
        case o.Attack(_unit, weapon, targets, face):
            cursor.aim(weapon, plan_attack(battle, order).aim, Aim(face))
            seconds = [plan.order.targets for plan in cursor.bursts]
            if targets in seconds:
                cursor.aim(weapon, cursor.cell, Aim(face, burst=seconds.index(targets) + 1))
        case o.Heal(_unit, patient):
            cursor.aim(Job.HEAL, battle.units[patient].at, Aim())
        case o.BailOut(_unit, to):
            cursor.aim(Job.BAIL_OUT, to, Aim())
        case o.StepAside(to):
            cursor.point(to)
