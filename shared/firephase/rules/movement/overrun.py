"""S3 and V4: a vehicle's drive, over whoever is in its way."""

from collections.abc import Sequence
from itertools import groupby

from firephase.rules.combat.abilities import dodge_needed
from firephase.rules.combat.harm import harm
from firephase.rules.combat.rolls import Effect, d6_test
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Choice, ChoiceAsked, Moved, Question, RanOver, Step
from firephase.rules.model.grid import Cell, Pose
from firephase.rules.model.units import Unit
from firephase.rules.movement.overwatch import WatchedPath
from firephase.rules.movement.routes import Route
from firephase.rules.movement.step_graph import SCALE
from firephase.rules.movement.surroundings import Surroundings
from firephase.rules.resolution import Resolution


def whole_drive(battle: Battle, vehicle: Unit, route: Route) -> Route:
    """V4: a route that ends on a car goes on to the next cell, if that is free and within the move.

    Otherwise it goes back the way that it came, and takes the whole move. Any other route is whole.
    """
    if not (vehicle.is_vehicle and _holds_car(battle, vehicle, route.cell)):
        return route
    came = [pose for pose in route.path if pose.cell != route.cell]
    entered = route.path[len(came)]
    reversing = came[-1].cell.to(route.cell) != entered.facing.offset
    beyond = route.cell.shifted(*route.facing.turned(4 * reversing).offset)
    price = Surroundings(battle, vehicle).price(route.cell, route.facing, reversing) // SCALE
    left = vehicle.allowance - vehicle.spent
    if battle.occupants.get(beyond, vehicle).id == vehicle.id and route.cost + price <= left:
        return Route(beyond, route.facing, route.cost + price, route.overruns, route)
    while _holds_car(battle, vehicle, route.cell):
        route = Route(came.pop().cell, route.facing, left, route.overruns, route)
    return route


def dodgers(battle: Battle, path: Sequence[Pose]) -> list[Unit]:
    """S3: lists the conscious soldiers on a vehicle's path, nearest first. Each will roll a die."""
    in_the_way = (battle.occupants.get(pose.cell) for pose in path)
    return [unit for unit in in_the_way if unit and unit.standing]


def drive(
    resolution: Resolution,
    vehicle_id: str,
    path: Sequence[Pose],
    cost: int | None = None,
    *,
    rolling: bool = True,
) -> None:
    """Drives up to the first soldier who dodges. His owner's choice takes it on from there.

    A drive that rolls a die uses up the vehicle's move, so that it cannot chase a dodger.
    Such a drive goes on with no `cost`. Unless it is `rolling`, nobody dodges or fires.
    """
    vehicle = resolution.battle.units[vehicle_id]
    spent = vehicle.allowance if cost is None else vehicle.spent + cost
    if not rolling:
        _advance(resolution, vehicle, path, spent, final=cost is None)
        return
    watch, watched, driven = None, 0, 0
    while men := dodgers(battle := resolution.battle, path):
        dodger, vehicle = men[0], battle.units[vehicle_id]
        stop = [pose.cell for pose in path].index(dodger.at)
        while stop and _holds_car(battle, vehicle, path[stop - 1].cell):
            stop -= 1  # it cannot wait on top of a car
        if stop:
            if not watch or stop > watched:
                # A dodge may end the drive at any man, so look no further than it has come.
                watched = stop + driven
                watch = WatchedPath(battle, vehicle, path[:watched])
            _advance_under_fire(resolution, watch, path[:stop], vehicle.allowance, final=True)
            if not resolution.battle.units[vehicle_id].allowance:
                return
        needed = dodge_needed(battle, dodger)
        assert needed is not None  # Only a man who can dodge is among the `dodgers`.
        dodge = d6_test(Step.DODGE, needed, resolution.roll)
        resolution.emit(RanOver(vehicle_id, dodger.id, dodge))
        path, watched, driven = path[stop:], watched - stop, driven + stop
        if dodge.passed:
            resolution.emit(ChoiceAsked(Choice(Question.DODGE, dodger.id, vehicle_id, tuple(path))))
            return
        harm(resolution, dodger, Effect.KILL)
        spent, cost = resolution.battle.units[vehicle_id].allowance, None
    watch = WatchedPath(battle, battle.units[vehicle_id], path)
    _advance_under_fire(resolution, watch, path, spent, final=cost is None)


def _advance_under_fire(
    resolution: Resolution, watch: WatchedPath, path: Sequence[Pose], spent: int, final: bool
) -> None:
    """H2: it halts wherever it draws fire, and goes on if it still can."""
    vehicle = resolution.battle.units[watch.mover.id]
    while (step := watch.first_under_fire(resolution.battle, path)) is not None:
        _advance(resolution, vehicle, path[: step + 1], spent, final=True)
        watch.fire(resolution)
        vehicle, path, final = resolution.battle.units[vehicle.id], path[step + 1 :], True
        if not (path and vehicle.allowance):
            return
    _advance(resolution, vehicle, path, spent, final)


def _advance(
    resolution: Resolution, vehicle: Unit, path: Sequence[Pose], spent: int, final: bool
) -> None:
    """Moves the vehicle along the path, crushing the unconscious and cars with no roll."""
    battle = resolution.battle
    cells = tuple(cell for cell, _ in groupby([vehicle.at, *(pose.cell for pose in path)]))
    resolution.emit(Moved(vehicle.id, cells, path[-1].facing, spent, final=final))
    for pose in path:
        victim = battle.occupants.get(pose.cell, vehicle)
        if victim is not vehicle and not resolution.battle.units[victim.id].lost:
            resolution.emit(RanOver(vehicle.id, victim.id))
            harm(resolution, victim, Effect.KILL)


def _holds_car(battle: Battle, vehicle: Unit, cell: Cell) -> bool:
    occupant = battle.occupants.get(cell)
    return occupant is not None and occupant.is_vehicle and occupant.id != vehicle.id
