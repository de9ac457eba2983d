"""Which attack to suggest first. These weights are the screen's taste, and no rule."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from firephase.analysis.estimates.worth import PRICES, attack_worth
from firephase.analysis.threat import attackers_in_place
from firephase.rules.combat.targeting import Plan, legal_attacks, second_targets
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Face, distance_squared, sector
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import Unit
from firephase.rules.movement.moving import after_move
from firephase.rules.movement.routes import Route

# A player is advised by simpler prices than the bots', in which a soldier's first wound is 1.
_SOLDIER, _VEHICLE = 3.0, 7.0
_PRICES = structs.replace(
    PRICES,
    soldier=(1, 2 / _SOLDIER, 0.6 / _SOLDIER),
    vehicle=(1, 5.2 / _VEHICLE, 3.4 / _VEHICLE),
    crewless=1 / _VEHICLE,
    friendly_fire=2,
    ammunition=0.35,  # A grenade must do this much better than a rifle to be worth throwing.
)
_THREAT = 0.08
_EXPOSURE = {Face.FRONT: 0, Face.LEFT: 1, Face.RIGHT: 1, Face.REAR: 2}


def worth(plan: Plan) -> float:
    """Returns the loss that the attack is expected to deal, less what it costs."""
    targets = {s.target.id: _VEHICLE if s.target.is_vehicle else _SOLDIER for s in plan.shots}
    return attack_worth(plan, targets, _PRICES)


def best_first(plans: Iterable[Plan]) -> list[Plan]:
    return sorted(plans, key=worth, reverse=True)


def ranked_attacks(battle: Battle, unit: Unit) -> list[Plan]:
    """Lists its attacks, best first. A machine gun's counts with its best second target."""

    def at_best(plan: Plan) -> float:
        return max(map(worth, (plan, *second_targets(battle, plan))))

    return sorted(legal_attacks(battle, unit), key=at_best, reverse=True)


def first_by_target(plans: Iterable[Plan]) -> list[Plan]:
    """Keeps only the first plan for each cell that is aimed at."""
    best: dict[Cell, Plan] = {}
    for plan in plans:
        best.setdefault(plan.aim, plan)
    return list(best.values())


def friends_caught(plan: Plan) -> list[Unit]:
    """Lists the attacker's own men whom the attack would hit."""
    return [shot.target for shot in plan.shots if shot.target.side is plan.attacker.side]


def firing_positions(battle: Battle, unit: Unit, routes: Iterable[Sequence[Route]]) -> list[Route]:
    """Lists the routes that give a shot, with good shots and few threats first."""
    scored = []
    for route in (best_facing(battle, unit, to_one_cell) for to_one_cell in routes):
        after = after_move(battle, unit, route)
        moved = after.units[unit.id]
        if shots := [worth(plan) for plan in legal_attacks(after, moved)]:
            scored.append((max(shots) - _THREAT * len(attackers_in_place(after, moved)), route))
    return [route for _score, route in sorted(scored, key=lambda pair: -pair[0])]


def best_facing(battle: Battle, unit: Unit, routes: Sequence[Route]) -> Route:
    """Picks the cheapest of the routes that show the nearest enemy the strongest face."""
    enemies = [enemy.at for enemy in battle.force(unit.side.enemy) if enemy.active]
    if len(routes) == 1 or not enemies:
        return routes[0]
    nearest = min(enemies, key=lambda at: distance_squared(at, routes[0].cell))
    return min(routes, key=lambda route: _EXPOSURE[sector(route.cell, route.facing, nearest)])
