"""S3 and V4: a vehicle's drive, over whoever is in its way."""

from collections.abc import Sequence
from itertools import groupby

from firephase.rules.battle import Battle
from firephase.rules.events import Choice, ChoiceAsked, Moved, Pose, Question, RanOver, Step
from firephase.rules.harm import harm
from firephase.rules.resolution import Resolution
from firephase.rules.steps import Effect, d6_test
from firephase.rules.units import Unit


def drive(
    resolution: Resolution,
    vehicle_id: str,
    path: Sequence[Pose],
    cost: int | None = None,
    *,
    dodging: bool = True,
) -> None:
    """Up to the first soldier who dodges: his owner's choice takes it on from there.

    A drive that rolls a die uses up the vehicle's move, so that it cannot chase a dodger.
    Such a drive goes on with no `cost`.
    """
    battle = resolution.battle
    vehicle = battle.units[vehicle_id]
    in_the_way = [_other(battle, vehicle, pose) for pose in path]
    dodger = next((unit for unit in in_the_way if dodging and unit and unit.standing), None)
    if dodger is None:
        _advance(resolution, vehicle, path, cost)
        return

    stop = in_the_way.index(dodger)
    while stop and (car := in_the_way[stop - 1]) and car.is_vehicle:
        stop -= 1  # it cannot wait on top of a car
    if stop:
        _advance(resolution, vehicle, path[:stop], None)
    dodge = d6_test(Step.DODGE, battle.rules.dodge, resolution.roll)
    resolution.emit(RanOver(vehicle_id, dodger.id, dodge))
    if dodge.passed:
        choice = Choice(Question.DODGE, dodger.id, vehicle_id, tuple(path[stop:]))
        resolution.emit(ChoiceAsked(choice))
    else:
        harm(resolution, dodger, Effect.KILL)
        drive(resolution, vehicle_id, path[stop:])


def _advance(resolution: Resolution, vehicle: Unit, path: Sequence[Pose], cost: int | None) -> None:
    """The unconscious and cars are crushed with no roll."""
    battle = resolution.battle
    cells = tuple(cell for cell, _ in groupby([vehicle.at, *(pose.cell for pose in path)]))
    spent = vehicle.allowance if cost is None else vehicle.spent + cost
    resolution.emit(Moved(vehicle.id, cells, path[-1].facing, spent, final=cost is None))
    for pose in path:
        victim = _other(battle, vehicle, pose)
        if victim and not resolution.battle.units[victim.id].lost:
            resolution.emit(RanOver(vehicle.id, victim.id))
            harm(resolution, victim, Effect.KILL)


def _other(battle: Battle, vehicle: Unit, pose: Pose) -> Unit | None:
    occupant = battle.occupants.get(pose.cell)
    return occupant if occupant is not vehicle else None
