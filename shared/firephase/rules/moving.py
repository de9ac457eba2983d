"""T1, T2 and T4: carrying out a move, and taking it back."""

from collections.abc import Iterable

from firephase.rules.battle import Battle
from firephase.rules.crews import can_take
from firephase.rules.events import Moved, MoveUndone, VehicleTaken
from firephase.rules.ground import can_be_sent, only_gets_off, passage
from firephase.rules.melee import is_locked
from firephase.rules.orders import Move
from firephase.rules.overrun import dodgers, drive, whole_drive
from firephase.rules.refusals import Refusal, Why
from firephase.rules.resolution import Action, Resolution
from firephase.rules.routes import Route, require_mobile, route_to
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
    if occupant is not unit and not can_be_sent(battle, passage(battle, unit, occupant)):
        raise Refusal(Why.OCCUPIED, cell=str(order.to))
    if known is None:
        route = route_to(battle, unit, order.to, facing)
    else:
        route = next((r for r in known if r.cell == order.to and facing in (None, r.facing)), None)
    if route:
        return route
    if unit.inside and only_gets_off(battle, unit):
        raise Refusal(Why.TOO_FAR, cell=str(order.to), vehicle=unit.inside)
    raise Refusal(Why.TOO_FAR, cell=str(order.to))


def move(battle: Battle, order: Move) -> Action:
    """The move by its cheapest route. Raises `Refusal`."""
    return _along(battle, battle.unit(order.unit), plan_move(battle, order), dodging=True)


def after_move(battle: Battle, unit: Unit, route: Route) -> Battle:
    """What the move would leave, for a preview: here everyone in the way is run over."""
    resolution = Resolution(battle, ())
    _along(battle, unit, route, dodging=False).carry_out(resolution)
    return resolution.battle


def undo(battle: Battle) -> Action:
    """T1: taking the last move back. Raises `Refusal`."""
    if not battle.savepoints:
        raise Refusal(Why.NOTHING_TO_UNDO)
    return Action.of(MoveUndone(battle.savepoints[-1].mover))


def _along(battle: Battle, unit: Unit, route: Route, *, dodging: bool) -> Action:
    if not unit.is_vehicle:
        return Action(lambda resolution: _walk(resolution, unit, route))
    route = whole_drive(battle, unit, route)
    path = route.path[1:]
    return Action(
        lambda resolution: drive(resolution, unit.id, path, route.cost, dodging=dodging),
        needs_dice=dodging and bool(dodgers(battle, path)),
    )


def _walk(resolution: Resolution, soldier: Unit, route: Route) -> None:
    battle = resolution.battle
    vehicle = battle.occupants.get(route.cell)
    there = soldier.but(at=route.cell, inside=None)
    stops = vehicle or only_gets_off(battle, soldier) or is_locked(battle, there)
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
