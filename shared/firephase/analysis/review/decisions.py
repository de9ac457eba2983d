"""A log as the decisions that were taken in it, each with the battle before and after."""

from collections.abc import Iterator
from typing import NamedTuple

from firephase.protocol.entries import Ordered, Rolled
from firephase.protocol.log import Log, dice_of
from firephase.protocol.prelude import Played
from firephase.rules.fold import fold
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import Order
from firephase.rules.model.units import Side


class Decision(NamedTuple):
    """An order in the entry numbered `entry`, whose events are in the one numbered `done`."""

    entry: int
    done: int
    side: Side
    order: Order
    before: Battle
    after: Battle
    dice: tuple[int, ...]


def decisions(log: Log) -> Iterator[Decision]:
    """Yields the log's decisions in order, but for one whose dice were never rolled."""
    battle, given = log.start, None
    for entry in log.entries:
        if isinstance(entry.body, Ordered):
            given = entry.n, entry.body
        if given and entry.events and isinstance(entry.body, Ordered | Rolled):
            (n, ordered), after = given, fold(battle, entry.events)
            dice = tuple(dice_of(entry.events))
            yield Decision(n, entry.n, ordered.side, ordered.order, battle, after, dice)
            battle = after


def prelude_to(log: Log, entry: int) -> tuple[Played, ...]:
    """Returns the orders that lead to the position after this entry, short of a final one."""
    played = (
        Played(d.side, d.order, d.dice, d.before.revision, d.before.by_correspondence)
        for d in decisions(log)
        if d.done <= entry and not d.after.result
    )
    return (*log.opened.prelude, *played)
