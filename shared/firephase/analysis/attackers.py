"""Who could attack a unit without moving, by their own lines. `threat` counts their moves too."""

from firephase.rules.combat.weapons import arc, can_harm, cannot_land, out_of_reach, ready_weapons
from firephase.rules.fold import fold
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import TreatmentEnded
from firephase.rules.model.geometry import cells_within, within
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Weapon
from firephase.rules.model.units import Side, Unit
from firephase.rules.space.area import covers, farthest, splashes


def threats(battle: Battle, victim: Unit) -> list[Unit]:
    """Returns the enemies who could attack the victim where he is, without moving."""
    battle = _next_turn(battle, victim.side.enemy)
    longest = max(map(farthest, battle.rules.weapons.values()), default=0)
    near = (u for u in battle.force(victim.side.enemy) if within(u.at, victim.at, longest))
    return [enemy for enemy in near if _threatens(battle, enemy, victim)]


def _threatens(battle: Battle, enemy: Unit, victim: Unit) -> bool:
    return victim.on_map and any(
        within(enemy.at, victim.at, farthest(weapon)) and _can_hit(battle, enemy, weapon, victim)
        for weapon in ready_weapons(battle, enemy)
    )


def _can_hit(battle: Battle, enemy: Unit, weapon: Weapon, victim: Unit) -> bool:
    if not can_harm(weapon, victim):
        return False
    if not out_of_reach(battle, enemy, weapon, victim.at, victim.shape):
        return True
    further = splashes(weapon, victim, bound_to_arc=arc(enemy, weapon) is not None)
    return further and _splash_covers(battle, enemy, weapon, victim.at, victim)


def _splash_covers(battle: Battle, enemy: Unit, weapon: Weapon, cell: Cell, victim: Unit) -> bool:
    centre, radius = (cell, weapon.blast) if weapon.blast else (enemy.at, weapon.range)
    return any(
        within(enemy.at, aim, weapon.range)
        and not cannot_land(battle, enemy, weapon, aim)
        and covers(battle, enemy, weapon, aim, cell, victim.shape)
        for aim in cells_within(battle.map, centre, radius)
    )


def _next_turn(battle: Battle, side: Side) -> Battle:
    """By the time that the side fires, its units will be rested and its patients on their feet."""
    battle = battle.rested_for(side)
    treated = (pair for pair in battle.treatments if pair.medic.side is side)
    return fold(battle, (TreatmentEnded(m.id, p.id, healed=True) for m, p in treated))
