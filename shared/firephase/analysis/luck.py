"""Luck: the damage that a side's attacks did to its enemy, against what the odds promised."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from firephase.rules.combat.odds import expected_damage
from firephase.rules.combat.targeting import PlannedShot, plan_shot
from firephase.rules.fold import fold
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Attacked, Event, Shot
from firephase.rules.model.units import Side


class Luck(NamedTuple):
    """The damage that one shot dealt, and what it could expect to."""

    turn: int
    side: Side
    dealt: int
    expected: Fraction


def shots_as_planned(before: Battle, events: Iterable[Event]) -> Iterator[PlannedShot]:
    """Yields each shot of one order, as it stood before the first die of its attack."""
    for battle, attack, following in _attacks(before, events):
        yield from _shots(battle, attack, following)


def luck(battle: Battle, orders: Iterable[tuple[Event, ...]]) -> Iterator[Luck]:
    """Yields the luck of each shot at an enemy, from a battle's start and its orders' events."""
    for events in orders:
        for before, attack, following in _attacks(battle, events):
            side, after = before.units[attack.unit].side, fold(before, following)
            for shot in _shots(before, attack, following):
                if shot.target.side is not side:
                    dealt = after.units[shot.target.id].damage - shot.target.damage
                    yield Luck(battle.turn, side, dealt, expected_damage(shot))
        battle = fold(battle, events)


def _attacks(
    battle: Battle, events: Iterable[Event]
) -> Iterator[tuple[Battle, Attacked, Sequence[Event]]]:
    """Yields each attack, with the battle before it and the events up to the next attack."""
    events = tuple(events)
    attacks = {n: event for n, event in enumerate(events) if isinstance(event, Attacked)}
    for start, end in pairwise((*attacks, len(events))):
        yield fold(battle, events[:start]), attacks[start], events[start + 1 : end]


def _shots(battle: Battle, attack: Attacked, events: Iterable[Event]) -> Iterator[PlannedShot]:
    attacker, weapon = battle.units[attack.unit], battle.rules.weapons[attack.weapon]
    for event in events:
        if isinstance(event, Shot):
            yield plan_shot(battle, attacker, weapon, battle.units[event.target], event.face)
