"""A log as the decisions that were taken in it, each with the battle before and after."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from firephase.protocol.entries import Ordered, Played, Rolled
from firephase.protocol.log import Log, dice_of
from firephase.rules.fold import fold
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import Attack, BailOut, EndPhase, Heal, Move, Order, Undo
from firephase.rules.model.units import Side

_OF_A_TURN = Move | Attack | Heal | BailOut | EndPhase


class Decision(NamedTuple):
    """An order in the entry numbered `entry`, whose events are in the one numbered `done`."""

    entry: int
    done: int
    side: Side
    order: Order
    before: Battle
    after: Battle
    dice: tuple[int, ...]

    @property
    def played(self) -> Played:
        """Gives the order as a prelude holds it."""
        before = self.before
        return Played(self.side, self.order, self.dice, before.revision, before.by_correspondence)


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


def by_phase(taken: Iterable[Decision]) -> list[list[Decision]]:
    """Groups the decisions by the phase that they were taken in."""
    phases = groupby(taken, lambda d: (d.before.turn, d.before.side, d.before.phase))
    return [list(phase) for _, phase in phases]


def prelude_to(log: Log, entry: int) -> tuple[Played, ...]:
    """Returns the orders that lead to the position after this entry, short of a final one."""
    played = (d.played for d in decisions(log) if d.done <= entry and not d.after.result)
    return (*log.opened.prelude, *played)


def kept_orders(phase: Iterable[Decision]) -> list[Decision]:
    """Lists the orders of the side on turn, without the moves that it took back."""
    kept: list[Decision] = []
    for decision in phase:
        if isinstance(decision.order, Undo):
            # A battle that is played on may begin with a move that can be taken back.
            del kept[-1:]
        elif decision.side is decision.before.side and isinstance(decision.order, _OF_A_TURN):
            kept.append(decision)
    return kept
