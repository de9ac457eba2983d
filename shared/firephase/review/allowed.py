"""When a player may be given advice. It imports no bot, so a screen can ask at any time."""

from firephase.bots import LEVELS
from firephase.protocol.log import Log
from firephase.rules.units import Side


def bot_sides(log: Log) -> list[Side]:
    """The sides whose players go by a built-in bot's name."""
    names = [f"{level} bot" for level in LEVELS]
    return [side for side, seat in log.seats.items() if seat.name in names]


def may_review(log: Log) -> bool:
    """Never during a battle between people, where it would be advice to one of them."""
    return log.begun and bool(log.battle.result or bot_sides(log))
