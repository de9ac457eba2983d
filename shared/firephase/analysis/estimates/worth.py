"""What a unit is worth to its side, counted in healthy riflemen, and what a shot takes off that."""

from functools import lru_cache
from typing import assert_never

from msgspec import Struct, convert

from firephase.files.rulesets import read_data
from firephase.rules.combat.harm import harmed
from firephase.rules.combat.odds import effect_odds, overrun_odds
from firephase.rules.combat.rolls import Tables
from firephase.rules.combat.targeting import Plan, PlannedShot
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance_squared
from firephase.rules.model.objectives import BreakThrough, Capture, Destroy, Hold
from firephase.rules.model.ruleset import Kind, Ruleset, Trait, UnitType, Weapon
from firephase.rules.model.units import CRIPPLING_DAMAGE, Side, Unit
from firephase.rules.movement.crews import can_take
from firephase.rules.victory import points_for, yet_to_score

Worth = dict[str, float]
"""What each unit would be worth if it were whole, by its id."""


class Prices(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """What things are worth. `data/worth.toml` holds the numbers, and says what each one means."""

    point: float
    destroyed_point: float
    runner_point: float
    prize_point: float
    traits: dict[Trait, float]
    heavy_weapon: float
    vehicle_hit: float
    vehicle_gun: float
    vehicle_small_arm: float
    soldier: tuple[float, float, float]
    vehicle: tuple[float, float, float]
    crewless: float
    rider: float
    friendly_fire: float
    ammunition: float
    treatment: float
    doomed: float


PRICES = convert(read_data("worth.toml"), Prices)


def type_worth(rules: Ruleset, unit_type: UnitType) -> float:
    """Returns what a whole unit of the type is worth, by its weapons, its hits and its traits."""
    weapons = [rules.weapons[weapon] for weapon in unit_type.weapons]
    if unit_type.is_vehicle:
        arms = (PRICES.vehicle_gun if w.vehicle else PRICES.vehicle_small_arm for w in weapons)
        return PRICES.vehicle_hit * unit_type.hits + sum(arms)
    heavy = any(w.kind is Kind.MACHINE_GUN or (w.vehicle and w.ammo is None) for w in weapons)
    traits = (worth for trait, worth in PRICES.traits.items() if trait in unit_type.traits)
    return 1 + PRICES.heavy_weapon * heavy + sum(traits)


def type_costs(rules: Ruleset) -> dict[str, float]:
    """Returns each type's cost on the scale of `type_worth`, which stands in for a missing one."""
    worth = {name: type_worth(rules, kind) for name, kind in rules.types.items()}
    costs = {name: kind.cost for name, kind in rules.types.items() if kind.cost}
    scale = sum(map(worth.__getitem__, costs)) / (sum(costs.values()) or 1)
    return worth | {name: scale * cost for name, cost in costs.items()}


def condition(unit: Unit, prices: Prices = PRICES) -> float:
    """Returns the share of the unit's worth that its wounds or damage have left."""
    if unit.damage and unit.lost:
        return 0
    if not unit.type.is_vehicle:
        return prices.soldier[unit.damage]
    left = prices.vehicle[min(unit.damage, CRIPPLING_DAMAGE)]
    return left if unit.crewed else left * prices.crewless


def expected_loss(shot: PlannedShot, prices: Prices = PRICES) -> float:
    """Returns the share of its whole worth that the shot's target can expect to lose."""
    target, known = shot.target, _known_losses(shot.tables, prices)
    key = (target.type.is_vehicle, target.type.hits, target.damage, target.crewed)
    if key not in known:
        whole, effects = condition(target, prices), effect_odds(shot.tables).items()
        known[key] = sum(p * (whole - condition(harmed(target, e), prices)) for e, p in effects)
    return known[key]


@lru_cache(maxsize=4096)  # Summing the exact odds takes longer than planning the shot.
def _known_losses(_tables: Tables, _prices: Prices) -> dict[tuple[bool, int, int, bool], float]:
    """A unit cannot be a cache's key, so the answers are filed here by the target's state."""
    return {}


def overrun_loss(battle: Battle, victim: Unit) -> float:
    """Returns the share of its whole worth that a unit in a vehicle's path can expect to lose."""
    return condition(victim) * float(overrun_odds(battle, victim))


def worths(battle: Battle, by_type: dict[str, float], prices: Prices = PRICES) -> Worth:
    """Returns each unit's worth were it whole, with the points and passengers that hang on it."""
    worth = {unit.id: by_type[unit.type.id] for unit in battle.units.values()}
    for index, objective in enumerate(battle.scenario.objectives):
        match objective:
            case Destroy():
                for unit in yet_to_score(battle, index):
                    scores = points_for(battle.scenario, objective, unit)
                    worth[unit.id] += prices.destroyed_point * scores
            case BreakThrough():
                for unit in yet_to_score(battle, index):
                    worth[unit.id] += prices.runner_point * objective.points
            case Capture():
                turns = min(battle.turns_left, 4)
                for prize in worth.keys() & objective.units:
                    worth[prize] += prices.prize_point * objective.points * turns
            case Hold():
                pass
            case _:
                assert_never(objective)
    for unit in battle.units.values():
        if unit.inside and not unit.lost:
            worth[unit.inside] += PRICES.rider * worth[unit.id]
        elif not (unit.crewed or unit.lost):
            worth[unit.id] *= _odds_of_use(battle, unit) / PRICES.crewless
    return worth


def prize_points(battle: Battle, vehicle: Unit) -> int:
    """Returns what the vehicle scores in a turn for the side that crews it."""
    captures = (o for o in battle.scenario.objectives if isinstance(o, Capture))
    return sum(objective.points for objective in captures if vehicle.id in objective.units)


def _odds_of_use(battle: Battle, empty: Unit) -> float:
    """An empty vehicle counts for the side of the nearest crew: against its own, if need be."""
    crews = [u for u in battle.units.values() if Trait.CREW in u.type.traits and u.standing]
    crews.sort(key=lambda crew: distance_squared(crew.at, empty.at))
    nearest = next((crew for crew in crews if can_take(battle, crew, empty)), None)
    if nearest is None:
        return 0
    return 0.25 if nearest.side is empty.side else -0.25


def gain_by_loss(target: Unit, side: Side, prices: Prices) -> float:
    """Returns what the side gains for each rifleman's worth that the target loses."""
    return -prices.friendly_fire if target.side is side else 1


def ammunition_cost(weapon: Weapon, prices: Prices) -> float:
    return 0 if weapon.ammo is None else prices.ammunition


def attack_worth(plan: Plan, worth: Worth, prices: Prices) -> float:
    """Returns what an attack can expect to cost the enemy, less the cost in friends and rounds."""
    total, side = 0.0, plan.attacker.side
    for shot in plan.shots:
        loss = expected_loss(shot, prices) * worth[shot.target.id]
        total += loss * gain_by_loss(shot.target, side, prices)
    return total - ammunition_cost(plan.weapon, prices)
