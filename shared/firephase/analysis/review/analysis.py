"""The review of one battle. The graph comes first, and the rest a decision at a time."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from firephase.analysis.review.alternatives import Adviser
from firephase.analysis.review.decisions import Decision, decisions
from firephase.analysis.review.outcomes import expected_chance, steels_luck
from firephase.analysis.win_chance.model import win_chance
from firephase.protocol.log import Log
from firephase.rules.model import orders as o
from firephase.rules.model.units import Side

LEAST_COST = 0.03  # of a mistake: any less is within the win chance's own error
MOST_MISTAKES = 3  # for each side

BEGUN = 3  # the entry that fills the second seat


class Mistake(NamedTuple):
    """A decision that cost its side so much win chance, against the `better` order."""

    decision: Decision
    cost: float
    better: o.Order


class Analysis:
    """A battle's review. It begins with the chance at each phase, and `steps` does the rest."""

    def __init__(self, log: Log) -> None:
        self.decisions = list(decisions(log))
        self.chances = {BEGUN: win_chance(log.start, Side.STEEL)}  # Steel's, after each entry
        for decision in self.decisions:
            if decision.after.phase is not decision.before.phase or decision is self.decisions[-1]:
                self.chances[decision.done] = win_chance(decision.after, Side.STEEL)
        self.looked_at = 0  # of the decisions
        self._steels_luck = 0.0
        self._mistakes: list[Mistake] = []
        self._adviser = Adviser()

    @property
    def complete(self) -> bool:
        return self.looked_at == len(self.decisions)

    @property
    def graph(self) -> list[tuple[int, float]]:
        """Lists Steel's chance after each entry for which it is known, in order."""
        return sorted(self.chances.items())

    def luck(self, side: Side) -> float:
        """Returns what the side's chance gained from the dice, beyond each roll's mean."""
        return _for(side, self._steels_luck)

    def play(self, side: Side) -> float:
        """Returns the rest of the change in its chance, which comes from both sides' decisions."""
        last = self.decisions[self.looked_at - 1].done if self.looked_at else BEGUN
        return _for(side, self.chances[last] - self.chances[BEGUN]) - self.luck(side)

    @property
    def mistakes(self) -> list[Mistake]:
        """Lists each side's costliest decisions, in the order in which they were made."""
        by_cost = sorted(self._mistakes, key=lambda mistake: -mistake.cost)
        worst = ([m for m in by_cost if m.decision.side is side][:MOST_MISTAKES] for side in Side)
        return sorted((m for own in worst for m in own), key=lambda m: m.decision.entry)

    def steps(self) -> Iterator[None]:
        """Looks at one more decision in each step. It can be stopped, and called again."""
        while not self.complete:
            self._look_at(self.decisions[self.looked_at], self.decisions[self.looked_at + 1 :])
            self.looked_at += 1
            yield

    def _look_at(self, decision: Decision, later: Sequence[Decision]) -> None:
        battle, side = decision.before, decision.side
        reached = self.chances[decision.done] = win_chance(decision.after, Side.STEEL)
        self._steels_luck += (luck := steels_luck(decision))
        expected = reached - luck
        if battle.preparing or _is_superseded(decision, later):
            return
        others = [
            Mistake(decision, _for(side, expected_chance(battle, side, other) - expected), other)
            for other in self._adviser.alternatives(decision)
        ]
        if others and (best := max(others, key=lambda other: other.cost)).cost >= LEAST_COST:
            self._mistakes.append(best)


def _for(side: Side, steels_gain: float) -> float:
    return steels_gain if side is Side.STEEL else -steels_gain


def _is_superseded(decision: Decision, later: Sequence[Decision]) -> bool:
    """Tells whether it is a move that was taken back, or was the first leg of a longer one."""
    if not isinstance(move := decision.order, o.Move):
        return False
    depth = len(decision.after.savepoints)
    phase = takewhile(lambda other: not isinstance(other.order, o.EndPhase), later)
    return any(
        (isinstance(other.order, o.Move) and other.order.unit == move.unit)
        or (isinstance(other.order, o.Undo) and len(other.after.savepoints) < depth)
        for other in phase
    )
