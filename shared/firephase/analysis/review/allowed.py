"""When a player may be given advice. It imports no bot, so a screen can ask at any time."""

from firephase.bots import LEVELS
from firephase.protocol.log import Log
from firephase.rules.model.units import Side


def bot_levels(log: Log) -> dict[Side, str]:
    """For the sides whose players go by a built-in bot's name."""
    levels = {f"{level} bot": level for level in LEVELS}
    return {side: levels[seat.name] for side, seat in log.seats.items() if seat.name in levels}


def may_review(log: Log) -> bool:
    """Never during a battle between people, where it would be advice to one of them."""
    return log.begun and bool(log.battle.result or bot_levels(log))
