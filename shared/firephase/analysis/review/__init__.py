"""Looking back on a battle: what was luck and what was play, and when a player may be told."""

from firephase.bots import LEVELS
from firephase.protocol.log import Log
from firephase.rules.model.units import Side


def bot_levels(log: Log) -> dict[Side, str]:
    """Returns the level of each side that a built-in bot plays."""
    levels = {f"{level} bot": level for level in LEVELS}
    # Before revision 3 no seat said that it was a bot's, and a person can take any name.
    by_name = log.battle.revision < 3 and (log.battle.result or log.opened.battle[:5] == "solo-")
    seats = (seat for seat in log.seats.values() if seat.bot or by_name)
    return {seat.side: levels[seat.name] for seat in seats if seat.name in levels}


def may_review(log: Log) -> bool:
    """Tells whether the review is open. While two people play, it would be advice to one."""
    return log.begun and bool(log.battle.result or bot_levels(log))
