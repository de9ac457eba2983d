"""In a campaign, a veteran is worth more than his part in one battle."""

from firephase.bots.weights import Weights
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Unit


def rank_to_spare(battle: Battle, unit: Unit) -> int:
    """Returns the unit's rank, or 0 if there is no later battle to keep it for."""
    war = battle.war
    fighter = war.fighters.get(unit.id) if war and not war.at_last_battle else None
    return fighter.rank if fighter and fighter.side is unit.side else 0


def is_pulled_back(battle: Battle, unit: Unit) -> bool:
    """Tells whether he is a wounded veteran, who has done enough in this battle."""
    return bool(unit.damage and not unit.is_vehicle and rank_to_spare(battle, unit))


def care(battle: Battle, unit: Unit, weights: Weights) -> float:
    """Returns the factor on a bot's caution for this unit."""
    ranked = 1 + weights.rank_care * rank_to_spare(battle, unit)
    return ranked * weights.wounded_care if is_pulled_back(battle, unit) else ranked
