"""The review of one battle: the graph first, then a decision at a time, and last the verdict."""

from collections import Counter, deque
from collections.abc import Iterator
from heapq import nlargest
from itertools import cycle, islice, pairwise
from threading import Lock
from typing import Self

from firephase.analysis.review import bot_levels
from firephase.analysis.review.account import AccountPart, PhasePlay, account, steels_play
from firephase.analysis.review.decisions import Decision, by_phase, decisions
from firephase.analysis.review.mistakes import Mistake, mistakes_in
from firephase.analysis.review.outcomes import is_huge, steels_lucks
from firephase.analysis.review.valuation import matters
from firephase.analysis.win_chance.model import win_chance
from firephase.analysis.win_chance.points import SIGN
from firephase.protocol.entries import BEGUN
from firephase.protocol.log import Log
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Side

MOST_MISTAKES = 3  # for each side
_MOST_WORK = 12_000  # for a whole battle. A look at one unit takes as much as there are units.
_CROWD = 48  # units, beyond which the work is halved, as the graph and the luck take long too


class Analysis:
    """A battle's review. It begins with the chance at each phase, and `steps` does the rest."""

    def __init__(self, log: Log) -> None:
        self.log, self.decisions = log, list(decisions(log))
        self._phases = {phase[-1].entry: phase for phase in by_phase(self.decisions)}
        self.chances = {BEGUN: win_chance(log.start, Side.STEEL)}  # Steel's, after each entry
        for *_, last in self._phases.values():
            self.chances[last.done] = win_chance(last.after, Side.STEEL)
        self.looked_at = 0  # of the decisions
        self.found: list[Mistake] = []  # all the mistakes, however small
        self._lucks, self._steels_luck = steels_lucks(self.decisions), 0.0
        self._steels_play: list[PhasePlay] = []  # of the phases that were looked at
        self._booked = self.chances[BEGUN], 0.0  # Steel's chance and luck after the last of them
        self._looks = self._share_work()
        self._stepping = Lock()  # A screen that was left may still be taking its last step.

    @property
    def complete(self) -> bool:
        return self.looked_at == len(self.decisions)

    @property
    def graph(self) -> list[tuple[int, float]]:
        """Lists Steel's chance after each entry for which it is known, in order."""
        return sorted(self.chances.items())

    @property
    def pupil(self) -> Side:
        """Gives the side that it speaks to first: the person who played a bot, or the loser."""
        bots, result = bot_levels(self.log), self.log.battle.result
        if len(bots) == 1:
            return next(iter(bots)).enemy
        return result.winner.enemy if result and result.winner else self.log.start.scenario.first

    def span(self, side: Side) -> tuple[float, float]:
        """Returns the side's chance at the start, and after the last phase that was looked at."""
        first, last = self.chances[BEGUN], self._booked[0]
        return (first, last) if side is Side.STEEL else (1 - first, 1 - last)

    def luck(self, side: Side) -> float:
        """Returns what the side's chance gained from the dice, beyond each roll's mean."""
        return SIGN[side] * self._booked[1]

    def play(self, side: Side) -> float:
        """Returns the rest of the change in its chance, which comes from both sides' decisions."""
        return SIGN[side] * (self._booked[0] - self.chances[BEGUN]) - self.luck(side)

    def account(self, side: Side) -> list[AccountPart]:
        """Divides the side's play into a few parts, which add up to it."""
        return account(side, self._steels_play, self.found, self.costliest(side))

    @property
    def mistakes(self) -> list[Mistake]:
        """Lists each side's costliest decisions, in the order in which they were made."""
        listed = (mistake for side in Side for mistake in self.costliest(side))
        return sorted(listed, key=lambda mistake: mistake.decision.entry)

    def costliest(self, side: Side) -> list[Mistake]:
        """Lists the side's costliest decisions, the worst first."""
        own = (mistake for mistake in self.found if mistake.decision.side is side)
        return nlargest(MOST_MISTAKES, own, key=lambda mistake: mistake.cost)

    def phase_of(self, decision: Decision) -> list[Decision]:
        return next(phase for last, phase in self._phases.items() if last >= decision.entry)

    def turn_of(self, decision: Decision) -> Battle:
        """Returns the position in which the turn of this decision began."""
        turn = decision.before.turn, decision.before.side
        return next(d.before for d in self.decisions if (d.before.turn, d.before.side) == turn)

    def steps(self) -> Iterator[None]:
        """Looks at one more decision in each step. It can be stopped, and called again."""
        while not self.complete:
            with self._stepping:
                if not self.complete:
                    self._look_at(self.decisions[self.looked_at])
                    self.looked_at += 1
            yield

    def finished(self) -> Self:
        """Takes all the steps that are left."""
        deque(self.steps(), maxlen=0)
        return self

    def _look_at(self, decision: Decision) -> None:
        if not (is_huge(self.decisions) or decision.done in self.chances):
            self.chances[decision.done] = win_chance(decision.after, Side.STEEL)
        self._steels_luck += next(self._lucks)
        if phase := self._phases.get(decision.entry):
            looks = self._looks.get(decision.entry)
            found = list(mistakes_in(phase, looks)) if looks else []
            (began, luck), ended = self._booked, self.chances[decision.done]
            self._steels_play += steels_play(phase, ended - began - (self._steels_luck - luck))
            self.found += found
            self._booked = ended, self._steels_luck

    def _share_work(self) -> dict[int, int]:
        """Returns how many units to look at in each phase, by the phase's last entry.

        Where there is not enough for one in each, it goes to the phases in which the battle was
        open, and first to those that lost their side most.
        """
        units = len(self.log.battle.units)
        looks = _MOST_WORK // (max(1, units) * (2 if units > _CROWD else 1))
        if looks >= len(self._phases):
            return {last: looks // len(self._phases) for last in self._phases}
        gains = {}
        for (last, phase), ends in zip(self._phases.items(), pairwise(self.graph), strict=True):
            (_, before), (_, after) = ends
            if matters(*sorted((before, after))):
                gains[last] = SIGN[phase[0].before.side] * (after - before)
        return Counter(islice(cycle(sorted(gains, key=gains.__getitem__)), looks))
