"""Luck: the damage that a side's attacks did to its enemy, against what the odds promised."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from firephase.rules.battle import Battle
from firephase.rules.events import Attacked, Event, Shot
from firephase.rules.fold import fold
from firephase.rules.odds import expected_damage
from firephase.rules.targeting import PlannedShot, plan_shot
from firephase.rules.units import Side


class Luck(NamedTuple):
    """The damage that one shot dealt, and what it could expect to."""

    turn: int
    side: Side
    dealt: int
    expected: Fraction


def shots_as_planned(before: Battle, events: Iterable[Event]) -> Iterator[PlannedShot]:
    """Each shot of one order, as it stood before any die."""
    for event in events:
        if isinstance(event, Attacked):
            attacker, weapon = before.units[event.unit], before.rules.weapons[event.weapon]
        elif isinstance(event, Shot):
            yield plan_shot(before, attacker, weapon, before.units[event.target], event.face)


def luck(battle: Battle, orders: Iterable[tuple[Event, ...]]) -> Iterator[Luck]:
    """One for each shot at an enemy, from a battle's start and the events of each order."""
    for events in orders:
        after = fold(battle, events)
        for shot in shots_as_planned(battle, events):
            if shot.target.side is not battle.side:
                dealt = after.units[shot.target.id].damage - shot.target.damage
                yield Luck(battle.turn, battle.side, dealt, expected_damage(shot))
        battle = after
