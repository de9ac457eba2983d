"""T2: where a unit can move, by which path and at what cost."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from firephase.rules.battle import Battle, require_active
from firephase.rules.crews import can_board, can_take, is_driver
from firephase.rules.events import Pose
from firephase.rules.grid import NEIGHBOURS, Cell, Facing, Map, Offset, Terrain
from firephase.rules.melee import locking_cells
from firephase.rules.refusals import Refusal, Why
from firephase.rules.ruleset import Movement, Trait, UnitType
from firephase.rules.units import CRIPPLING_DAMAGE, POINT, Unit


class Route(NamedTuple):
    cell: Cell
    facing: Facing
    cost: int = 0  # in thousandths of a point
    overruns: int = 0
    previous: "Route | None" = None

    @property
    def path(self) -> list[Pose]:
        """From where the unit stands, with a pose for each step and each turn."""
        poses = []
        route: Route | None = self
        while route:
            poses.append(Pose(route.cell, route.facing))
            route = route.previous
        return poses[::-1]


class Entry(Enum):
    """What a mover may do with a cell that holds somebody."""

    BARRED = auto()
    PASS = auto()  # but not stop there
    ENTER = auto()  # a vehicle, which ends the move
    OVERRUN = auto()
    CRUSH = auto()  # and not stop there: the wreck stays


def entry(battle: Battle, mover: Unit, occupant: Unit) -> Entry:
    hostile = occupant.side is not mover.side
    if not mover.is_vehicle:
        if not occupant.is_vehicle:
            return Entry.BARRED if hostile else Entry.PASS
        welcome = can_take(battle, mover, occupant) or can_board(battle, mover, occupant)
        return Entry.ENTER if welcome and occupant.id != mover.inside else Entry.BARRED
    if not occupant.is_vehicle:  # S3
        return Entry.OVERRUN if hostile and not mover.has(Trait.GUN) else Entry.BARRED
    if mover.has(Trait.CRUSHER) and occupant.has(Trait.CRUSHABLE):  # V4
        if occupant.lost:
            return Entry.PASS
        return Entry.CRUSH if hostile else Entry.BARRED
    return Entry.BARRED


def require_mobile(battle: Battle, unit: Unit) -> None:
    require_active(unit)
    if is_driver(battle, unit):
        raise Refusal(Why.INSIDE_VEHICLE, unit=unit.id)
    if unit.damage >= CRIPPLING_DAMAGE:
        raise Refusal(Why.IMMOBILISED, unit=unit.id)
    if unit.spent >= unit.allowance:
        raise Refusal(Why.NO_MOVE_LEFT, unit=unit.id)


def routes(battle: Battle, unit: Unit) -> Iterator[Route]:
    """The best route to each place and facing in which the unit can stop, cheapest first."""
    try:
        require_mobile(battle, unit)
    except Refusal:
        return
    ground = _Ground(battle, unit)
    steps = ground.drive if unit.is_vehicle else ground.walk
    budget, tie = unit.allowance - unit.spent, count(1)
    queue: list[_Queued] = [(0, 0, 0, unit.at, unit.facing, None)]
    best = {(unit.at, unit.facing): (0, 0)}
    while queue:
        cost, overruns, _, here, heading, previous = heappop(queue)
        if best[here, heading] < (cost, overruns):
            continue
        route = Route(here, heading, cost, overruns, previous)
        if previous:
            if here not in ground.no_stopping:
                yield route
            if here in ground.dead_ends:
                continue
        for cell, facing, price in steps(here, heading):
            if (total := cost + price) <= budget:
                score = (total, overruns + (cell in ground.victims and cell != here))
                known = best.get((cell, facing))
                if known is None or score < known:
                    best[cell, facing] = score
                    heappush(queue, (total, score[1], next(tie), cell, facing, route))


def destinations(battle: Battle, unit: Unit) -> dict[Cell, Route]:
    """The cheapest route to each other cell."""
    found: dict[Cell, Route] = {}
    for route in routes(battle, unit):
        if route.cell != unit.at:
            found.setdefault(route.cell, route)
    return found


def marches(
    map_: Map,
    movement: Movement,
    unit_type: UnitType,
    goal: Iterable[Cell],
    barred: frozenset[Cell],
) -> dict[Cell, int]:
    """The cost from each cell to the nearest of `goal`, turning free and with nobody about."""
    ways = _ways(map_, movement, unit_type)
    costs = dict.fromkeys(goal, 0)
    queue = sorted((0, cell) for cell in costs)
    while queue:
        cost, here = heappop(queue)
        if cost > costs[here]:
            continue
        for way in ways[here].values():
            cell = way.to
            if cell in barred or (way.corners and barred.issuperset(way.corners)):
                continue
            back = ways[cell].get(cell.to(here), way)  # the goal itself may be barred ground
            if cell not in costs or cost + back.forwards < costs[cell]:
                costs[cell] = cost + back.forwards
                heappush(queue, (costs[cell], cell))
    return costs


_Queued = tuple[int, int, int, Cell, Facing, Route | None]
_Step = tuple[Cell, Facing, int]

# For each facing: ahead, astern, and the two facings that a turn gives.
_HELM = {f: (f.offset, f.turned(4).offset, f.turned(1), f.turned(-1)) for f in Facing}


class _Way(NamedTuple):
    """A step that the terrain allows."""

    to: Cell
    forwards: int
    backwards: int
    corners: tuple[Cell, ...]  # the open cells beside a diagonal: it needs one of them free


class _Ways(dict[Cell, dict[Offset, _Way]]):
    """The steps out of each cell of an empty map, worked out when they are first asked for."""

    def __init__(
        self, map_: Map, costs: tuple[tuple[Terrain, float], ...], diagonal: float, reverse: float
    ) -> None:
        by_terrain = dict(costs)
        self.costs = {cell: by_terrain[t] for cell, t in map_.terrain.items() if t in by_terrain}
        self.diagonal, self.reverse = diagonal, reverse

    def __missing__(self, cell: Cell) -> dict[Offset, _Way]:
        ways = {}
        for dx, dy in NEIGHBOURS:
            to = cell.shifted(dx, dy)
            beside = (cell.shifted(dx, 0), cell.shifted(0, dy)) if dx and dy else ()
            corners = tuple(corner for corner in beside if corner in self.costs)
            if to in self.costs and (corners or not beside):
                cost = self.costs[to] * (self.diagonal if beside else 1)
                ways[dx, dy] = _Way(to, _points(cost), _points(cost * self.reverse), corners)
        self[cell] = ways
        return ways


_shared_ways = lru_cache(maxsize=16)(_Ways)


def _ways(map_: Map, movement: Movement, unit_type: UnitType) -> _Ways:
    costs = tuple(movement.costs(unit_type).items())
    return _shared_ways(map_, costs, movement.diagonal, movement.reverse)


class _Ground:
    """The map as one mover sees it."""

    def __init__(self, battle: Battle, mover: Unit) -> None:
        self.ways = _ways(battle.map, battle.rules.movement, mover.type)
        self.turn = _points(battle.rules.movement.turn)
        cells: dict[Entry, set[Cell]] = {kind: set() for kind in Entry}
        for cell, occupant in battle.occupants.items():
            if occupant.id != mover.id:
                cells[entry(battle, mover, occupant)].add(cell)
        locking = set() if mover.is_vehicle else locking_cells(battle, mover.side)
        self.barred = cells[Entry.BARRED]
        self.obstacles = cells[Entry.BARRED] | cells[Entry.ENTER]
        self.victims = cells[Entry.OVERRUN] | cells[Entry.CRUSH]
        self.no_stopping = cells[Entry.PASS] | cells[Entry.CRUSH]
        self.dead_ends = cells[Entry.ENTER] | locking

    def walk(self, cell: Cell, facing: Facing) -> list[_Step]:
        return [(w.to, facing, w.forwards) for w in self.ways[cell].values() if self._is_open(w)]

    def drive(self, cell: Cell, facing: Facing) -> list[_Step]:
        ahead, astern, right, left = _HELM[facing]
        ways, steps = self.ways[cell], []
        if (way := ways.get(ahead)) and self._is_open(way):
            steps.append((way.to, facing, way.forwards))
        if (way := ways.get(astern)) and self._is_open(way):
            steps.append((way.to, facing, way.backwards))
        return [*steps, (cell, right, self.turn), (cell, left, self.turn)]

    def _is_open(self, way: _Way) -> bool:
        to, _, _, corners = way
        return to not in self.barred and not (corners and self.obstacles.issuperset(corners))


def _points(cost: float) -> int:
    # Nothing is free, or a turn could go on for ever.
    return round(cost * POINT) or 1
