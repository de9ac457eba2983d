"""The ground as a side sees it from its zone: the ways to the objectives, and fields of fire."""

from collections.abc import Iterable, Iterator
from functools import cache
from math import dist, inf

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Shape, in_wedge, terrain_blockers, within
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.ruleset import Mount, UnitType
from firephase.rules.model.units import POINT, Side
from firephase.rules.movement.marches import March
from firephase.rules.setup.armies import terms_of, zone_cells
from firephase.rules.space.sight import has_line

Ground = frozenset[Cell]

_WATCHED = 30  # cells of the objectives at most, and as many of the enemy's ways to them
_STARTS = 6  # cells of the enemy's zone, from which those ways are traced


class GroundSurvey:
    """What the ground offers to one type of unit. It works out only what it is asked."""

    def __init__(self, battle: Battle, side: Side, kind: UnitType) -> None:
        scenario, rules = battle.scenario, battle.rules
        self._map, self._kind, zones = battle.map, kind, terms_of(scenario).zones
        self._range = max((rules.weapons[weapon].range for weapon in kind.weapons), default=0)
        # Ties fall the same way for both sides of a map that is the same when turned round.
        self._turned = min(zones[side]) > min(zones[side.enemy])
        self.zone = sorted(
            zone_cells(scenario, side, vehicle=kind.is_vehicle), reverse=self._turned
        )
        self.enemy = zones[side.enemy]
        grounds = ((one.targets(scenario.units), one.points) for one in scenario.objectives)
        self.goals = {ground: points for ground, points in grounds if ground} or {self.enemy: 1}
        # An army asks the same again for each of its units.
        self._march = cache(lambda goal: March(self._map, rules.movement, kind, goal))
        self.nearest = cache(lambda goal: min(self.points(goal, cell) for cell in self.zone))
        self.field, self._watched = cache(self._field), cache(self._enemy_ground)

    def points(self, goal: Ground, at: Cell) -> float:
        """Returns the move points from the cell to the goal, which are endless with no way."""
        return inf if (cost := self._march(goal).cost(at)) is None else cost / POINT

    def way(self, goal: Ground, at: Cell) -> Iterator[Cell]:
        """Yields the cells that lead from this one to the goal."""
        while 0 < (left := self.points(goal, at)) < inf:
            cells = sorted(self._map.neighbours(at), reverse=self._turned)
            near = {cell: self.points(goal, cell) for cell in cells}
            steps = {
                cell: points + dist(at, cell)
                for cell, points in near.items()
                # No diagonal step passes between two closed cells.
                if points < left
                and min(near.get(by, 0) for by in (Cell(cell.x, at.y), Cell(at.x, cell.y))) < inf
            }
            if not steps:
                return
            yield (at := min(steps, key=steps.__getitem__))

    def _field(self, at: Cell) -> list[Cell]:
        """Lists the watched cells that it could fire at from here, when it faces the best way."""
        blockers = terrain_blockers(self._map)
        near = (cell for cell in self._watched() if cell != at and within(at, cell, self._range))
        seen = [cell for cell in near if has_line(at, cell, Shape.DIAMOND, blockers)]
        if Mount.HULL not in self._kind.weapons.values():
            return seen
        return max(([c for c in seen if in_wedge(at, f.offset, c)] for f in Facing), key=len)

    def _enemy_ground(self) -> list[Cell]:
        """Samples where the enemy will be: on the objectives, and on his ways to them."""
        starts = self._sample(self.enemy, _STARTS)
        ways = (cell for goal in self.goals for at in starts for cell in self.way(goal, at))
        ground = (cell for goal in self.goals for cell in goal)
        return self._sample(ground, _WATCHED) + self._sample(ways, _WATCHED)

    def _sample(self, cells: Iterable[Cell], most: int) -> list[Cell]:
        ordered = sorted(cells, reverse=self._turned)
        return ordered[:: 1 + len(ordered) // most]
