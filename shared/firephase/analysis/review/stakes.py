"""Whether an order could still change the result."""

from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.rules.model.battle import Battle
from firephase.rules.model.objectives import (
    Held,
    Objective,
)
from firephase.rules.model.units import POINT, Side, Unit
from firephase.rules.victory import points_for, uncounted

DECIDED = 0.1  # A side with less of a chance than this has as good as lost.


def matters(chance: float, better: float) -> bool:
    """Tells whether the result hung on the difference between these two win chances."""
    return better > DECIDED and chance < 1 - DECIDED


def is_open(first: float, last: float) -> bool:
    """Tells whether a phase that began and ended at these win chances is worth a look."""
    return max(first, last) >= DECIDED / 3 and min(first, last) <= 1 - DECIDED / 2


def is_settled(battle: Battle) -> bool:
    """Tells whether a side can neither catch up on points nor wipe the other out."""
    for side in Side:
        behind = battle.points(side.enemy) - battle.points(side)
        enemies = sum(unit.active for unit in battle.force(side.enemy))
        if behind > _most_points(battle, side) and enemies > _most_attacks(battle, side):
            return True
    return False


def steps_to(
    battle: Battle, objective: Objective, unit: Unit, *, in_time: bool = True
) -> int | None:
    """Returns the way to the objective's ground in points of move, if the unit has one."""
    cells = objective.targets(battle.units.values())
    draws_it = isinstance(objective, Held) or (objective.cells and unit.side in objective.sides)
    if not (cells and draws_it):
        return None
    way = cache_of(battle.scenario).distances(cells, unit.is_vehicle, frozenset(), 0)[unit.at]
    most = (battle.turns_left - 1) * unit.allowance / POINT if in_time else len(battle.map.terrain)
    return round(way) if way <= most else None


def _most_points(battle: Battle, side: Side) -> int:
    most = 0
    for index, objective in enumerate(battle.scenario.objectives):
        if side in objective.sides:
            if isinstance(objective, Held):
                most += objective.points * battle.turns_left
            else:
                units = [*uncounted(battle, index), *battle.awaited.values()]
                most += sum(points_for(battle.scenario, objective, unit) for unit in units)
    return most


def _most_attacks(battle: Battle, side: Side) -> int:
    force = [*battle.force(side), *(u for u in battle.awaited.values() if u.side is side)]
    each_turn = sum(len(unit.type.weapons) if unit.is_vehicle else 1 for unit in force)
    return each_turn * battle.turns_left
