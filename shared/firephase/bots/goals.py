"""Where each unit should be heading, and what standing there would score."""

from collections.abc import Iterable
from itertools import count, product
from typing import NamedTuple

from firephase.bots.survey import Survey, in_the_field, longest_range
from firephase.bots.worth import POINT_WORTH, prize_points
from firephase.rules.battle import Battle
from firephase.rules.crews import can_take
from firephase.rules.geometry import distance_squared
from firephase.rules.grid import Cell
from firephase.rules.ruleset import Trait
from firephase.rules.scenario import Task
from firephase.rules.units import CRIPPLING_DAMAGE, POINT, Side, Unit
from firephase.rules.victory import can_score, due

_UNREACHABLE = 1000 * POINT
_GUARDING = 3  # move points from a prize


class Goal(NamedTuple):
    task: Task | None  # None: to close with the enemy, or to guard something from him
    cells: frozenset[Cell]
    march: dict[Cell, int]
    prize: float = 0  # for ending the move on one of the cells
    near_enough: int = 0

    @property
    def is_race(self) -> bool:
        return self.task in (Task.CAPTURE, Task.BREAK_THROUGH)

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
        if goal.is_race:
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
    """Those that it has a way to. If one is to be guarded or held, a gun does it from afar."""
    afar = longest_range(battle.rules, unit.type) * 2 // 3 if unit.has(Trait.GUN) else 0
    goals = []

    def add(task: Task | None, cells: Iterable[Cell], prize: float = 0, near: int = 0) -> None:
        goal = frozenset(cells)
        if unit.at in (march := survey.marches(goal, unit.is_vehicle, hulks)):
            goals.append(Goal(task, goal, march, prize, near))

    for vehicle in battle.occupants.values():
        if can_take(battle, unit, vehicle):
            points = prize_points(battle, vehicle)
            if points or vehicle.damage < CRIPPLING_DAMAGE:
                add(Task.CAPTURE, [vehicle.at], 2 + 2 * POINT_WORTH * points)
    for index, objective in enumerate(battle.scenario.objectives):
        prize = POINT_WORTH * objective.points
        if objective.kind is Task.HOLD and not _is_quarry(battle, unit):
            add(Task.HOLD, objective.cells, prize, afar)
        elif objective.kind is Task.BREAK_THROUGH and can_score(battle, index, unit):
            add(Task.BREAK_THROUGH, objective.cells, 2 * prize)
        elif objective.kind is Task.CAPTURE:
            vehicle = battle.units[objective.units[0]]
            if not vehicle.lost and vehicle.id != unit.id:
                add(None, [vehicle.at], near=afar or _GUARDING)
    return goals


def _is_quarry(battle: Battle, unit: Unit) -> bool:
    """Unarmed, and on the enemy's list: it has no business in a fight."""
    lists = (o.units for o in battle.scenario.objectives if o.kind is Task.DESTROY)
    return not unit.type.weapons and any(unit.id in named for named in lists)


def _hunt(battle: Battle, unit: Unit, survey: Survey) -> Goal:
    """The nearest enemy whom it can hurt, to within half its range."""
    enemies = in_the_field(battle, unit.side.enemy)
    barrels = survey.barrels(battle, unit, enemies)
    prey = [
        (enemy, max(blow.radius for barrel in against for blow in barrel))
        for enemy, against in zip(enemies, barrels, strict=True)
        if any(against)
    ]
    if not prey or _is_quarry(battle, unit):
        return Goal(None, frozenset(), {})
    enemy, reach = min(prey, key=lambda found: distance_squared(unit.at, found[0].at))
    cells = frozenset([enemy.at])
    march = survey.marches(cells, unit.is_vehicle, frozenset())
    return Goal(None, cells, march, near_enough=reach // 2)
