"""How far a war has come, and how much of it a player has seen."""

from collections.abc import Collection, Sequence
from random import Random

from firephase.protocol.entries import Entry, Ordered
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import SectorDecided
from firephase.rules.model.units import Side


def battle_number(battle: Battle) -> int:
    """Numbers a war's battle from 1, and gives 0 for any other. A war ends in its last."""
    if not (war := battle.war):
        return 0
    return max(1, len(war.fought)) if battle.result and not war.sector else war.number


def debriefs_owed(entries: Sequence[Entry], sides: Collection[Side]) -> int:
    """Counts the battles that have ended since these sides last gave an order of their own.

    The log alone says so, and so it holds at any terminal that the player comes back to.
    """
    owed = 0
    for entry in reversed(entries if sides else ()):
        owed += any(isinstance(event, SectorDecided) for event in entry.events)
        if isinstance(body := entry.body, Ordered) and body.side in sides and not body.by_clock:
            break
    return owed


def proposing(entries: Sequence[Entry], battle: Battle, side: Side) -> Random:
    """Returns the same chance each time, so that a player who comes back finds the same offer."""
    return Random(f"{entries[0].hash} {battle_number(battle)} {side} {battle.phase}")
