"""The review of one battle: the graph first, then a decision at a time, and last the verdict."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from itertools import cycle, islice, pairwise
from typing import NamedTuple

from firephase.analysis.review import bot_levels
from firephase.analysis.review.decisions import Decision, by_phase, decisions
from firephase.analysis.review.faults import MistakeKind
from firephase.analysis.review.mistakes import Mistake, mistakes_in
from firephase.analysis.review.outcomes import Luck
from firephase.analysis.review.valuation import DECIDED, matters
from firephase.analysis.win_chance.model import win_chance
from firephase.protocol.log import Log
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Ended, Ending
from firephase.rules.model.units import Side

CLEAR_COST = 0.02  # Any less is listed only for a side that lost by its play.
MOST_MISTAKES = 3  # for each side
_MOST_WORK = 12_000  # for a whole battle. A look at one unit takes as much as there are units.
_CROWD = 48  # units, beyond which the work is halved, as the graph and the luck take long too

BEGUN = 3  # the entry that fills the second seat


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
        self._luck, self._steels_luck = Luck(self.decisions), 0.0
        self._looks = self._share_work()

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
        seen = self.decisions[self.looked_at - 1].done if self.looked_at else BEGUN
        last = max(entry for entry in self.chances.copy() if entry <= seen)
        return _for(side, self.chances[last] - self.chances[BEGUN]) - self.luck(side)

    @property
    def mistakes(self) -> list[Mistake]:
        """Lists each side's costliest decisions, in the order in which they were made."""
        listed = (mistake for side in Side for mistake in self.costliest(side))
        return sorted(listed, key=lambda mistake: mistake.decision.entry)

    def costliest(self, side: Side) -> list[Mistake]:
        """Lists the side's costliest decisions, the worst first."""
        result = self.log.battle.result
        lost_by_play = result and result.winner is side.enemy and self.play(side) < 0
        own = (mistake for mistake in self.found if mistake.decision.side is side)
        listed = (mistake for mistake in own if lost_by_play or mistake.cost >= CLEAR_COST)
        return sorted(listed, key=lambda mistake: -mistake.cost)[:MOST_MISTAKES]

    def phase_of(self, decision: Decision) -> list[Decision]:
        return next(phase for last, phase in self._phases.items() if last >= decision.entry)

    def turn_of(self, decision: Decision) -> Battle:
        """Returns the position in which the turn of this decision began."""
        turn = decision.before.turn, decision.before.side
        return next(d.before for d in self.decisions if (d.before.turn, d.before.side) == turn)

    def steps(self) -> Iterator[None]:
        """Looks at one more decision in each step. It can be stopped, and called again."""
        while not self.complete:
            self._look_at(self.decisions[self.looked_at])
            self.looked_at += 1
            yield

    def _look_at(self, decision: Decision) -> None:
        if not self._luck.estimate:
            self.chances[decision.done] = win_chance(decision.after, Side.STEEL)
        self._steels_luck += self._luck.of(decision)
        if looks := self._looks.get(decision.entry):
            self.found += list(mistakes_in(self._phases[decision.entry], looks))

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
            side = phase[0].before.side
            before, after = (steels if side is Side.STEEL else 1 - steels for _, steels in ends)
            if matters(after, before) or matters(before, after):
                gains[last] = after - before
        return Counter(islice(cycle(sorted(gains, key=gains.__getitem__)), looks))


def _for(side: Side, steels_gain: float) -> float:
    return steels_gain if side is Side.STEEL else -steels_gain


_GAVE_UP_EARLY = 0.3  # the win chance from which a battle was still worth playing


class Cause(Enum):
    ODDS = auto()  # of the start
    GIVING_UP = auto()
    LUCK = auto()
    PLAY = auto()
    NOTHING = auto()  # in a draw


class Verdict(NamedTuple):
    """The `cause` of the `loser`'s defeat, and the win chance that it accounts for."""

    cause: Cause
    loser: Side
    chance: float


def verdict(analysis: Analysis) -> Verdict | None:
    """Returns what decided the battle, once it is over and the review is complete."""
    if not ((result := analysis.log.battle.result) and analysis.complete and analysis.decisions):
        return None
    if not result.winner:
        return Verdict(Cause.NOTHING, Side.STEEL, 0.5)
    loser, began = result.winner.enemy, analysis.chances[BEGUN]
    began = began if loser is Side.STEEL else 1 - began
    if began < DECIDED:
        return Verdict(Cause.ODDS, loser, began)
    if (
        _gave_up(result)
        and (left := win_chance(analysis.decisions[-1].before, loser)) > _GAVE_UP_EARLY
    ):
        return Verdict(Cause.GIVING_UP, loser, left)
    luck, play = analysis.luck(loser), analysis.play(loser)
    return Verdict(Cause.LUCK if luck < play else Cause.PLAY, loser, -min(luck, play))


def to_practise(analysis: Analysis) -> tuple[Side, MistakeKind] | None:
    """Returns the kind of mistake that cost most among those that are listed.

    It is for the person who played a bot, or else for the loser.
    """
    bots, result = bot_levels(analysis.log), analysis.log.battle.result
    sides = [side for side in Side if side not in bots]
    if len(sides) != 1:
        sides = [result.winner.enemy] if result and result.winner else list(Side)
    costs = defaultdict[tuple[Side, MistakeKind], float](float)
    for side in sides:
        for mistake in analysis.costliest(side):
            costs[side, mistake.kind] += mistake.cost
    return max(costs, key=costs.__getitem__, default=None)


def _gave_up(result: Ended) -> bool:
    return result.ending in (Ending.RESIGNED, Ending.WITHDREW, Ending.ABANDONED)
