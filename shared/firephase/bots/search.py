"""The master's search for a move phase, after Churchill and Buro's Portfolio Greedy Search.

It drafts the phase in each of a few styles. Then it takes the best draft, gives a few neighbours
another style, and keeps the change if the win chance is better after the enemy's reply and our
own next turn.
"""

from collections.abc import Iterator
from math import inf
from random import Random
from typing import NamedTuple

from firephase.bots.boarding import boarded
from firephase.bots.drafts import Draft
from firephase.bots.master_planner import MasterPlanner
from firephase.bots.master_scorer import Style
from firephase.bots.squads import in_marching_order, squad_of
from firephase.bots.weights import STYLES, Weights
from firephase.rules.battle import Battle
from firephase.rules.geometry import distance_squared
from firephase.rules.moving import plan_move
from firephase.rules.refusals import Refusal

_STYLES = [Style(*factors) for factors in STYLES]
_FOR_EVERYONE = 5  # the first styles, which are tried on the whole force
_TRIES = 2  # for each draft that is judged, since many come out as one that was judged before
_LARGEST_GROUP = 3  # units, or sevenths of a large force
_STILL_IN = 0.2  # the log odds by which a draft may trail the best after the enemy's reply


class _Verdict(NamedTuple):
    """Log odds after the enemy's reply, and their mean with those after our own next turn."""

    after_reply: float
    mean: float


class Search:
    """One search, for the side on turn. It must have a unit that is yet to move."""

    def __init__(self, battle: Battle, weights: Weights, random: Random) -> None:
        self._battle, self._random, self.seed = battle, random, random.getrandbits(32)
        force = battle.force(battle.side)
        self._units = in_marching_order(unit for unit in force if unit.active and not unit.spent)
        squad = squad_of(battle, self._units[0], self._units)
        self._planner = MasterPlanner(battle, squad, weights, random)
        self.worth = self._planner.context.worth
        self._best = self._finished(Draft(battle), _STYLES[0])

    def best(self, drafts: int) -> Draft:
        """The best of so many different drafts."""
        if drafts < 2:
            return self._best
        seen, best = {_moves(self._best)}, self._judged(self._best, -inf)
        for _, draft in zip(range(_TRIES * drafts), self._drafts(), strict=False):
            if _moves(draft) in seen:
                continue
            seen.add(_moves(draft))
            if (found := self._judged(draft, best.after_reply - _STILL_IN)).mean > best.mean:
                self._best, best = draft, found
            if len(seen) == drafts:
                break
        return self._best

    def _judged(self, draft: Draft, least: float) -> _Verdict:
        """One that stands under `least` after the enemy's reply is followed no further."""
        advantages = draft.advantages(self.worth, self.seed)
        if (first := next(advantages)) < least:
            return _Verdict(first, -inf)
        return _Verdict(first, (first + next(advantages, first)) / 2)

    def _drafts(self) -> Iterator[Draft]:
        if (riding := boarded(self._battle, self._planner.context.goals)).steps:
            yield self._finished(riding, _STYLES[0])
        for style in _STYLES[1:_FOR_EVERYONE]:
            yield self._finished(Draft(self._battle), style)
        while True:
            yield self._varied()

    def _finished(self, draft: Draft, style: Style) -> Draft:
        styles = {unit.id: style for unit in self._units}
        draft.plan(self._planner.afresh(styles, self.seed), self._units)
        return draft

    def _varied(self) -> Draft:
        """The best so far, with a group planned again, and anyone whose move that spoils."""
        random, units = self._random, self._units
        centre, size = random.choice(units).at, random.randint(1, _LARGEST_GROUP)
        by_distance = sorted(units, key=lambda unit: distance_squared(unit.at, centre))
        group = {unit.id for unit in by_distance[: max(size, size * len(units) // 7)]}
        group |= {unit.id for unit in units if unit.inside in group}
        draft = Draft(self._battle)
        for _, order in self._best.steps:
            if order.unit not in group:
                try:
                    draft.move(order.unit, plan_move(draft.battle, order))
                except Refusal:
                    group.add(order.unit)
        styles = dict.fromkeys(group, random.choice(_STYLES))
        planner = self._planner.afresh(styles, random.getrandbits(32))
        planner.placed = {unit.id for unit in units} - group
        draft.plan(planner, [unit for unit in units if unit.id in group])
        return draft


def _moves(draft: Draft) -> frozenset[object]:
    return frozenset(order for _, order in draft.steps)
