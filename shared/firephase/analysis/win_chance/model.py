"""The chance that a side wins from a position: a logistic model, fitted on battles between bots.

The model judges the beginning of a side's turn. Any later position is first carried forward to
the enemy's, so that what is certain to happen next never moves the chance.
"""

from functools import cached_property
from math import exp, log, sqrt, tanh
from operator import mul
from typing import NamedTuple

import tomli
from msgspec.structs import replace

from firephase.analysis.estimates.casualties import Shares, whole
from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.squads import in_the_field
from firephase.analysis.estimates.worth import worths
from firephase.analysis.win_chance.forces import Forces, fighters
from firephase.analysis.win_chance.hand_over import (
    Points,
    after_fire,
    chance_to_break,
    count,
    feats_counted,
)
from firephase.analysis.win_chance.points import SIGN, Objectives
from firephase.files.rulesets import DATA
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.units import Side
from firephase.rules.turns import as_turn_begins

WEIGHTS_FILE = DATA / "win_chance.toml"
_EARLY = 0.12  # a turn to come, against one that is played: an early lead says less
_FEW_POINTS = 9  # With fewer at stake, a runner's hope would outweigh the points that he scores.
_SUREST = 0.002  # Log odds must stay finite.


class Features(NamedTuple):
    """What the model knows of a position. Each is Steel's advantage, and 0 if there is none."""

    endurance: float
    worth: float
    strike: float
    breaking: float
    margin: float
    lead: float
    scored: float
    next: float
    ground: float
    runners: float
    on_move: float
    moves_first: float


WEIGHTS = Features(**tomli.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))


class Prospect(NamedTuple):
    """Steel's chance in parts: what it `wins` at the next count, and weighted positions."""

    wins: float
    positions: list[tuple[float, Features]]

    def chance(self, weights: Features = WEIGHTS) -> float:
        judged = (part * logistic(sum(map(mul, weights, each))) for part, each in self.positions)
        return self.wins + sum(judged)


class Assessment:
    """A position from turn 1 on, which can be judged with any shares of its units gone."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        mobile = [unit for unit in in_the_field(battle, battle.side) if unit.allowance]
        moved = sum(unit.spent > 0 for unit in mobile) / (len(mobile) or 1)
        self._played = moved if battle.phase is Phase.MOVE else 1  # of the turn's moves

    def prospect(self, shares: Shares | None = None, due: Points | None = None) -> Prospect:
        """Measures the position with only these `shares` left, and points raised by `due`."""
        shares, due, played = whole(shares), due or dict.fromkeys(Side, 0.0), self._played
        positions = [(1 - played, self._this_turn.features(shares, due))] if played < 1 else []
        if not played:
            return Prospect(0, positions)
        firing = self._battle.but(phase=Phase.FIRE)
        fired = after_fire(firing, worths(firing, cache_of(firing.scenario).type_worths), shares)
        wins, goes_on, due = count(firing, fired, due)
        if goes_on:
            positions.append((played * goes_on, self._next_turn.features(fired, due)))
        return Prospect(played * wins, positions)

    def advantage(
        self,
        side: Side,
        shares: Shares | None = None,
        due: Points | None = None,
        weights: Features = WEIGHTS,
    ) -> float:
        """Returns the side's log odds, by the fitted weights unless others are given."""
        chance = _SUREST + (1 - 2 * _SUREST) * self.prospect(shares, due).chance(weights)
        return SIGN[side] * log(chance / (1 - chance))

    @cached_property
    def _this_turn(self) -> "_Turn":
        return _Turn(self._battle)

    @cached_property
    def _next_turn(self) -> "_Turn":
        """The feats are marked as counted, and their points come with the others that are due."""
        battle = self._battle
        counted = [replace(feat, points=0) for feat in feats_counted(battle)]
        handed_over = battle.but(scored=(*battle.scored, *counted))
        return _Turn(as_turn_begins(handed_over, battle.side.enemy))


class _Turn:
    """A position in which the side on turn has yet to move."""

    def __init__(self, battle: Battle) -> None:
        self._battle, cache, present = battle, cache_of(battle.scenario), fighters(battle)
        self._forces, self._objectives = Forces(cache, present), Objectives(battle, present)
        self._worth = worths(battle, cache.type_worths)

    def features(self, shares: Shares, due: Points) -> Features:
        battle, forces, turns_left = self._battle, self._forces, self._battle.turns_left
        fired = after_fire(battle, self._worth, shares)
        points = self._objectives.project(fired, due)
        time = turns_left / (turns_left + 2)  # force tells only if there is time to use it
        endurance = _ratio(forces.endurance(shares), 0.1)
        margin = points.scored + points.next + points.ground + points.runners
        features = Features(
            endurance=time * endurance,
            worth=time * _ratio(forces.worth(shares), 0.3),
            strike=time * (_ratio(forces.endurance(fired), 0.1) - endurance),
            breaking=-sum(SIGN[side] * chance_to_break(battle, side, fired) for side in Side),
            margin=tanh(3 * margin / points.stake) / points.turns,
            lead=tanh(points.scored + points.next) / points.turns,
            scored=points.scored / sqrt(points.stake),
            next=points.next / sqrt(points.stake),
            ground=points.ground / points.stake,
            runners=self._objectives.through(fired, forces) / max(points.stake, _FEW_POINTS),
            on_move=SIGN[battle.side],
            moves_first=SIGN[battle.scenario.first] / points.turns,
        )
        trust = battle.turn / (battle.turn + _EARLY * (turns_left - 1))
        return Features(*[trust * feature for feature in features])


def win_chance(battle: Battle, side: Side) -> float:
    """Returns the side's chance from 0 to 1, as measured between bots.

    A draw counts as a half, and so does any position before both armies are on the map.
    """
    if battle.result:
        return 0.5 if battle.result.winner is None else float(battle.result.winner == side)
    return 0.5 if battle.preparing else logistic(Assessment(battle).advantage(Side(side)))


def logistic(advantage: float) -> float:
    """Turns log odds into a chance."""
    return 1 / (1 + exp(min(-advantage, 50)))


def _ratio(amounts: dict[Side, float], floor: float) -> float:
    return log((amounts[Side.STEEL] + floor) / (amounts[Side.EMPIRE] + floor))
