"""T1, T2 and T4: carrying out a move, and taking it back."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from firephase.rules.combat.melee import is_locked
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Moved, MoveUndone, VehicleTaken
from firephase.rules.model.grid import Pose
from firephase.rules.model.orders import Move
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.units import Unit
from firephase.rules.movement.crews import can_take
from firephase.rules.movement.overrun import dodgers, drive, whole_drive
from firephase.rules.movement.overwatch import WatchedPath, WatchShot, watchers
from firephase.rules.movement.routes import Route, require_mobile, route_to
from firephase.rules.movement.surroundings import can_be_sent, only_gets_off, passage
from firephase.rules.resolution import Procedure, Resolution


def move_along(unit: Unit, route: Route) -> Move:
    """Returns the order that takes this route."""
    return Move(unit.id, route.cell, route.facing if unit.is_vehicle else None)


def plan_move(battle: Battle, order: Move, known: Iterable[Route] | None = None) -> Route:
    """Returns the order's route, or raises `Refusal`. Routes that are `known` save a search."""
    unit = battle.unit(order.unit)
    require_mobile(battle, unit)
    if not (terrain := battle.map.terrain.get(order.to)):
        raise Refusal(Why.OFF_MAP)
    facing = order.facing if unit.is_vehicle else None
    if order.to == unit.at and facing in (None, unit.facing):
        raise Refusal(Why.OCCUPIED, cell=str(order.to))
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


def move(battle: Battle, order: Move) -> Procedure:
    """T2: a unit moves by its cheapest route. Raises `Refusal` if it has none."""
    unit = battle.unit(order.unit)
    route = whole_drive(battle, unit, plan_move(battle, order))
    may_dodge = route.overruns and dodgers(battle, route.path[1:])
    needs_dice = bool(may_dodge or next(_fire_on_route(battle, unit, route), None))
    return Procedure(partial(_go, unit, route, rolling=needs_dice), needs_dice)


def fire_on_route(battle: Battle, unit: Unit, route: Route) -> list[WatchShot]:
    """H2: lists the attacks that the move would draw, if none harmed it and nobody dodged."""
    return list(_fire_on_route(battle, unit, whole_drive(battle, unit, route)))


def _fire_on_route(battle: Battle, unit: Unit, route: Route) -> Iterator[WatchShot]:
    if watchers(battle, unit.side.enemy):
        yield from WatchedPath(battle, unit, path := route.path).fire_drawn(battle, unit, path)


def after_move(battle: Battle, unit: Unit, route: Route) -> Battle:
    """Previews the battle after the move, with everyone in the way run over and nobody firing."""
    resolution = Resolution(battle, ())
    _go(unit, whole_drive(battle, unit, route), resolution, rolling=False)
    return resolution.battle


def undo(battle: Battle) -> Procedure:
    """T1: takes the last move back, or raises `Refusal` if it is final."""
    if not battle.savepoints:
        raise Refusal(Why.NOTHING_TO_UNDO)
    return Procedure.of(MoveUndone(battle.savepoints[-1].mover))


def _go(unit: Unit, route: Route, resolution: Resolution, *, rolling: bool) -> None:
    if unit.is_vehicle:
        drive(resolution, unit.id, route.path[1:], route.cost, rolling=rolling)
    else:
        _walk(resolution, unit, route, rolling=rolling)


def _walk(resolution: Resolution, soldier: Unit, route: Route, *, rolling: bool) -> None:
    """H2: he halts wherever he draws fire, and goes on as far as his wounds let him."""
    steps, fired_at = route.steps, False
    watch = WatchedPath(resolution.battle, soldier, route.path) if rolling else None
    while len(steps) > 1:
        path = [Pose(step.cell, step.facing) for step in steps] if watch else []
        if not watch or (halt := watch.first_under_fire(resolution.battle, path)) is None:
            _take_steps(resolution, soldier.id, steps, final=fired_at)
            return
        _take_steps(resolution, soldier.id, steps[: halt + 1], final=True)
        watch.fire(resolution)
        steps, fired_at = _steps_left(resolution.battle, soldier.id, steps[halt:]), True


def _steps_left(battle: Battle, soldier_id: str, steps: list[Route]) -> list[Route]:
    """Gives the steps that he can still pay for. If they are not all, they end on a free cell."""
    soldier = battle.units[soldier_id]
    limit = steps[0].cost + soldier.allowance - soldier.spent
    left = [step for step in steps if step.cost <= limit]
    while 1 < len(left) < len(steps) and left[-1].cell in battle.occupants:
        left.pop()
    return left


def _take_steps(
    resolution: Resolution, soldier_id: str, steps: Sequence[Route], *, final: bool
) -> None:
    battle, soldier, to = resolution.battle, resolution.battle.units[soldier_id], steps[-1].cell
    vehicle = battle.occupants.get(to)
    there = soldier.but(at=to, inside=None)
    stops = vehicle or only_gets_off(battle, soldier) or is_locked(battle, there)
    resolution.emit(
        Moved(
            soldier.id,
            tuple([step.cell for step in steps]),
            soldier.facing,
            spent=soldier.allowance if stops else soldier.spent + steps[-1].cost - steps[0].cost,
            into=vehicle.id if vehicle else None,
            ran=is_locked(battle, soldier),
            final=final,
        )
    )
    if vehicle and can_take(battle, soldier, vehicle):
        resolution.emit(VehicleTaken(soldier.id, vehicle.id))
