"""A whole placement for an army: what a player is offered, and what bots and the clock take."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import islice
from math import dist, hypot, inf

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Shape, in_wedge, terrain_blockers, within
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.orders import Placement
from firephase.rules.model.roster import roster
from firephase.rules.model.ruleset import Mount, Trait, UnitType
from firephase.rules.model.scenario import HouseRule
from firephase.rules.model.units import POINT, Side, Unit
from firephase.rules.movement.marches import March
from firephase.rules.setup.armies import terms_of, zone_cells
from firephase.rules.space.cover import gives_cover
from firephase.rules.space.sight import has_line

Ground = frozenset[Cell]

_WATCHED = 30  # cells of the objectives at most, and as many of the enemy's ways to them
_STARTS = 6  # cells of the enemy's zone, from which those ways are traced

_LANE = 3  # cells of a vehicle's way, which the rest keep off

# What a unit minds about a cell, in points of march.
_CROWDING = 1.5  # for each neighbour of a soldier, since a burst or a grenade would catch both
_IN_THE_WAY = 3
_COVER = 0.5
_FIELD = 2  # for each cell of a gun's field, since it is too slow to go looking for a shot


class _Survey:
    """The ways to the objectives and the fields of fire that a zone offers one type of unit."""

    def __init__(self, battle: Battle, side: Side, kind: UnitType) -> None:
        scenario, rules = battle.scenario, battle.rules
        self._map, self._kind, zones = battle.map, kind, terms_of(scenario).zones
        self._range = max((rules.weapons[weapon].range for weapon in kind.weapons), default=0)
        # Ties fall the same way for both sides of a map that is the same when turned round.
        self._turned = min(zones[side]) > min(zones[side.enemy])
        free = zone_cells(scenario, side, vehicle=kind.is_vehicle)
        self.zone = sorted(free, reverse=self._turned)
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


def formation(battle: Battle, side: Side) -> tuple[Placement, ...]:
    """Places vehicles on their way, guns where they can fire, and men to take the objectives."""
    planner = _Planner(battle, side)
    units = roster(battle, side)
    for unit in sorted(units, key=_precedence):
        planner.place(unit)
    return tuple(planner.places[unit.id] for unit in units)


def _precedence(unit: Unit) -> tuple[float, ...]:
    """Vehicles get the roads, slow men get the seats, and a commander goes where his men are."""
    return not unit.is_vehicle, unit.has(Trait.COMMANDER), unit.has(Trait.GUN), unit.type.move


class _Planner:
    def __init__(self, battle: Battle, side: Side) -> None:
        self._battle, self._side = battle, side
        self._surveys: dict[str | bool, _Survey] = {}
        self._sent = Counter[Ground]()  # soldiers
        self._seats: list[Placement] = []
        self._soldiers: list[Cell] = []
        self._lanes: set[Cell] = set()
        self.places: dict[str, Placement] = {}

    def place(self, unit: Unit) -> None:
        leads, is_gun = unit.has(Trait.COMMANDER), unit.has(Trait.GUN)
        if self._seats and not unit.is_vehicle and not leads:
            seat = self._seats.pop()
            self.places[unit.id] = Placement(unit.id, seat.at, seat.facing, inside=seat.unit)
            return
        battle, survey = self._battle, self._survey(unit)
        goal, taken = self._goal(survey), {place.at for place in self.places.values()}
        middle, enemy = _middle(goal), _middle(survey.enemy)

        def drawback(cell: Cell) -> tuple[float, ...]:
            minded: float = _IN_THE_WAY * (cell in self._lanes)
            if is_gun:
                minded -= _FIELD * len(survey.field(cell))
            elif not unit.is_vehicle:
                minded += _CROWDING * len(taken.intersection(battle.map.neighbours(cell)))
                if HouseRule.COVER in battle.scenario.house_rules:
                    minded -= _COVER * gives_cover(battle, cell, enemy)
            unled = leads and sum(dist(cell, man) > battle.rules.command for man in self._soldiers)
            return unled, survey.points(goal, cell) + minded, minded, dist(cell, middle)

        at = min((cell for cell in survey.zone if cell not in taken), key=drawback)
        lane = list(islice(survey.way(goal, at), _LANE)) if unit.is_vehicle else []
        facing = _towards(at, (is_gun and survey.field(at)) or lane[:1] or [middle])
        place = self.places[unit.id] = Placement(unit.id, at, facing)
        self._seats += [place] * unit.type.seats
        self._lanes.update(lane)
        if not unit.is_vehicle:
            self._soldiers.append(at)
            self._sent[goal] += 1

    def _survey(self, unit: Unit) -> _Survey:
        """All soldiers go the same ways, and so do all vehicles. A gun has its own field."""
        if (key := unit.type.id if unit.has(Trait.GUN) else unit.is_vehicle) not in self._surveys:
            self._surveys[key] = _Survey(self._battle, self._side, unit.type)
        return self._surveys[key]

    def _goal(self, survey: _Survey) -> Ground:
        """A vehicle takes what is rich and near. Soldiers hold places, so they share them out."""

        def promise(goal: Ground) -> float:
            return survey.goals[goal] / (1 + self._sent[goal]) / (1 + survey.nearest(goal))

        return best if promise(best := max(survey.goals, key=promise)) else survey.enemy


def _middle(cells: Collection[Cell]) -> Cell:
    return Cell(*(round(sum(axis) / len(axis)) for axis in zip(*cells, strict=True)))


def _towards(at: Cell, cells: Collection[Cell]) -> Facing:
    """Returns the facing that has the most of them ahead, and is nearest to their middle."""
    dx, dy = at.to(_middle(cells))

    def fit(facing: Facing) -> tuple[int, float]:
        x, y = facing.offset
        return sum(in_wedge(at, (x, y), cell) for cell in cells), (x * dx + y * dy) / hypot(x, y)

    return max(Facing, key=fit)
