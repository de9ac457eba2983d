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


def owes_a_debrief(entries: Sequence[Entry], sides: Collection[Side]) -> bool:
    """Tells whether a battle has ended since these sides last gave an order of their own.

    The log alone says so, and so it holds at any terminal that the player comes back to.
    """
    for entry in reversed(entries):
        if any(isinstance(event, SectorDecided) for event in entry.events):
            return bool(sides)
        if isinstance(body := entry.body, Ordered) and body.side in sides and not body.by_clock:
            return False
    return False


def proposing(entries: Sequence[Entry], battle: Battle, side: Side) -> Random:
    """Returns the same chance each time, so that a player who comes back finds the same offer."""
    return Random(f"{entries[0].hash} {battle_number(battle)} {side} {battle.phase}")
