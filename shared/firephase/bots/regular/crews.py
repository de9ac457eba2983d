"""When a crew is better off on foot."""

from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.squads import SQUAD, in_the_field, nearest
from firephase.analysis.estimates.worth import PRICES, condition, prize_points
from firephase.bots.evaluation.firing import Firing
from firephase.rules.model.battle import Battle
from firephase.rules.model.scenario import objective_cells
from firephase.rules.model.shapes import Shape
from firephase.rules.model.units import Unit


def is_doomed(battle: Battle, vehicle: Unit) -> bool:
    """Tells whether the shots that the enemy has left this turn will most likely finish it."""
    if vehicle.allowance or prize_points(battle, vehicle):
        return False
    only_it = dict.fromkeys(battle.units, 0.0) | {vehicle.id: 1 / condition(vehicle)}
    left = 1.0
    for enemy in nearest(in_the_field(battle, vehicle.side.enemy), vehicle.at, SQUAD):
        for option in Firing(battle, enemy, only_it).best_of_each_slot():
            left *= 1 - option.gain
    return left < PRICES.doomed


def is_stranded(battle: Battle, vehicle: Unit) -> bool:
    """Tells whether it cannot move, and has neither an enemy nor an objective in sight."""
    if not vehicle.is_vehicle or vehicle.allowance or prize_points(battle, vehicle):
        return False
    cache = cache_of(battle.scenario)
    board = cache.board
    cells = {unit.at for unit in battle.force(vehicle.side.enemy) if unit.active}
    cells |= objective_cells(battle.scenario)
    reach = cache.ranges[vehicle.type.id]
    in_sight = board.view(vehicle.at, Shape.SQUARE)[reach] | board.bit(vehicle.at)
    return not in_sight & board.area(cells)
