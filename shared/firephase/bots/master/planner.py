"""The master's plan for a move phase: the veteran's, with more wishes and a style for each unit."""

from collections.abc import Collection, Iterator, Mapping
from copy import copy
from math import exp
from random import Random
from typing import NamedTuple

from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.squads import SQUAD, in_the_field, nearest, pace
from firephase.analysis.estimates.worth import Worth
from firephase.bots.evaluation.goals import Task
from firephase.bots.regular.scorer import Scorer
from firephase.bots.veteran import VeteranPlanner, VeteranScorer
from firephase.bots.weights import Weights
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance_squared
from firephase.rules.model.grid import Cell
from firephase.rules.model.objectives import Capture
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.crews import can_take
from firephase.rules.space.cell_sets import CellSet

_NEAR = 6  # cells, at which an enemy counts as half near
_NEAR_A_PRIZE = 10
_STRIKE = 5  # cells, within which a target is as good as in hand
_GROUP = 5  # cells, within which friends count as one crowd
_CROWD = 3  # friends, beyond which more make no difference
_SHUNNED = 10  # riflemen, so that almost any other place is better


class Style(NamedTuple):
    """Factors on one unit's caution, its wish to advance, and its wish to stand on an objective.

    `drift` is what each cell to the east and to the south is worth besides, and `shunned`
    are places to keep away from.
    """

    caution: float = 1
    advance: float = 1
    hold: float = 1
    drift: tuple[float, float] = (0, 0)
    shunned: frozenset[Cell] = frozenset()


def master_worths(battle: Battle, side: Side, weights: Weights) -> Worth:
    """Prices an enemy higher if he is near or has a shot, and a crew by a prize."""
    cache = cache_of(battle.scenario)
    worth = VeteranPlanner.worths(battle, side, weights)
    board, own, enemies = cache.board, in_the_field(battle, side), in_the_field(battle, side.enemy)
    for enemy in enemies if own and len(own) * len(enemies) <= SQUAD**2 else ():
        apart = min(distance_squared(enemy.at, unit.at) for unit in own)
        worth[enemy.id] += weights.near * cache.type_worths[enemy.type.id] / (1 + apart / _NEAR**2)
        reach = cache.ranges[enemy.type.id]
        seen = [u for u in own if board.view(enemy.at, u.shape)[reach] & board.bit(u.at)]
        against = cache.armament_alone(enemy).against
        harms = (against(u).mean_loss * cache.type_worths[u.type.id] for u in seen)
        worth[enemy.id] += weights.dangerous * max(harms, default=0)
    for objective in battle.scenario.objectives:
        if isinstance(objective, Capture) and (prize := battle.units.get(objective.units[0])):
            for crew in nearest((*own, *enemies), prize.at, SQUAD):
                if can_take(battle, crew, prize):
                    apart = distance_squared(crew.at, prize.at)
                    worth[crew.id] += weights.racing_crew / (1 + apart / _NEAR_A_PRIZE**2)
    return worth


class MasterScorer(VeteranScorer):
    """Judges a unit's places as the veteran does, but in a `Style` and with more wishes."""

    def adopt(self, style: Style) -> None:
        """Sets the factors. Early on it is warier, since a man lost then is missed for longest."""
        self.caution *= style.caution * exp(self.weights.early_caution / self.battle.turn)
        self.point_worth *= style.advance
        self.hold *= style.hold
        self._drift, self._shunned = style.drift, style.shunned
        if self.unit.is_vehicle:
            self.point_worth *= self.weights.armoured_advance

    def progress(self, cells: Collection[Cell], area: CellSet) -> dict[Cell, float]:
        """Adds a wish to be within a move of the objective and of a target, and to spread out."""
        values, (east, south) = super().progress(cells, area), self._drift
        for cell in cells if self._shunned else ():
            if cell in self._shunned or cell in self.vehicles:  # He must not be driven to board.
                values[cell] -= _SHUNNED
        if self.goal.task is Task.HOLD:
            away, move = self.goal.distances, pace(self.unit)
            poised = self.point_worth * self.weights.poised
            for cell in cells:
                values[cell] += poised * (move if away[cell] > move else away[cell])
        for cell in cells if east or south else ():
            values[cell] += east * cell[0] + south * cell[1]
        on_foot = area & ~self.board.area(self.vehicles)
        for gain, where in (*self._crowding(on_foot), *self._stalking(on_foot)):
            for cell in self.board.cells(where):
                values[cell] += gain
        return values

    def _crowding(self, area: CellSet) -> Iterator[tuple[float, CellSet]]:
        """Divides the area by the number of friends who are near, and yields each part's cost."""
        at_least = [area] + [0] * _CROWD
        for friend in self.friends:
            if near := area & self.board.disc(friend.at, _GROUP):
                for count in range(_CROWD, 0, -1):
                    at_least[count] |= at_least[count - 1] & near
        at_least.append(0)
        for count in range(1, _CROWD + 1):
            yield -self.weights.spread * count, at_least[count] ^ at_least[count + 1]

    def _stalking(self, area: CellSet) -> Iterator[tuple[float, CellSet]]:
        """Divides the area by the best target within a move and a short shot, with its gain."""
        strike = int(pace(self.unit)) + _STRIKE
        against = self.cache.armament_alone(self.unit).against
        prey = [
            (against(enemy).mean_loss * self.worth[enemy.id], near)
            for enemy in self.enemies
            if (near := area & self.board.disc(enemy.at, strike))
        ]
        for gain, near in sorted(prey, reverse=True):
            yield self.weights.stalking * gain, near & area
            area &= ~near


class MasterPlanner(VeteranPlanner):
    worths = staticmethod(master_worths)
    styles: Mapping[str, Style] = {}

    def afresh(self, styles: Mapping[str, Style], seed: int) -> "MasterPlanner":
        """Returns a planner for another try from here, which shares what this one knows."""
        planner = copy(self)
        planner.styles, planner.random = styles, Random(seed)
        planner.placed, planner.intended = self.placed.copy(), self.intended.copy()
        return planner

    def scorer(self, battle: Battle, unit: Unit) -> Scorer:
        scorer = MasterScorer(battle, unit, self.context, self.lined_up(battle))
        scorer.adopt(self.styles.get(unit.id, Style()))
        return scorer
