"""Where the score is heading, by who stands on each objective and who could get there."""

from collections.abc import Callable
from math import exp, tanh
from typing import NamedTuple, assert_never

from firephase.analysis.estimates.casualties import Shares
from firephase.analysis.estimates.scenario_cache import ScenarioCache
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
_SIGN = {Side.STEEL: 1, Side.EMPIRE: -1}

_Brought = dict[tuple[int, Side, int], float]  # by objective, side and turns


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


class _Approach(NamedTuple):
    """A unit that is `away` from an objective, in moves, and brings `weight` to it."""

    unit: str
    side: Side
    depends_on: str
    weight: float
    away: float
    may_move: bool  # before this turn of its side is over


class Objectives:
    """The ways to the objectives, to be measured for any shares that are left of the units."""

    def __init__(self, battle: Battle, cache: ScenarioCache, present: list[Combatant]) -> None:
        self._battle, self._cache = battle, cache
        self._left, self._stakes = battle.turns_left, battle.scenario.stakes(battle.turn + 1)
        self._objectives = battle.scenario.objectives
        self._ways = [self._approaches(n, present) for n in range(len(self._objectives))]
        self._share_out()

    def project(self, shares: Shares, due: dict[Side, float] | None = None) -> Projection:
        """Adds up each count in turn, until the turns run out or a side has enough to win."""
        battle, to_win = self._battle, self._battle.scenario.points_to_win
        points = {side: battle.points(side) + (due[side] if due else 0) for side in Side}
        scored = points[Side.STEEL] - points[Side.EMPIRE]
        fewer_losses = self._fewer_losses(shares)
        scored += _TIE_BREAK * tanh(fewer_losses / 2) if self._objectives else fewer_losses
        coming = ground = runners = turns = 0.0
        brought: _Brought = {}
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
                    coming += _SIGN[side] * gain
                elif isinstance(objective, Feat):
                    runners += _SIGN[side] * gain * part
                else:
                    ground += _SIGN[side] * gain * part
            turns += part
            if part < 1:
                break
        scored, coming, ground, runners = (
            part / self._stakes for part in (scored, coming, ground, runners)
        )
        return Projection(scored, coming, ground, runners, turns, self._stake(turns))

    def through(self, shares: Shares, forces: Forces) -> float:
        """Returns Steel's lead in the points of runners, who face their peril in every turn."""
        return sum(
            _SIGN[way.side]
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
            _SIGN[unit.side] * (1 - shares[unit.id]) * loss_weight(battle.scenario, unit.type)
            for unit in battle.units.values()
            if unit.active
        )
        return weight_lost(battle, Side.EMPIRE) - weight_lost(battle, Side.STEEL) - coming

    def _stake(self, turns: float) -> float:
        lasting = [o.points for o in self._objectives if isinstance(o, Held)]
        once = [o.points for o in self._objectives if isinstance(o, Feat)]
        rise = self._battle.scenario.stakes(self._battle.turn + round(turns / 2)) / self._stakes
        return (
            sum(lasting) * turns * rise + max(once, default=0) * turns**0.5 / self._stakes or turns
        )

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
                due = [
                    w for w in ways if w.away <= moves(w) and (not count or w.away > moves(w) - 1)
                ]
                through = sum(w.weight * shares[w.depends_on] for w in due if w.side is side)
                return objective.points * through * _LASTS**count
            case Capture():
                crewed = [w for w in ways if w.side is side and w.away <= moves(w)]
                taken = sum(w.weight * shares[w.depends_on] for w in crewed)
                return income(scenario, objective, turn) * taken * _LASTS**count
            case Hold() if not count:
                return income(scenario, objective, turn) * _chance_to_hold(
                    side, ways, moves, shares
                )
            case Hold():  # At later counts, a place goes by who can bring more to it.
                force = {}
                for each, turns in ((battle.side, count), (battle.side.enemy, other_moves)):
                    if (key := (index, each, turns)) not in brought:
                        brought[key] = self._brought(ways, each, turns, shares)
                    force[each] = brought[key] ** 2
                return income(scenario, objective, turn) * (
                    force[side] / (force[side] + force[side.enemy] + 0.1)
                )
            case _:
                assert_never(objective)

    def _brought(self, ways: list[_Approach], side: Side, turns: int, shares: Shares) -> float:
        """Returns the weight that the side can bring to a place in so many more turns."""
        total, on_turn = 0.0, side is self._battle.side
        for _, owner, depends_on, weight, away, may_move in ways:
            if owner is side and (spare := turns + (on_turn and may_move) - away) > -1:
                total += weight * shares[depends_on] * (1 if spare > 1 else (1 + spare) / 2)
        return total

    def _approaches(self, index: int, present: list[Combatant]) -> list[_Approach]:
        ways = []
        for (unit, depends_on, weight, _delay), away, counts in self._contenders(index, present):
            if away <= self._left + 1:
                brings = weight * counts * (condition(unit) ** 0.5 if away else 1)
                may_move = self._battle.phase is Phase.MOVE and not unit.spent
                ways.append(_Approach(unit.id, unit.side, depends_on, brings, away, may_move))
        return ways

    def _contenders(
        self, index: int, present: list[Combatant]
    ) -> list[tuple[Combatant, float, float]]:
        """Lists who could score the objective by getting there, how far off, and what he counts."""
        objective, worths = self._objectives[index], self._cache.type_worths

        def away(fighter: Combatant) -> float:
            return fighter.delay + self._moves_to(objective, fighter.unit)

        match objective:
            case Hold():
                able = (f for f in present if can_hold(self._battle.scenario, objective, f.unit))
                return [(f, away(f), worths[f.unit.type.id] ** 0.7) for f in able]
            case Capture():
                prizes = (f for f in present if f.unit.id in objective.units)
                return [(f, max(0, f.delay - 0.5), 1) for f in prizes]
            case BreakThrough():
                runners = {unit.id for unit in yet_to_score(self._battle, index)}
                return [(f, away(f), 1) for f in present if f.unit.id in runners]
            case Destroy():
                return []
            case _:
                assert_never(objective)

    def _moves_to(self, objective: Objective, unit: Unit) -> float:
        mover = unit
        if unit.inside in self._battle.units and self._battle.units[unit.inside].allowance:
            mover = self._battle.units[unit.inside]
        # A short way round can cost a runner all its points, where others only lose a count.
        runs = isinstance(objective, BreakThrough) and mover.is_vehicle and mover.allowance
        barred = roadblocks(self._battle) if runs else frozenset()
        away = self._cache.distances(objective.cells, mover.is_vehicle, barred, 0)[unit.at]
        if mover.is_vehicle:
            away *= 1.1  # it has to turn
        return away and away * POINT / (mover.allowance or 1)

    def _share_out(self) -> None:
        """Shares each unit among the places to hold, so that it counts most for the nearest."""
        held = [w for w, o in zip(self._ways, self._objectives, strict=True) if isinstance(o, Hold)]
        if len(held) < 2:
            return
        pull: dict[str, float] = {}
        for way in (way for ways in held for way in ways):
            pull[way.unit] = pull.get(way.unit, 0) + 1 / (1 + way.away) ** 2
        for ways in held:
            ways[:] = [w._replace(weight=w.weight / (1 + w.away) ** 2 / pull[w.unit]) for w in ways]


def _chance_to_hold(
    side: Side, ways: list[_Approach], moves: Callable[[_Approach], int], shares: Shares
) -> float:
    """Returns the chance of holding a place at the next count, by who is there or can step on."""
    absent = dict.fromkeys(Side, 1.0)
    for way in ways:
        if way.away <= moves(way):
            absent[way.side] *= 1 - shares[way.depends_on] * (_STEPS_ON if way.away else 1)
    return (1 - absent[side]) * absent[side.enemy]
