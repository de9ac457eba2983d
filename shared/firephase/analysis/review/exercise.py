"""A mistake as an exercise: the position to try again from, and the worth of the new try."""

from collections.abc import Iterable
from typing import NamedTuple

from firephase.analysis.review.analysis import Analysis
from firephase.analysis.review.decisions import Decision, kept_orders, prelude_to
from firephase.analysis.review.mistakes import Mistake
from firephase.analysis.review.valuation import Variation, raised
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.refusals import Refusal
from firephase.rules.referee import judge


class RetryChances(NamedTuple):
    """The win chance of a new try, of what was `played` in the battle, and of the better order."""

    chance: float
    played: float
    better: float

    @property
    def solved(self) -> bool:
        """Tells whether the try gains as much as the better order, in the points that are shown."""
        now, played, better = (round(100 * chance) for chance in self)
        return played < now >= better


class Exercise:
    """The `prelude` leads to the position.

    In a move phase, the other units' moves are made already, if they need no dice.
    """

    def __init__(self, analysis: Analysis, mistake: Mistake) -> None:
        self.mistake = mistake
        self.moving = mistake.decision.before.phase is Phase.MOVE
        phase = analysis.phase_of(mistake.decision) if self.moving else [mistake.decision]
        self._start, self._played = phase[0].before, kept_orders(phase)
        own = {decision.entry for decision in mistake.orders}
        others = [d for d in self._played if d.entry not in own and d.order != o.EndPhase()]
        self._given = _given_again(self._start, others)
        earlier = prelude_to(analysis.log, phase[0].entry - 1)
        self.prelude = (*earlier, *(decision.played for decision in self._given))

    def is_tried(self, taken: Iterable[Decision]) -> bool:
        """Tells whether the try is whole, which takes a whole move phase, or one order to fire."""
        orders = kept_orders(taken)
        return any(not self.moving or d.order == o.EndPhase() or d.after.result for d in orders)

    def attempt(self, taken: Iterable[Decision]) -> RetryChances:
        """Weighs the try as the review weighed the mistake, so that its dice count for nothing."""
        tried = [decision.order for decision in kept_orders([*self._given, *taken])]
        played = [decision.order for decision in self._played]
        if not self.moving:
            tried = [tried[0], *(order for order in played if order == o.EndPhase())]
        elif o.EndPhase() in tried:
            tried = tried[: tried.index(o.EndPhase())]
        new, old = Variation(self._start, tried), Variation(self._start, played)
        gain = new.gain_on(old) + (new.safety_on(old, self.mistake.unit) if self.moving else 0)
        chance, own = self.mistake.chance, self.mistake.cost - self.mistake.shared
        return RetryChances(raised(chance, gain), chance, chance + own)


def _given_again(battle: Battle, taken: Iterable[Decision]) -> list[Decision]:
    """Gives the orders anew from this position, as far as the first that is refused or rolls."""
    given = []
    for decision in taken:
        try:
            judged = judge(battle, decision.side, decision.order)
        except Refusal:
            break
        if judged.needs_dice or (after := judged.resolve().battle).to_act is not decision.side:
            break
        given.append(decision._replace(before=battle, after=after, dice=()))
        battle = after
    return given
