"""T4 as a bot sees it: who would reach his goal sooner in a carrier."""

from firephase.analysis.estimates.squads import in_the_field, reach_of
from firephase.bots.evaluation.goals import Goal
from firephase.bots.master.imagined_turn import ImaginedTurn
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import POINT, Unit
from firephase.rules.movement.crews import can_board
from firephase.rules.movement.routes import can_move

_LONG_WALK = 2  # turns


def boarded(battle: Battle, goals: dict[str, Goal]) -> ImaginedTurn:
    """Imagines those with a long walk ahead getting into carriers that have yet to move."""
    turn, fresh = (
        ImaginedTurn(battle),
        [u for u in in_the_field(battle, battle.side) if not u.spent],
    )
    for carrier in (unit for unit in fresh if unit.type.seats and can_move(battle, unit)):
        for soldier in (turn.battle.units[unit.id] for unit in fresh if not unit.is_vehicle):
            if not (can_move(turn.battle, soldier) and can_board(turn.battle, soldier, carrier)):
                continue
            if _gains_by_riding(soldier, carrier, goals):
                reach = reach_of(turn.battle, soldier)
                if carrier.at in reach.places:
                    turn.move(soldier.id, reach.route(carrier.at, soldier.facing))
    return turn


def _gains_by_riding(soldier: Unit, carrier: Unit, goals: dict[str, Goal]) -> bool:
    goal = goals[soldier.id]
    walk = (goal.distances[soldier.at] - goal.near_enough) * POINT / soldier.allowance
    going_his_way = goals[carrier.id].cells == goal.cells or not carrier.type.weapons
    return walk > _LONG_WALK and carrier.allowance > soldier.allowance and going_his_way
