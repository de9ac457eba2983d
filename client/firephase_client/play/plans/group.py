"""A group's move: where each unit stops on the way to a goal."""

from collections.abc import Callable, Iterator, Sequence
from math import dist, isqrt
from operator import countOf
from typing import NamedTuple

from firephase.rules.combat.melee import is_locked
from firephase.rules.combat.targeting import legal_attacks
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance_squared
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Move
from firephase.rules.model.units import POINT, Unit
from firephase.rules.movement.marches import March
from firephase.rules.movement.moving import after_move, fire_on_route, move_along
from firephase.rules.movement.routes import Reach, Route
from firephase.rules.space.sweep import Steps
from firephase_client.play.advice import best_facing
from firephase_client.play.plans.lines import is_between

_DETOUR = 2 * POINT  # A unit gives up this much ground to keep the lines of fire clear.


Shuns = Callable[[Unit], bool]
"""Tells whether a unit had better not stop where it stands."""

_Shots = dict[str, Cell | None]
"""For each unit whose shot should be kept, a cell that it can fire at, unless it has lost all."""


class Stop(NamedTuple):
    """A unit as it will stand after the group's move. One that stays has no `route`."""

    unit: Unit
    route: Route | None = None
    arrived: bool = True  # It has no further to go in later turns.
    watched: bool = False  # Overwatch keeps it from going further.
    wary: bool = False  # Danger does.


class GroupMove(NamedTuple):
    """The stops in the order of their moves, and the battle as they leave it."""

    goal: Cell
    stops: list[Stop]
    after: Battle

    @property
    def orders(self) -> list[Move]:
        return [move_along(stop.unit, stop.route) for stop in self.stops if stop.route]


def group_move(
    battle: Battle, units: Sequence[Unit], goal: Cell, shuns: Shuns = lambda _unit: False
) -> Steps[GroupMove]:
    """Plans the move. Those nearest to the goal go first, and so make room for the others."""
    ways = {}
    for unit in units:
        if unit.is_vehicle not in ways:
            ways[unit.is_vehicle] = _Way(battle, unit, goal)
            yield
    ids = {unit.id for unit in units}
    others = [unit for unit in battle.force(units[0].side) if unit.id not in ids]
    shots: _Shots = {unit.id: aim for unit in others if (aim := first_aim(battle, unit))}
    crowd = isqrt(len(units) - 1) * 3 * POINT // 2  # They cannot all stand on one cell.
    stops: list[Stop] = []
    for unit in sorted(units, key=lambda unit: ways[unit.is_vehicle].left(unit.at)):
        way = ways[unit.is_vehicle]
        stop, battle = yield from _stop(battle, battle.units[unit.id], way, shots, shuns)
        arrived = way.left(stop.unit.at) <= crowd or _is_at_its_end(stop, way, stops)
        stops.append(stop._replace(arrived=arrived))
        shots = _shots_after(battle, stop.unit, shots)
        if not shots[unit.id]:
            del shots[unit.id]
        yield
    return GroupMove(goal, stops, battle)


class _Way:
    """How far each cell is from a goal, for soldiers or for vehicles."""

    def __init__(self, battle: Battle, unit: Unit, goal: Cell) -> None:
        self.goal, map_, movement = goal, battle.map, battle.rules.movement
        passable, nearest = movement.costs(unit.type), goal
        if map_.terrain[goal] not in passable:
            ground = (cell for cell, terrain in map_.terrain.items() if terrain in passable)
            nearest = min(ground, key=lambda cell: distance_squared(cell, goal), default=goal)
        hulks = [u.at for u in battle.occupants.values() if u.is_vehicle and not u.allowance]
        self._march = March(map_, movement, unit.type, [nearest], hulks)

    def left(self, cell: Cell) -> int:
        """Returns the move points to the goal, or the straight distance if no way leads there."""
        cost = self._march.cost(cell)
        return round(POINT * dist(cell, self.goal)) if cost is None else cost

    def leads_from(self, cell: Cell) -> bool:
        return self._march.cost(cell) is not None


def _is_at_its_end(stop: Stop, way: _Way, ahead: Sequence[Stop]) -> bool:
    """Tells whether a unit that stays could get no nearer later either, as its friends move on."""
    unit = stop.unit
    queues = any(one.arrived and distance_squared(one.unit.at, unit.at) <= 2 for one in ahead)
    return not stop.route and bool(unit.inside or queues or not way.leads_from(unit.at))


def _stop(
    battle: Battle, unit: Unit, way: _Way, shots: _Shots, shuns: Shuns
) -> Steps[tuple[Stop, Battle]]:
    """Goes as near as it can, or a little less far if that leaves more units a shot."""
    best, fewest_idle, limit = (Stop(unit), battle), len(shots) + 2, None
    watched = wary = False
    for route in _routes_nearer(battle, unit, way):
        if limit is not None and way.left(route.cell) > limit:
            break
        yield
        there = unit.but(at=route.cell, facing=route.facing)
        if limit is None and shuns(there):
            wary = True
            continue
        if fire_on_route(battle, unit, route):
            watched |= limit is None
            continue
        after = after_move(battle, unit, route)
        if is_locked(after, moved := after.units[unit.id]) or after.result:
            continue
        idle = countOf(_shots_after(after, moved, shots).values(), None) if shots else 0
        # Danger is the slowest to ask about, so a lesser stop is asked only if it would be taken.
        if idle < fewest_idle and (limit is None or not shuns(there)):
            best, fewest_idle = (Stop(moved, route), after), idle
        limit = way.left(route.cell) + _DETOUR if limit is None else limit
        if not fewest_idle:
            break
    if wary and not best[0].route and shuns(unit):  # It would be no safer for staying.
        return (yield from _stop(battle, unit, way, shots, lambda _unit: False))
    return best[0]._replace(watched=watched, wary=wary), best[1]


def _routes_nearer(battle: Battle, unit: Unit, way: _Way) -> Iterator[Route]:
    """Yields a route to each free cell that is nearer to the goal, the nearest first."""
    if unit.inside or is_locked(battle, unit):
        return
    reach, now = Reach(battle, unit), way.left(unit.at)
    cells = [cell for cell in reach.places if cell not in battle.occupants and way.left(cell) < now]
    for cell in sorted(cells, key=lambda cell: (way.left(cell), distance_squared(cell, unit.at))):
        facings = [facing for facing, overruns in reach.places[cell].items() if not overruns]
        if routes := sorted((reach.route(cell, f) for f in facings), key=lambda route: route.cost):
            yield best_facing(battle, unit, routes)


def _shots_after(battle: Battle, moved: Unit, shots: _Shots) -> _Shots:
    """Adds the unit that has moved, and looks again only for the shots that it may have taken."""
    after = {moved.id: first_aim(battle, moved)}
    for name, aim in shots.items():
        friend = battle.units[name]
        clear = aim and not is_between(moved.at, friend.at, aim)
        after[name] = aim if clear else first_aim(battle, friend)
    return after


def first_aim(battle: Battle, unit: Unit) -> Cell | None:
    """Finds a cell at which the unit has a shot. A grenade does not count."""
    return next((plan.aim for plan in legal_attacks(battle, unit) if not plan.weapon.blast), None)
