"""A whole placement for an army: what a player is offered, and what bots and the clock take."""

from collections.abc import Collection
from functools import cache
from itertools import cycle
from math import dist, hypot, inf

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Shape, terrain_blockers
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.orders import Placement
from firephase.rules.model.roster import roster
from firephase.rules.model.ruleset import Trait, UnitType
from firephase.rules.model.units import POINT, Side, Unit
from firephase.rules.movement.marches import March
from firephase.rules.setup.armies import terms_of, zone_cells
from firephase.rules.space.sight import has_line

_CELLS_TO_WATCH = 40  # at most: a sample stands for a larger objective
_CROWDING = 1.5  # points of march that it is worth to keep from one neighbour, and one grenade


def formation(battle: Battle, side: Side) -> tuple[Placement, ...]:
    """Places an army well forward, spread out, shared among the objectives, slow men riding."""
    planner = _Planner(battle, side)
    units = roster(battle, side)
    # Vehicles have fewer cells to choose from, and a commander goes where his men are.
    for unit in sorted(units, key=lambda u: (not u.is_vehicle, _leads(u), u.type.move)):
        planner.place(unit)
    return tuple(planner.places[unit.id] for unit in units)


class _Planner:
    def __init__(self, battle: Battle, side: Side) -> None:
        self._battle, self._side = battle, side
        goals = _goals(battle, side)
        ground = sorted(set[Cell]().union(*goals))
        self._goals, self._ground = cycle(goals), ground[:: 1 + len(ground) // _CELLS_TO_WATCH]
        self._commands = cache(self._ground_in_sight)
        self._marches: dict[tuple[frozenset[Cell], bool], March] = {}
        self._cells = {v: zone_cells(battle.scenario, side, vehicle=v) for v in (False, True)}
        self._seats: list[Placement] = []
        self._soldiers: list[Cell] = []
        self.places: dict[str, Placement] = {}
        # Ties fall the same way for both sides of a map that is the same when turned round.
        zones = terms_of(battle.scenario).zones
        self._turned = min(zones[side]) > min(zones[side.enemy])

    def place(self, unit: Unit) -> None:
        if self._seats and not unit.is_vehicle and not _leads(unit):
            seat = self._seats.pop()
            self.places[unit.id] = Placement(unit.id, seat.at, seat.facing, inside=seat.unit)
            return
        goal = next(self._goals)
        taken = {place.at for place in self.places.values()}
        free = sorted(self._cells[unit.is_vehicle] - taken, reverse=self._turned)
        march = self._march(goal, unit.type)

        def drawback(cell: Cell) -> tuple[float, ...]:
            crowd = len(taken.intersection(self._battle.map.neighbours(cell)))
            way = (inf if (cost := march.cost(cell)) is None else cost) / POINT + _CROWDING * crowd
            if unit.has(Trait.GUN):  # it is too slow to go looking for a shot
                return -self._commands(cell), way
            return (self._out_of_command(cell) if _leads(unit) else 0), way

        at = min(free, key=drawback)
        place = self.places[unit.id] = Placement(unit.id, at, _towards(at, goal))
        self._seats += [place] * unit.type.seats
        if not unit.is_vehicle:
            self._soldiers.append(at)

    def _march(self, goal: frozenset[Cell], kind: UnitType) -> March:
        if (key := (goal, kind.is_vehicle)) not in self._marches:
            battle = self._battle
            self._marches[key] = March(battle.map, battle.rules.movement, kind, goal)
        return self._marches[key]

    def _ground_in_sight(self, cell: Cell) -> int:
        blockers = terrain_blockers(self._battle.map)
        return sum(has_line(cell, other, Shape.DIAMOND, blockers) for other in self._ground)

    def _out_of_command(self, cell: Cell) -> int:
        return sum(dist(cell, man) > self._battle.rules.command for man in self._soldiers)


def _goals(battle: Battle, side: Side) -> list[frozenset[Cell]]:
    """Lists the ground that scores, the richest first, or else the enemy's zone."""
    scenario = battle.scenario
    objectives = sorted(scenario.objectives, key=lambda objective: -objective.points)
    grounds = [objective.targets(scenario.units) for objective in objectives]
    return [ground for ground in grounds if ground] or [terms_of(scenario).zones[side.enemy]]


def _leads(unit: Unit) -> bool:
    return unit.has(Trait.COMMANDER)


def _towards(at: Cell, goal: Collection[Cell]) -> Facing:
    middle = [sum(axis) / len(axis) for axis in zip(*goal, strict=True)]
    dx, dy = middle[0] - at.x, middle[1] - at.y
    return max(Facing, key=lambda f: (f.offset[0] * dx + f.offset[1] * dy) / hypot(*f.offset))
