"""Where each unit should be heading, and what standing there would score."""

from itertools import count, product
from typing import NamedTuple

from firephase.bots.survey import Survey
from firephase.bots.worth import POINT_WORTH, prize_points
from firephase.rules.battle import Battle
from firephase.rules.crews import can_take
from firephase.rules.geometry import distance_squared
from firephase.rules.grid import Cell
from firephase.rules.ruleset import Trait
from firephase.rules.scenario import Task
from firephase.rules.units import CRIPPLING_DAMAGE, POINT, Side, Unit
from firephase.rules.victory import can_score, due

_UNREACHABLE = 200 * POINT


class Goal(NamedTuple):
    task: Task | None  # None: to close with the enemy, or to guard something from him
    cells: frozenset[Cell]
    march: dict[Cell, int]
    prize: float = 0  # for ending the move on one of the cells
    near_enough: int = 0

    def away(self, cell: Cell) -> float:
        """In move points."""
        return max(self.near_enough, self.march.get(cell, _UNREACHABLE) / POINT)


def assign_goals(battle: Battle, side: Side, survey: Survey) -> dict[str, Goal]:
    """The best claims go first, and each makes its goal less pressing for the rest."""
    units = [unit for unit in battle.force(side) if unit.active]
    hulks = frozenset(u.at for u in battle.occupants.values() if u.is_vehicle and not u.allowance)
    open_to = {unit.id: _goals(battle, unit, survey, hulks) for unit in units}
    assigned: dict[str, Goal] = {}
    crowd: dict[frozenset[Cell], int] = {}

    def appeal(claim: tuple[Unit, Goal]) -> float:
        unit, goal = claim
        if goal.task in (Task.CAPTURE, Task.BREAK_THROUGH):
            return 100 * goal.prize / (1 + goal.away(unit.at))
        return (goal.prize or 0.2) / (8 + goal.away(unit.at)) / (2 + crowd.get(goal.cells, 0))

    while claims := [(u, goal) for u in units if u.id not in assigned for goal in open_to[u.id]]:
        unit, goal = max(claims, key=appeal)
        assigned[unit.id] = goal
        crowd[goal.cells] = crowd.get(goal.cells, 0) + 1
    return {unit.id: assigned.get(unit.id) or _hunt(battle, unit, survey) for unit in units}


def turns_to_act(battle: Battle, side: Side) -> int | None:
    """Until the battle ends unwon, if all stays as it is. None if the side would win on points."""
    scenario = battle.scenario
    points = {each: battle.points(each) for each in Side}
    income = dict.fromkeys(Side, 0)
    for index, each in product(range(len(scenario.objectives)), Side):
        if scored := due(battle, index, each):
            (points if scored.units else income)[each] += scored.points
    for turns in count(1):
        points = {each: points[each] + income[each] for each in Side}
        reached = scenario.points_to_win and max(points.values()) >= scenario.points_to_win
        if reached or battle.turn + turns > scenario.turns:
            break
    return None if points[side] > points[side.enemy] else turns


def _goals(battle: Battle, unit: Unit, survey: Survey, hulks: frozenset[Cell]) -> list[Goal]:
    def goal(task: Task | None, cells: frozenset[Cell], prize: float = 0, near: int = 0) -> Goal:
        if unit.has(Trait.GUN) and task is not Task.BREAK_THROUGH:  # it covers a place from afar
            near = (
                max([0, *(battle.rules.weapons[weapon].range for weapon in unit.type.weapons)])
                * 2
                // 3
            )
        return Goal(task, cells, survey.marches(cells, unit.is_vehicle, hulks), prize, near)

    goals = [
        goal(
            Task.CAPTURE,
            frozenset([vehicle.at]),
            2 + 2 * POINT_WORTH * prize_points(battle, vehicle),
        )
        for vehicle in battle.occupants.values()
        if can_take(battle, unit, vehicle)
        and (vehicle.damage < CRIPPLING_DAMAGE or prize_points(battle, vehicle))
    ]
    for index, objective in enumerate(battle.scenario.objectives):
        prize = POINT_WORTH * objective.points
        if objective.kind is Task.HOLD:
            goals.append(goal(Task.HOLD, objective.cells, prize))
        elif objective.kind is Task.BREAK_THROUGH and can_score(battle, index, unit):
            goals.append(goal(Task.BREAK_THROUGH, objective.cells, 2 * prize))
        elif objective.kind is Task.CAPTURE:
            vehicle = battle.units[objective.units[0]]
            if not vehicle.lost and vehicle.id != unit.id:
                goals.append(goal(None, frozenset([vehicle.at]), near=3))
    return [goal for goal in goals if unit.at in goal.march]


def _hunt(battle: Battle, unit: Unit, survey: Survey) -> Goal:
    """The nearest enemy whom it can hurt, to within half its range."""
    enemies = [e for e in battle.force(unit.side.enemy) if e.active and e.on_map]
    barrels = survey.barrels(battle, unit, enemies)
    prey = [
        (enemy, max(blow.radius for barrel in against for blow in barrel))
        for enemy, against in zip(enemies, barrels, strict=True)
        if any(against)
    ]
    if not prey:
        return Goal(None, frozenset(), {})
    enemy, reach = min(prey, key=lambda found: distance_squared(unit.at, found[0].at))
    cells = frozenset([enemy.at])
    return Goal(
        None, cells, survey.marches(cells, unit.is_vehicle, frozenset()), near_enough=reach // 2
    )
