"""T2: where a unit can move, by which path and at what cost."""

from collections.abc import Iterator
from enum import Enum, auto
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from firephase.rules.battle import Battle, require_active
from firephase.rules.crews import can_board, can_take, is_driver
from firephase.rules.events import Pose
from firephase.rules.grid import NEIGHBOURS, Cell, Facing, Terrain
from firephase.rules.melee import locking_cells
from firephase.rules.refusals import Refusal, Why
from firephase.rules.ruleset import Trait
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
    queue = [(0, 0, 0, Route(unit.at, unit.facing))]
    best = {(unit.at, unit.facing): (0, 0)}
    while queue:
        cost, overruns, _, route = heappop(queue)
        if best[route.cell, route.facing] < (cost, overruns):
            continue
        here = ground.entries.get(route.cell)
        if route.previous:
            if here not in (Entry.PASS, Entry.CRUSH):
                yield route
            if here is Entry.ENTER or route.cell in ground.locking:
                continue
        for cell, facing, price in steps(route.cell, route.facing):
            if cost + price > budget:
                continue
            runs_over = cell != route.cell and cell in ground.victims
            score = (cost + price, overruns + runs_over)
            if score < best.get((cell, facing), (budget + 1, 0)):
                best[cell, facing] = score
                heappush(queue, (*score, next(tie), Route(cell, facing, *score, route)))


def destinations(battle: Battle, unit: Unit) -> dict[Cell, Route]:
    """The cheapest route to each other cell."""
    found: dict[Cell, Route] = {}
    for route in routes(battle, unit):
        if route.cell != unit.at:
            found.setdefault(route.cell, route)
    return found


_Step = tuple[Cell, Facing, int]


class _Ground:
    """The map as one mover sees it."""

    def __init__(self, battle: Battle, mover: Unit) -> None:
        self.terrain = battle.map.terrain
        self.movement = battle.rules.movement
        self.costs: dict[Terrain, float] = self.movement.costs(mover.type)
        self.locking = set() if mover.is_vehicle else locking_cells(battle, mover.side)
        self.entries = {
            cell: entry(battle, mover, occupant)
            for cell, occupant in battle.occupants.items()
            if occupant.id != mover.id
        }
        self.victims = {c for c, e in self.entries.items() if e in (Entry.OVERRUN, Entry.CRUSH)}
        self.obstacles = {c for c, e in self.entries.items() if e in (Entry.BARRED, Entry.ENTER)}

    def walk(self, cell: Cell, facing: Facing) -> Iterator[_Step]:
        for dx, dy in NEIGHBOURS:
            if step := self._step(cell, dx, dy, facing, 1):
                yield step

    def drive(self, cell: Cell, facing: Facing) -> Iterator[_Step]:
        dx, dy = facing.offset
        if forwards := self._step(cell, dx, dy, facing, 1):
            yield forwards
        if backwards := self._step(cell, -dx, -dy, facing, self.movement.reverse):
            yield backwards
        for eighths in (1, -1):
            yield cell, facing.turned(eighths), _points(self.movement.turn)

    def _step(self, cell: Cell, dx: int, dy: int, facing: Facing, factor: float) -> _Step | None:
        x, y = cell
        to = Cell(x + dx, y + dy)
        terrain = self.terrain.get(to)
        if terrain not in self.costs or self.entries.get(to) is Entry.BARRED:
            return None
        if dx and dy:
            if self._blocked(Cell(x + dx, y)) and self._blocked(Cell(x, y + dy)):
                return None
            factor *= self.movement.diagonal
        return to, facing, _points(self.costs[terrain] * factor)

    def _blocked(self, cell: Cell) -> bool:
        return self.terrain[cell] not in self.costs or cell in self.obstacles


def _points(cost: float) -> int:
    # Nothing is free, or a turn could go on for ever.
    return round(cost * POINT) or 1
