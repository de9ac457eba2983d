"""T4 as a bot sees it: who would reach his goal sooner in a carrier."""

from firephase.bots.drafts import Draft
from firephase.bots.goals import Goal
from firephase.bots.squads import in_the_field, reach_of
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import POINT, Unit
from firephase.rules.movement.crews import can_board
from firephase.rules.movement.routes import can_move

_LONG_WALK = 2  # turns


def boarded(battle: Battle, goals: dict[str, Goal]) -> Draft:
    """The moves by which those with a long walk ahead get into carriers that have yet to move."""
    draft, fresh = Draft(battle), [u for u in in_the_field(battle, battle.side) if not u.spent]
    for carrier in (unit for unit in fresh if unit.type.seats and can_move(battle, unit)):
        for soldier in (draft.battle.units[unit.id] for unit in fresh if not unit.is_vehicle):
            if not (can_move(draft.battle, soldier) and can_board(draft.battle, soldier, carrier)):
                continue
            if _gains_by_riding(soldier, carrier, goals):
                reach = reach_of(draft.battle, soldier)
                if carrier.at in reach.places:
                    draft.move(soldier.id, reach.route(carrier.at, soldier.facing))
    return draft


def _gains_by_riding(soldier: Unit, carrier: Unit, goals: dict[str, Goal]) -> bool:
    goal = goals[soldier.id]
    walk = (goal.distances[soldier.at] - goal.near_enough) * POINT / soldier.allowance
    going_his_way = goals[carrier.id].cells == goal.cells or not carrier.type.weapons
    return walk > _LONG_WALK and carrier.allowance > soldier.allowance and going_his_way
