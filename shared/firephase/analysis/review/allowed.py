"""When a player may be given advice."""

from firephase.bots import LEVELS
from firephase.protocol.log import Log
from firephase.rules.model.units import Side


def bot_levels(log: Log) -> dict[Side, str]:
    """Returns the level of each side whose player goes by a built-in bot's name."""
    levels = {f"{level} bot": level for level in LEVELS}
    return {side: levels[seat.name] for side, seat in log.seats.items() if seat.name in levels}


def may_review(log: Log) -> bool:
    """Tells whether the review is open. While two people play, it would be advice to one."""
    return log.begun and bool(log.battle.result or bot_levels(log))
