"""The shots of a past order as they were planned, so that their odds can be shown."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from firephase.rules.combat.targeting import PlannedShot, plan_shot
from firephase.rules.fold import fold
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Attacked, Event, Shot


def shots_as_planned(before: Battle, events: Iterable[Event]) -> Iterator[PlannedShot]:
    """Yields each shot of one order, as it stood before the first die of its attack."""
    for battle, attack, following in _attacks(before, events):
        yield from _shots(battle, attack, following)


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
