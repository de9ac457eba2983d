"""T1, T2 and T4: carrying out a move, and taking it back."""

from collections.abc import Iterable

from firephase.rules.battle import Battle
from firephase.rules.crews import can_take
from firephase.rules.events import Moved, MoveUndone, VehicleTaken
from firephase.rules.melee import is_locked
from firephase.rules.orders import Move
from firephase.rules.overrun import drive
from firephase.rules.refusals import Refusal, Why
from firephase.rules.resolution import Resolution
from firephase.rules.routes import Entry, Route, entry, require_mobile, routes
from firephase.rules.units import Unit


def move_along(unit: Unit, route: Route) -> Move:
    """The order that takes this route."""
    return Move(unit.id, route.cell, route.facing if unit.is_vehicle else None)


def plan_move(battle: Battle, order: Move, known: Iterable[Route] | None = None) -> Route:
    """The route that the order would take, or `Refusal`. Routes that are `known` save a search."""
    unit = battle.unit(order.unit)
    require_mobile(battle, unit)
    if order.to not in battle.map:
        raise Refusal(Why.OFF_MAP)
    facing = order.facing if unit.is_vehicle else None
    if order.to == unit.at and facing in (None, unit.facing):
        raise Refusal(Why.OCCUPIED, cell=str(order.to))
    terrain = battle.map.terrain[order.to]
    if order.to != unit.at and terrain not in battle.rules.movement.costs(unit.type):
        raise Refusal(Why.IMPASSABLE, terrain=terrain.value)
    occupant = battle.occupants.get(order.to, unit)
    if occupant is not unit and entry(battle, unit, occupant) not in (Entry.ENTER, Entry.OVERRUN):
        raise Refusal(Why.OCCUPIED, cell=str(order.to))
    for route in routes(battle, unit) if known is None else known:
        if route.cell == order.to and facing in (None, route.facing):
            return route
    raise Refusal(Why.TOO_FAR, cell=str(order.to))


def move(resolution: Resolution, order: Move) -> None:
    route = plan_move(resolution.battle, order)
    unit = resolution.battle.units[order.unit]
    if unit.is_vehicle:
        drive(resolution, unit.id, route.path[1:], route.cost)
    else:
        _walk(resolution, unit, route)


def after_move(battle: Battle, unit: Unit, route: Route) -> Battle:
    """What the move would leave, for a preview: here everyone in the way is run over."""
    resolution = Resolution(battle, ())
    if unit.is_vehicle:
        drive(resolution, unit.id, route.path[1:], route.cost, dodging=False)
    else:
        _walk(resolution, unit, route)
    return resolution.battle


def undo(resolution: Resolution) -> None:
    if not resolution.battle.savepoints:
        raise Refusal(Why.NOTHING_TO_UNDO)
    resolution.emit(MoveUndone(resolution.battle.savepoints[-1].mover))


def _walk(resolution: Resolution, soldier: Unit, route: Route) -> None:
    battle = resolution.battle
    vehicle = battle.occupants.get(route.cell)
    stops = vehicle or is_locked(battle, soldier.but(at=route.cell, inside=None))
    resolution.emit(
        Moved(
            soldier.id,
            tuple(pose.cell for pose in route.path),
            soldier.facing,
            spent=soldier.allowance if stops else soldier.spent + route.cost,
            into=vehicle.id if vehicle else None,
            ran=is_locked(battle, soldier),
        )
    )
    if vehicle and can_take(battle, soldier, vehicle):
        resolution.emit(VehicleTaken(soldier.id, vehicle.id))
