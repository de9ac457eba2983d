"""Where the score is heading, by who stands on each objective and who could get there."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from itertools import chain
from math import exp, tanh
from typing import NamedTuple, assert_never

from msgspec import Struct

from firephase.analysis.estimates.casualties import Shares
from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.squads import roadblocks
from firephase.analysis.estimates.worth import condition
from firephase.analysis.win_chance.forces import Combatant, Forces
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.objectives import (
    BreakThrough,
    Capture,
    Destroy,
    Feat,
    Held,
    Hold,
    Objective,
)
from firephase.rules.model.units import POINT, Side, Unit
from firephase.rules.victory import (
    can_hold,
    counted_next,
    income,
    loss_weight,
    points_for,
    weight_lost,
    yet_to_score,
)

_FARTHEST = 10  # turns that are looked ahead
_STEPS_ON = 0.55  # the chance that one who could step on to an objective does, and stays
_LASTS = 0.85  # the chance that a runner or a prize comes through one more turn
_TIE_BREAK = 0.5  # points, which fewer losses are worth since they decide a level score

SIGN = {Side.STEEL: 1, Side.EMPIRE: -1}
"""Turns Steel's advantage into a side's own, and back."""

_Brought = Callable[[int, Side, int], float]


class Projection(NamedTuple):
    """Steel's points less the Empire's, in four parts, until the battle ends in `turns`.

    `stake` is about how many may still change hands. All are in points of the present stakes.
    """

    scored: float
    next: float
    ground: float
    runners: float
    turns: float
    stake: float


class _Approach(Struct):
    """A unit that is `away` from an objective, in moves, and brings `weight` to it."""

    unit: str
    side: Side
    depends_on: str
    weight: float
    away: float
    may_move: bool  # before this turn of its side is over


class Objectives:
    """The ways to the objectives, to be measured for any shares that are left of the units."""

    def __init__(self, battle: Battle, present: list[Combatant]) -> None:
        self._battle, self._cache = battle, cache_of(battle.scenario)
        self._left, self._stakes = battle.turns_left, battle.scenario.stakes(battle.turn + 1)
        self._objectives = battle.scenario.objectives
        self._ways = [self._approaches(n, present) for n in range(len(self._objectives))]
        self._share_out()

    def project(self, shares: Shares, due: dict[Side, float]) -> Projection:
        """Adds up each count in turn, until the turns run out or a side has enough to win."""
        battle, to_win = self._battle, self._battle.scenario.points_to_win
        points = {side: battle.points(side) + due[side] for side in Side}
        scored = points[Side.STEEL] - points[Side.EMPIRE]
        fewer_losses = self._fewer_losses(shares)
        scored += _TIE_BREAK * tanh(fewer_losses / 2) if self._objectives else fewer_losses
        coming = ground = runners = turns = 0.0
        brought = cache(partial(self._brought, shares))
        for count in range(min(self._left, _FARTHEST)):
            gains = [
                (objective, side, self._gain(index, side, count, shares, brought))
                for index, objective in enumerate(self._objectives)
                for side in objective.sides
            ]
            part = 1.0  # of this count that the battle lasts for, since its end is not sure
            for side in Side:
                gain = sum([gain for _, scorer, gain in gains if scorer is side])
                if to_win and count and points[side] + gain > to_win:
                    part = min(part, max(0, to_win - points[side]) / (gain or 1))
                points[side] += gain
            for objective, side, gain in gains:
                if not count:
                    coming += SIGN[side] * gain
                elif isinstance(objective, Feat):
                    runners += SIGN[side] * gain * part
                else:
                    ground += SIGN[side] * gain * part
            turns += part
            if part < 1:
                break
        parts = (part / self._stakes for part in (scored, coming, ground, runners))
        return Projection._make([*parts, turns, self._stake(turns)])

    def through(self, shares: Shares, forces: Forces) -> float:
        """Returns Steel's lead in the points of runners, who face their peril in every turn."""
        return sum(
            SIGN[way.side]
            / self._stakes
            * objective.points
            * shares[way.depends_on]
            * self._in_time(way)
            * exp(-forces.perils[way.unit] * way.away)
            for objective, ways in zip(self._objectives, self._ways, strict=True)
            if isinstance(objective, BreakThrough)
            for way in ways
        )

    def _in_time(self, way: _Approach) -> float:
        """Returns the chance of arriving at all. With no move to spare, anything may stop it."""
        battle = self._battle
        this_turn = way.may_move if way.side is battle.side else not battle.second_on_turn
        if not (way.away and (moves := self._left - 1 + this_turn)):
            return not way.away
        return min(1, max(0, 0.4 + (moves - way.away) / 2))

    def _fewer_losses(self, shares: Shares) -> float:
        """Returns how much less Steel can expect to lose than the Empire."""
        battle = self._battle
        coming = sum(
            SIGN[unit.side] * (1 - shares[unit.id]) * loss_weight(battle.scenario, unit.type)
            for unit in battle.units.values()
            if unit.active
        )
        return weight_lost(battle, Side.EMPIRE) - weight_lost(battle, Side.STEEL) - coming

    def _stake(self, turns: float) -> float:
        lasting = sum([o.points for o in self._objectives if isinstance(o, Held)])
        once = max([o.points for o in self._objectives if isinstance(o, Feat)], default=0)
        rise = self._battle.scenario.stakes(self._battle.turn + round(turns / 2)) / self._stakes
        return lasting * turns * rise + once * turns**0.5 / self._stakes or turns

    def _gain(self, index: int, side: Side, count: int, shares: Shares, brought: _Brought) -> float:
        """Returns what the side can expect of the objective, so many counts after the next."""
        battle, objective, ways = self._battle, self._objectives[index], self._ways[index]
        at_once = counted_next(battle, objective, side)
        if (ahead := count + (not at_once and battle.second_on_turn)) >= self._left:
            return 0
        scenario, turn = battle.scenario, battle.turn + ahead
        other_moves = count + (not at_once)  # of the side that is not on turn

        def moves(way: _Approach) -> int:
            return count + way.may_move if way.side is battle.side else other_moves

        match objective:
            case Destroy():
                return sum(
                    points_for(scenario, objective, unit)
                    * (1 - shares[unit.id] * condition(unit) ** 0.5)
                    for unit in (() if count else yet_to_score(battle, index, side))
                )
            case BreakThrough():
                there = [w for w in ways if w.side is side and w.away <= moves(w)]
                due = [w for w in there if not count or w.away > moves(w) - 1]
                through = sum(w.weight * shares[w.depends_on] for w in due)
                return objective.points * through * _LASTS**count
            case Capture():
                crewed = [w for w in ways if w.side is side and w.away <= moves(w)]
                taken = sum(w.weight * shares[w.depends_on] for w in crewed)
                return income(scenario, objective, turn) * taken * _LASTS**count
            case Hold() if not count:  # The next goes by who is there, or can step on.
                absent = dict.fromkeys(Side, 1.0)
                for way in ways:
                    if way.away <= moves(way):
                        stays = shares[way.depends_on] * (_STEPS_ON if way.away else 1)
                        absent[way.side] *= 1 - stays
                return income(scenario, objective, turn) * ((1 - absent[side]) * absent[side.enemy])
            case Hold():  # Later ones go by who can bring more to it.
                turns = {battle.side: count, battle.side.enemy: other_moves}
                own, other = [brought(index, each, turns[each]) ** 2 for each in (side, side.enemy)]
                return income(scenario, objective, turn) * (own / (own + other + 0.1))

    def _brought(self, shares: Shares, index: int, side: Side, turns: int) -> float:
        """Returns the weight that the side can bring to a place in so many more turns."""
        total, on_turn = 0.0, side is self._battle.side
        for way in self._ways[index]:
            if way.side is side and (spare := turns + (on_turn and way.may_move) - way.away) > -1:
                total += way.weight * shares[way.depends_on] * (1 if spare > 1 else (1 + spare) / 2)
        return total

    def _approaches(self, index: int, present: list[Combatant]) -> list[_Approach]:
        """Lists the ways of those who could score the objective by getting there in time."""
        battle, objective, ways = self._battle, self._objectives[index], []
        runners = {unit.id for unit in yet_to_score(battle, index)}
        for unit, depends_on, weight, delay in present:
            match objective:
                case Hold() if can_hold(battle.scenario, objective, unit):
                    away = delay + self._moves_to(objective, unit)
                    weight *= self._cache.type_worths[unit.type.id] ** 0.7
                case Capture() if unit.id in objective.units:
                    away = max(0, delay - 0.5)
                case BreakThrough() if unit.id in runners:
                    away = delay + self._moves_to(objective, unit)
                case Hold() | Capture() | BreakThrough() | Destroy():
                    continue
                case _:
                    assert_never(objective)
            if away <= self._left + 1:
                brings = weight * (condition(unit) ** 0.5 if away else 1)
                may_move = battle.phase is Phase.MOVE and not unit.spent
                ways.append(_Approach(unit.id, unit.side, depends_on, brings, away, may_move))
        return ways

    def _moves_to(self, objective: Objective, unit: Unit) -> float:
        carrier = self._battle.units.get(unit.inside or "")
        mover = carrier if carrier and carrier.allowance else unit
        drives, allowance = mover.type.is_vehicle, mover.allowance
        # A short way round can cost a runner all its points, where others only lose a count.
        runs = drives and allowance and isinstance(objective, BreakThrough)
        barred = roadblocks(self._battle) if runs else frozenset()
        away = self._cache.distances(objective.cells, drives, barred, 0)[unit.at]
        if drives:
            away *= 1.1  # it has to turn
        return away and away * POINT / (allowance or 1)

    def _share_out(self) -> None:
        """Shares each unit among the places to hold, so that it counts most for the nearest."""
        held = [w for w, o in zip(self._ways, self._objectives, strict=True) if isinstance(o, Hold)]
        ways = list(chain(*held)) if len(held) > 1 else []
        pull = defaultdict[str, float](float)
        for way in ways:
            pull[way.unit] += 1 / (1 + way.away) ** 2
        for way in ways:
            way.weight = way.weight / (1 + way.away) ** 2 / pull[way.unit]
