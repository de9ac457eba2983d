"""The master's search for a move phase, after Churchill and Buro's Portfolio Greedy Search.

It plans the phase in each of a few styles. Then it takes the best candidate, gives a few units
another style, and keeps the change if the odds are better."""

from cmath import rect
from collections.abc import Iterator
from functools import cache
from math import sqrt, tau
from random import Random

from firephase.analysis.estimates.squads import (
    in_action,
    in_marching_order,
    in_the_field,
    reach_of,
    squad_of,
)
from firephase.analysis.win_chance.model import logistic
from firephase.bots.evaluation.goals import Goal
from firephase.bots.master.imagined_turn import ImaginedTurn
from firephase.bots.master.look_ahead import look_ahead
from firephase.bots.master.planner import MasterPlanner, Style
from firephase.bots.weights import STYLES, Weights
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance_squared
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Move
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.units import POINT, Unit
from firephase.rules.movement.crews import can_board
from firephase.rules.movement.moving import plan_move
from firephase.rules.movement.routes import can_move

_STYLES = [Style(*factors) for factors in STYLES]
_FOR_EVERYONE = 4  # the first styles, which are tried on the whole force
_GROUPS = (1, 1, 2, 3, 5)  # units that are planned again, or eighths of a large force
_DRIFTS = (0.02, 0.05, 0.12)  # for each cell in some direction, so that a style finds new places
_STILL_IN = (0.08, 0.04, 0)  # the log odds by which one may trail the best, after each turn
_MUCH_AT_STAKE = 0.2  # of win chance between the best candidate and the worst
_PLANNING, _FIRST_LOOK = 0.15, 0.1  # their work, against that of an imagined turn
_LONG_WALK = 2  # turns
_LEAST_TURNS = 3  # with fewer, it could not compare two candidates


class Search:
    """One search, for the side on turn, against an `enemy` who plays by these weights.

    The side must have a unit that is yet to move. `played` is its work so far, in imagined turns.
    """

    def __init__(self, battle: Battle, weights: Weights, enemy: Weights, random: Random) -> None:
        self._battle, self._enemy, self._random = battle, enemy, random
        self._units = in_marching_order(u for u in in_action(battle, battle.side) if not u.spent)
        squad = squad_of(battle, self._units[0], self._units)
        self._planner = MasterPlanner(battle, squad, weights, random)
        self.worth, self._seed = self._planner.context.worth, random.getrandbits(32)
        self._best, self._to_beat = self._finished(ImaginedTurn(battle), _STYLES[0]), list[float]()
        self._tried = {unit.id: set[Cell]() for unit in self._units}
        self._rest = cache(self._rest_without)  # It saves a fiftieth of a small battle's time.
        self._repeated = False  # whether the last candidate had been weighed before
        self.played = 0.0

    def best(self, turns: float) -> ImaginedTurn:
        """Returns the best turn that it finds with so much work.

        It stops sooner where the candidates differ little, as in a battle that is all but decided.
        """
        chances: dict[frozenset[Move], float] = {}
        for turn in self._candidates() if turns >= _LEAST_TURNS else ():
            self.played += _PLANNING
            moves = frozenset(order for _, order in turn.steps)
            self._repeated = moves in chances
            if not self._repeated:
                chances[moves] = logistic(self._weigh(turn))
                for unit_id, cells in self._tried.items():
                    cells.add(turn.battle.units[unit_id].at)
            at_stake = sqrt((max(chances.values()) - min(chances.values())) / _MUCH_AT_STAKE)
            if self.played >= turns * (min(1, at_stake) if len(chances) > _FOR_EVERYONE else 1):
                break
        return self._best

    def _weigh(self, turn: ImaginedTurn) -> float:
        """Returns a candidate's log odds. It drops one that trails, and keeps one that is best."""
        found, to_beat = list[float](), self._to_beat
        for n, odds in enumerate(look_ahead(turn, self.worth, self._enemy)):
            self.played += 1 if n else _FIRST_LOOK
            if to_beat and (lead := odds - to_beat[n]) < -_STILL_IN[n]:
                return to_beat[-1] + lead
            found.append(odds)
        if not to_beat or found[-1] > to_beat[-1]:
            self._best, self._to_beat = turn, found
            self._rest.cache_clear()
        return found[-1]

    def _candidates(self) -> Iterator[ImaginedTurn]:
        yield self._best
        if (riding := boarded(self._battle, self._planner.context.goals)).steps:
            yield self._finished(riding, _STYLES[0])
        for style in _STYLES[1:_FOR_EVERYONE]:
            yield self._finished(ImaginedTurn(self._battle), style)
        while True:
            yield self._varied()

    def _finished(self, turn: ImaginedTurn, style: Style) -> ImaginedTurn:
        styles = {unit.id: style for unit in self._units}
        turn.plan(self._planner.afresh(styles, self._seed), self._units)
        return turn

    def _varied(self) -> ImaginedTurn:
        """Plans a group of the best candidate again, with anyone whose move that spoils."""
        random, units = self._random, self._units
        centre = random.choice(units)
        rest, planner, group = self._rest(self._group(centre.at))
        drift = rect(random.choice(_DRIFTS), random.uniform(0, tau))
        style = random.choice(_STYLES)._replace(drift=(drift.real, drift.imag))
        styles = dict.fromkeys(group, style)
        if self._repeated:  # The styles are running out of places.
            styles[centre.id] = style._replace(shunned=frozenset(self._tried[centre.id]))
        turn, planner = rest.copy(), planner.afresh(styles, random.getrandbits(32))
        turn.plan(planner, [unit for unit in units if unit.id in group])
        return turn

    def _rest_without(self, chosen: frozenset[str]) -> tuple[ImaginedTurn, MasterPlanner, set[str]]:
        """Returns the best turn less these units' moves, a planner for it, and who is left out."""
        turn, group = ImaginedTurn(self._battle), set(chosen)
        for _, order in self._best.steps:
            if order.unit not in group:
                try:
                    turn.move(order.unit, plan_move(turn.battle, order))
                except Refusal:
                    group.add(order.unit)
        planner = self._planner.afresh({}, 0)
        planner.placed = {unit.id for unit in self._units} - group
        planner.lined_up(turn.battle)
        return turn, planner, group

    def _group(self, centre: Cell) -> frozenset[str]:
        """Picks some units near the centre, and their passengers."""
        units, size = self._units, self._random.choice(_GROUPS)
        by_distance = sorted(units, key=lambda unit: distance_squared(unit.at, centre))
        group = {unit.id for unit in by_distance[: max(size, size * len(units) // 8)]}
        return frozenset(group).union(unit.id for unit in units if unit.inside in group)


def boarded(battle: Battle, goals: dict[str, Goal]) -> ImaginedTurn:
    """Imagines those with a long walk ahead getting into carriers that have yet to move."""
    turn = ImaginedTurn(battle)
    fresh = [unit for unit in in_the_field(battle, battle.side) if not unit.spent]
    for carrier in (unit for unit in fresh if unit.type.seats and can_move(battle, unit)):
        for soldier in (turn.battle.units[unit.id] for unit in fresh if not unit.is_vehicle):
            if not (can_move(turn.battle, soldier) and can_board(turn.battle, soldier, carrier)):
                continue
            if _gains_by_riding(soldier, carrier, goals):
                reach = reach_of(turn.battle, soldier)
                if carrier.at in reach.places:
                    turn.move(soldier.id, reach.route(carrier.at, soldier.facing))
    return turn


def _gains_by_riding(soldier: Unit, carrier: Unit, goals: dict[str, Goal]) -> bool:
    goal = goals[soldier.id]
    walk = (goal.distances[soldier.at] - goal.near_enough) * POINT / soldier.allowance
    going_his_way = goals[carrier.id].cells == goal.cells or not carrier.type.weapons
    return walk > _LONG_WALK and carrier.allowance > soldier.allowance and going_his_way
