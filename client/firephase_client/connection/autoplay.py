"""A bot in a seat, giving its orders through the same session as a person does."""

import asyncio
import logging
from functools import partial

from firephase.bots.base import Bot, next_order
from firephase.locales import _
from firephase.protocol.problems import Problem
from firephase.protocol.shares import Party
from firephase.rules.legal import default_order
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import ChooseArmy, Order
from firephase.rules.model.refusals import Why
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Allowance, Army
from firephase.rules.setup.proposals import default_preparation
from firephase.words.armies import fault_words
from firephase_client.connection.session import Session
from firephase_client.threads import in_daemon_thread

logger = logging.getLogger(__name__)

_AFTER_REFUSAL = 0.2


async def autoplay(
    session: Session, bot: Bot, pace: float = 0, army: Army | None = None, *, one_turn: bool = False
) -> None:
    """Plays until the result, or for `one_turn`. The session must be followed meanwhile."""

    def done() -> bool:
        return bool(session.log.battle.result) or (one_turn and _waits_for_another(session))

    assert session.side
    while True:
        await session.until(lambda: session.must_act or done())
        battle, seen = session.log.battle, session.log.last
        if done():
            return
        enemy = session.log.seats.get(session.side.enemy)
        bot.against_person = bool(enemy and not enemy.bot)
        thinking = in_daemon_thread(partial(next_order, bot, battle, session.side, army))
        pausing = asyncio.sleep(0 if battle.preparing else pace)
        order, _paced = await asyncio.gather(thinking, pausing)
        refused = await session.order(order, seen)
        if refused and refused.code == Why.ILLEGAL_ARMY and isinstance(order, ChooseArmy):
            _tell_faults(Allowance.of(battle.scenario, session.side), order.units)
        if refused and refused.code in (*Why, Problem.TOO_MANY_UNDOS, Problem.TOO_MANY_ORDERS):
            refused = await session.order(_moving_on(battle, session.side), seen)
        if refused:
            await asyncio.sleep(_AFTER_REFUSAL)


def _tell_faults(allowance: Allowance, army: Army) -> None:
    faults = " ".join(fault_words(fault, allowance) for fault in allowance.faults(army))
    words = _("The bot's army is not allowed, so it takes a random one. {faults}")
    logger.warning("%s", words.format(faults=faults))


def _waits_for_another(session: Session) -> bool:
    """Dice that await the opponent's share are waited for, as long as he is there to give it."""
    log, presence, side = session.log, session.presence, session.side
    assert side
    if not log.waiting:
        return side not in log.awaited
    away = side.enemy not in presence.present or side.enemy in presence.gone
    return Party(side.enemy) in log.parties and side in presence.present and away


def _moving_on(battle: Battle, side: Side) -> Order:
    return default_preparation(battle, side) if battle.preparing else default_order(battle)
