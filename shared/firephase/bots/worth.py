"""What a unit is worth to its side, counted in healthy riflemen, and what a shot takes off that."""

from functools import lru_cache

from firephase.rules.battle import Battle
from firephase.rules.crews import can_take
from firephase.rules.geometry import distance_squared
from firephase.rules.harm import harmed
from firephase.rules.odds import effect_odds, overrun_odds
from firephase.rules.ruleset import Kind, Ruleset, Trait, UnitType
from firephase.rules.scenario import Task
from firephase.rules.steps import Tables
from firephase.rules.targeting import Plan, PlannedShot
from firephase.rules.units import CRIPPLING_DAMAGE, Unit
from firephase.rules.victory import can_score

Worth = dict[str, float]
"""By unit id."""

POINT_WORTH = 0.6  # of a victory point

_TRAITS = {Trait.COMMANDER: 0.5, Trait.SNIPER: 0.3, Trait.MEDIC: 0.1, Trait.CREW: -0.3}
_SOLDIER = (1.0, 0.65, 0.1)  # what is left of him, by his wounds
_VEHICLE = (1.0, 0.75, 0.45)
_CREWLESS = 0.1


def type_worth(rules: Ruleset, unit_type: UnitType) -> float:
    """What a whole unit of the type is worth, by its weapons, its hits and its traits."""
    weapons = [rules.weapons[weapon] for weapon in unit_type.weapons]
    if unit_type.is_vehicle:
        return 0.4 * unit_type.hits + sum(1.4 if weapon.vehicle else 0.8 for weapon in weapons)
    heavy = any(w.kind is Kind.MACHINE_GUN or (w.vehicle and w.ammo is None) for w in weapons)
    return 1 + 0.3 * heavy + sum(v for trait, v in _TRAITS.items() if trait in unit_type.traits)


def condition(unit: Unit) -> float:
    """The share of its worth that its wounds or damage have left."""
    if unit.lost:
        return 0
    if not unit.is_vehicle:
        return _SOLDIER[unit.damage]
    return _VEHICLE[min(unit.damage, CRIPPLING_DAMAGE)] * (1 if unit.crewed else _CREWLESS)


def expected_loss(shot: PlannedShot) -> float:
    """The share of its whole worth that the target can expect to lose."""
    target, known = shot.target, _known_losses(shot.tables)
    key = (target.is_vehicle, target.type.hits, target.damage, target.crewed)
    if key not in known:
        effects = effect_odds(shot.tables).items()
        known[key] = sum(p * (condition(target) - condition(harmed(target, e))) for e, p in effects)
    return known[key]


@lru_cache(maxsize=4096)
def _known_losses(tables: Tables) -> dict[tuple[bool, int, int, bool], float]:
    """A unit cannot be a cache's key, so the answers are filed here by the target's state."""
    return {}


def overrun_loss(battle: Battle, victim: Unit) -> float:
    """The same for one who is in a vehicle's path."""
    return condition(victim) * float(overrun_odds(battle, victim))


def worths(battle: Battle, by_type: dict[str, float]) -> Worth:
    """Of each unit were it whole, with the points that hang on it and the men who ride in it."""
    worth = {unit.id: by_type[unit.type.id] for unit in battle.units.values()}
    turns_left = battle.scenario.turns - battle.turn + 1
    for index, objective in enumerate(battle.scenario.objectives):
        reward = POINT_WORTH * objective.points
        for unit in (battle.units[named] for named in objective.units or worth if named in worth):
            if objective.kind is Task.DESTROY:
                worth[unit.id] += reward * (unit.side.enemy in objective.sides)
            elif objective.kind is Task.BREAK_THROUGH:
                worth[unit.id] += reward * can_score(battle, index, unit)
            elif objective.kind is Task.CAPTURE:
                worth[unit.id] += reward * min(turns_left, 4)
    for unit in battle.units.values():
        if unit.inside and not unit.lost:
            worth[unit.inside] += 0.7 * worth[unit.id]
        elif unit.is_vehicle and not unit.crewed:
            worth[unit.id] *= _odds_of_use(battle, unit) / _CREWLESS
    return worth


def prize_points(battle: Battle, vehicle: Unit) -> int:
    """What it scores in a turn for the side that crews it."""
    captures = (o for o in battle.scenario.objectives if o.kind is Task.CAPTURE)
    return sum(objective.points for objective in captures if vehicle.id in objective.units)


def _odds_of_use(battle: Battle, empty: Unit) -> float:
    """An empty vehicle counts for the side of the nearest crew: against its own, if need be."""
    crews = [u for u in battle.units.values() if u.standing and can_take(battle, u, empty)]
    nearest = min(crews, key=lambda crew: distance_squared(crew.at, empty.at), default=None)
    if nearest is None:
        return 0
    return 0.25 if nearest.side is empty.side else -0.25


def gain(plan: Plan, worth: Worth) -> float:
    """What an attack can expect to cost the enemy, less what it costs friends."""
    side = plan.attacker.side
    return sum(
        expected_loss(shot) * worth[shot.target.id] * (-1.2 if shot.target.side is side else 1)
        for shot in plan.shots
    )
