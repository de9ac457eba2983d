"""The chance that a side wins from a position: a logistic model, fitted on battles between bots."""

from math import exp, log, sqrt, tanh
from operator import mul
from typing import NamedTuple

import tomli

from firephase.analysis.estimates.casualties import Shares, whole
from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.worth import worths
from firephase.analysis.win_chance.coming_fire import answer, own_fire
from firephase.analysis.win_chance.forces import Forces, fighters
from firephase.analysis.win_chance.points import Objectives
from firephase.files.rulesets import DATA
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.units import Side

WEIGHTS_FILE = DATA / "win_chance.toml"
_EARLY = 0.12  # a turn to come, against one that is played: an early lead says less


class Features(NamedTuple):
    """What the model knows of a position. Each is Steel's advantage, and 0 if there is none."""

    endurance: float
    answer: float
    worth: float
    margin: float
    lead: float
    scored: float
    next: float
    ground: float
    runners: float
    on_move: float
    moves_first: float


WEIGHTS = Features(**tomli.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))


class Assessment:
    """A position from turn 1 on, which can be judged with any shares of its units gone."""

    def __init__(self, battle: Battle) -> None:
        self.battle, self._cache = battle, cache_of(battle.scenario)
        present = fighters(battle)
        self._forces = Forces(self._cache, present)
        self.objectives = Objectives(battle, self._cache, present)
        self._worth = worths(battle, self._cache.type_worths)

    def features(
        self, shares: Shares | None = None, due: dict[Side, float] | None = None
    ) -> Features:
        """Measures the position with only these `shares` left, and points raised by `due`."""
        battle = self.battle
        fired = own_fire(battle, self._worth, whole(shares))
        answered = answer(battle, self._worth, fired)
        points = self.objectives.project(answered, due)
        turns_left = battle.scenario.turns - battle.turn + 1
        time = turns_left / (turns_left + 2)  # force tells only if there is time to use it
        endurance = _ratio(self._forces.endurance(fired), 0.1)
        margin = points.scored + points.next + points.ground + points.runners
        features = Features(
            endurance=time * endurance,
            answer=time * (_ratio(self._forces.endurance(answered), 0.1) - endurance),
            worth=time * _ratio(self._forces.worth(fired), 0.3),
            margin=tanh(3 * margin / points.stake) / turns_left,
            lead=tanh(points.scored + points.next) / points.turns,
            scored=points.scored / sqrt(points.stake),
            next=points.next / sqrt(points.stake),
            ground=points.ground / points.stake,
            runners=self.objectives.through(answered, self._forces) / points.stake,
            on_move=_sign(battle.side) * (battle.phase is Phase.MOVE),
            moves_first=_sign(battle.scenario.first) / points.turns,
        )
        trust = battle.turn / (battle.turn + _EARLY * (turns_left - 1))
        return Features(*[trust * feature for feature in features])

    def advantage(
        self,
        side: Side,
        shares: Shares | None = None,
        due: dict[Side, float] | None = None,
        weights: Features | None = None,
    ) -> float:
        """Returns the side's log odds, by the fitted weights unless others are given."""
        return _sign(side) * sum(map(mul, weights or WEIGHTS, self.features(shares, due)))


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


def _sign(side: Side) -> int:
    return 1 if side is Side.STEEL else -1
