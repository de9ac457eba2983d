"""How many hints a player asked for in a battle."""

from contextlib import suppress

from firephase.protocol.entries import Ordered
from firephase.protocol.log import Log
from firephase_client.user.home import home


def hints_taken(log: Log) -> int:
    """Counts the hints in the log, and any that format 2 counted in this user's folder."""
    hints = sum(entry.body.hints for entry in log.entries if isinstance(entry.body, Ordered))
    with suppress(OSError, ValueError):
        hints += int((home() / "hints" / log.entries[0].hash).read_bytes())
    return hints
