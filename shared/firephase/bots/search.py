"""The master's search for a move phase, after Churchill and Buro's Portfolio Greedy Search.

It drafts the phase in each of a few styles. Then it takes the best draft, gives a few units
another style, and keeps the change if the win chance is better after the enemy's reply and our
own next turn.
"""

from cmath import rect
from collections.abc import Iterator
from itertools import islice
from math import inf, sqrt, tau
from random import Random
from typing import NamedTuple

from firephase.bots.boarding import boarded
from firephase.bots.drafts import Draft
from firephase.bots.master_planner import MasterPlanner
from firephase.bots.master_scorer import Style
from firephase.bots.outlook import logistic
from firephase.bots.squads import in_marching_order, squad_of
from firephase.bots.weights import STYLES, Weights
from firephase.rules.battle import Battle
from firephase.rules.geometry import distance_squared
from firephase.rules.moving import plan_move
from firephase.rules.refusals import Refusal

_STYLES = [Style(*factors) for factors in STYLES]
_FOR_EVERYONE = 4  # the first styles, which are tried on the whole force
_TRIES = 2  # drafts for each turn, since many come out as one that was judged before
_GROUPS = (1, 1, 2, 3, 5)  # units that are planned again, or eighths of a large force
_DRIFTS = (0.02, 0.05, 0.12)  # for each cell in some direction, so that a style finds new places
_STILL_IN = 0.12  # the log odds by which a draft may trail the best after the enemy's reply
_MUCH_AT_STAKE = 0.2  # of win chance between the best draft and the worst
_LEAST_TURNS = 3  # with fewer, it could not compare two drafts


class _Verdict(NamedTuple):
    """Log odds after the enemy's reply, and those mixed with the odds after our own next turn."""

    after_reply: float
    overall: float


class Search:
    """One search, for the side on turn. It must have a unit that is yet to move."""

    def __init__(self, battle: Battle, weights: Weights, random: Random) -> None:
        self._battle, self._random, self._next_turn = battle, random, weights.next_turn
        force = battle.force(battle.side)
        self._units = in_marching_order(unit for unit in force if unit.active and not unit.spent)
        squad = squad_of(battle, self._units[0], self._units)
        self._planner = MasterPlanner(battle, squad, weights, random)
        self.worth, self.seed = self._planner.context.worth, random.getrandbits(32)
        self._best = self._finished(Draft(battle), _STYLES[0])

    def best(self, turns: int, enemy: Weights) -> Draft:
        """The best draft that it finds by playing up to so many turns against this enemy.

        It stops sooner where the drafts differ little, as in a battle that is all but decided.
        """
        if turns < _LEAST_TURNS:
            return self._best
        seen, chances, played, best = set(), [], 0, _Verdict(-inf, -inf)
        for draft in islice(self._drafts(), _TRIES * turns):
            if (moves := frozenset(order for _, order in draft.steps)) in seen:
                continue
            seen.add(moves)
            advantages = draft.advantages(self.worth, enemy, self.seed)
            first, played = next(advantages), played + 1
            if first > best.after_reply - _STILL_IN:
                second, played = next(advantages, first), played + 1
                if (overall := first + self._next_turn * (second - first)) > best.overall:
                    self._best, best = draft, _Verdict(first, overall)
            chances.append(logistic(first))
            at_stake = sqrt((max(chances) - min(chances)) / _MUCH_AT_STAKE)
            if played >= turns or (len(seen) > _FOR_EVERYONE and played >= turns * at_stake):
                break
        return self._best

    def _drafts(self) -> Iterator[Draft]:
        yield self._best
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
        random, units, group = self._random, self._units, self._group()
        draft = Draft(self._battle)
        for _, order in self._best.steps:
            if order.unit not in group:
                try:
                    draft.move(order.unit, plan_move(draft.battle, order))
                except Refusal:
                    group.add(order.unit)
        drift = rect(random.choice(_DRIFTS), random.uniform(0, tau))
        style = random.choice(_STYLES)._replace(drift=(drift.real, drift.imag))
        planner = self._planner.afresh(dict.fromkeys(group, style), random.getrandbits(32))
        planner.placed = {unit.id for unit in units} - group
        draft.plan(planner, [unit for unit in units if unit.id in group])
        return draft

    def _group(self) -> set[str]:
        """Some neighbours, and their passengers."""
        units = self._units
        centre, size = self._random.choice(units).at, self._random.choice(_GROUPS)
        by_distance = sorted(units, key=lambda unit: distance_squared(unit.at, centre))
        group = {unit.id for unit in by_distance[: max(size, size * len(units) // 8)]}
        return group | {unit.id for unit in units if unit.inside in group}
