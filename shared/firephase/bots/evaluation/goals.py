"""Where each unit should be heading, and what standing there would score."""

from collections.abc import Iterable
from enum import IntEnum, auto
from itertools import count, product
from typing import NamedTuple, assert_never

from firephase.analysis.estimates.scenario_cache import Distances, cache_of
from firephase.analysis.estimates.squads import Squad, nearest, roadblocks
from firephase.analysis.estimates.worth import PRICES, prize_points
from firephase.bots.weights import Weights
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Shape, distance_squared
from firephase.rules.model.grid import Cell
from firephase.rules.model.objectives import BreakThrough, Capture, Destroy, Hold
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.units import CRIPPLING_DAMAGE, Side, Unit
from firephase.rules.movement.crews import can_take
from firephase.rules.setup.armies import terms_of
from firephase.rules.victory import can_hold, can_score, due

_GUARDING = 3  # move points from a prize, or from a place that it cannot hold itself
_OBJECTIVES = 6  # the nearest that a squad chooses between
_EMPTY_VEHICLES = 4


class Task(IntEnum):  # A plain `Enum` is slow to hash.
    """What a unit is to do at its goal."""

    HOLD = auto()
    CAPTURE = auto()
    BREAK_THROUGH = auto()


class Goal(NamedTuple):
    """Cells to head for, and each cell's distance from them in move points."""

    task: Task | None  # None: to close with the enemy, or to guard something from him
    cells: frozenset[Cell]
    distances: Distances
    reward: float = 0  # for ending the move on one of the cells

    @property
    def near_enough(self) -> int:
        """Gives the distance within which no cell is better than another."""
        return self.distances.least

    @property
    def is_race(self) -> bool:
        """Tells whether it goes to whoever gets there first."""
        return self.task in (Task.CAPTURE, Task.BREAK_THROUGH)


def assign_goals(battle: Battle, squad: Squad, weights: Weights) -> dict[str, Goal]:
    """Gives each friend a goal. The best claims go first, and make theirs less pressing."""
    units, centre = squad.friends, squad.friends[0].at
    empty = (u for u in battle.occupants.values() if not (u.crewed or u.lost))
    offer = _near_objectives(battle, centre), nearest(empty, centre, _EMPTY_VEHICLES)
    stopped = roadblocks(battle)
    open_to = {unit.id: _goals(battle, unit, *offer, stopped) for unit in units}
    assigned: dict[str, Goal] = {}
    claims = [(_pull(u, goal, weights), u.id, goal) for u in units for goal in open_to[u.id]]
    claimed = {(goal.task, goal.cells): 0 for _, _, goal in claims}
    while claims:
        priorities = [
            pull / (weights.goal_sharing + claimed[goal.task, goal.cells]) if shared else pull
            for (pull, shared), _, goal in claims
        ]
        _, unit_id, goal = claims[priorities.index(max(priorities))]
        assigned[unit_id] = goal
        claimed[goal.task, goal.cells] += 1
        claims = [claim for claim in claims if claim[1] != unit_id]
    return {unit.id: assigned.get(unit.id) or _hunt(battle, unit, squad) for unit in units}


def _pull(unit: Unit, goal: Goal, weights: Weights) -> tuple[float, bool]:
    """Returns how hard the goal draws the unit, and whether others' claims make that less."""
    if goal.is_race:
        return 100 * goal.reward / (1 + goal.distances[unit.at]), False
    return (goal.reward or 0.2) / (weights.goal_distance + goal.distances[unit.at]), True


def turns_to_act(battle: Battle, side: Side) -> int | None:
    """Counts the turns until the battle ends unwon, if all stays as it is.

    It returns None if the side would then win on points.
    """
    scenario = battle.scenario
    points = {each: battle.points(each) for each in Side}
    held = dict.fromkeys(Side, 0)
    for index, each in product(range(len(scenario.objectives)), Side):
        if (scored := due(battle, index, each)) and scored.units:
            points[each] += scored.points
        elif scored:
            held[each] += scenario.objectives[index].points
    for turns in count(1):
        stakes = scenario.stakes(battle.turn + turns - 1)
        points = {each: points[each] + stakes * held[each] for each in Side}
        reached = scenario.points_to_win and max(points.values()) >= scenario.points_to_win
        if reached or turns >= battle.turns_left:
            break
    return None if points[side] > points[side.enemy] else turns


def urgency(battle: Battle) -> float:
    """Returns the stakes of the count that this turn's moves are for, against a usual turn's."""
    stakes = battle.scenario.stakes
    return stakes(battle.turn + battle.second_on_turn) / stakes(battle.scenario.turns // 2)


def _near_objectives(battle: Battle, centre: Cell) -> list[int]:
    def away(index: int) -> int:
        cells = battle.scenario.objectives[index].targets(battle.units.values())
        return min((distance_squared(centre, at) for at in cells), default=0)

    indices = [i for i, o in enumerate(battle.scenario.objectives) if not isinstance(o, Destroy)]
    return indices if len(indices) <= _OBJECTIVES else sorted(indices, key=away)[:_OBJECTIVES]


def _goals(
    battle: Battle, unit: Unit, objectives: list[int], empty: list[Unit], stopped: frozenset[Cell]
) -> list[Goal]:
    """Lists the goals that the unit has a way to, among these objectives and empty vehicles."""
    goals, cache = [], cache_of(battle.scenario)

    def guard(cells: frozenset[Cell], reward: float = 0) -> None:
        """A gun stays where it is, if it has the place well within its range and in sight."""
        near, board = cache.ranges[unit.type.id] * 2 // 3, cache.board
        sees = unit.has(Trait.GUN) and board.view(unit.at, Shape.DIAMOND)[near] & board.area(cells)
        add(None, cells, reward, near if sees else _GUARDING)

    def add(task: Task | None, cells: Iterable[Cell], reward: float = 0, near: int = 0) -> None:
        goal = frozenset(cells)
        distances = cache.distances(goal, unit.is_vehicle, stopped, near)
        if distances.has_way_from(unit.at):
            goals.append(Goal(task, goal, distances, reward))

    if battle.war and is_pulled_back(battle, unit):
        add(None, terms_of(battle.scenario).zones[unit.side])
        return goals
    for vehicle in empty:
        if can_take(battle, unit, vehicle):
            points = prize_points(battle, vehicle)
            if points or vehicle.damage < CRIPPLING_DAMAGE:
                add(Task.CAPTURE, [vehicle.at], 2 + 2 * PRICES.point * points)
    for index in objectives:
        objective = battle.scenario.objectives[index]
        reward = PRICES.point * objective.points
        match objective:
            case Hold():
                if _is_hunted(battle, unit):
                    continue
                if can_hold(battle.scenario, objective, unit) and not unit.has(Trait.GUN):
                    add(Task.HOLD, objective.cells, reward * urgency(battle))
                else:  # A vehicle wins the ground for the soldiers.
                    guard(objective.cells, reward)
            case BreakThrough():
                if can_score(battle, index, unit):
                    add(Task.BREAK_THROUGH, objective.cells, 2 * reward)
            case Capture():
                prized = battle.units.get(objective.units[0])  # it may be yet to arrive
                if prized and not prized.lost and prized.id != unit.id:
                    guard(frozenset([prized.at]))
            case Destroy():
                pass  # Whoever has no goal goes after the enemy.
            case _:
                assert_never(objective)
    return goals


def _is_hunted(battle: Battle, unit: Unit) -> bool:
    """Tells whether it is unarmed and on the enemy's list, and so has no business in a fight."""
    lists = (o.units for o in battle.scenario.objectives if isinstance(o, Destroy))
    return not unit.type.weapons and any(unit.id in named for named in lists)


def _hunt(battle: Battle, unit: Unit, squad: Squad) -> Goal:
    """Sends the unit after the nearest enemy whom it can hurt, to within half its range."""
    cache = cache_of(battle.scenario)
    against = cache.armament(battle, unit).against
    targets = [e for e in squad.enemies if against(e).slots]
    cells, near = frozenset[Cell](), 0
    if targets and not _is_hunted(battle, unit):
        enemy = min(targets, key=lambda enemy: distance_squared(unit.at, enemy.at))
        cells = frozenset(target.at for target in targets)
        near = against(enemy).widest.radius // 2
    return Goal(None, cells, cache.distances(cells, unit.is_vehicle, frozenset(), near))


def rank_to_spare(battle: Battle, unit: Unit) -> int:
    """Returns the unit's rank, or 0 if there is no later battle to keep it for."""
    war = battle.war
    fighter = war.fighters.get(unit.id) if war and not war.at_last_battle else None
    return fighter.rank if fighter and fighter.side is unit.side else 0


def is_pulled_back(battle: Battle, unit: Unit) -> bool:
    """Tells whether he is a veteran who has been wounded in this battle, and has done enough."""
    if not (unit.damage and not unit.is_vehicle and rank_to_spare(battle, unit)):
        return False
    return not any(began.id == unit.id and began.damage for began in battle.deployed)


def care(battle: Battle, unit: Unit, weights: Weights) -> float:
    """Returns the factor on a bot's caution for this unit."""
    ranked = 1 + weights.rank_care * rank_to_spare(battle, unit)
    return ranked * weights.wounded_care if is_pulled_back(battle, unit) else ranked
