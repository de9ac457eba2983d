"""H2 as a bot sees it: what a route risks from the enemy's watch, and when to keep one."""

from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.squads import pace
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import within
from firephase.rules.model.scenario import HouseRule
from firephase.rules.model.units import Unit
from firephase.rules.movement.overwatch import watch_weapons
from firephase.rules.space.cell_sets import CellSet


def watched_ground(battle: Battle, mover: Unit, enemies: list[Unit]) -> list[tuple[CellSet, float]]:
    """Lists where each enemy on watch would fire at the mover, and the share that he would take."""
    cache, zones = cache_of(battle.scenario), []
    for watcher in (enemy for enemy in enemies if enemy.on_watch):
        ready = {weapon.id for weapon in watch_weapons(battle, watcher, mover)}
        attacks = cache.armament(battle, watcher).against(mover).attacks
        if attacks := [attack for attack in attacks if attack.weapon in ready]:
            # He fires as soon as he can, so mostly from afar and at the thickest armour.
            first = max(attacks, key=lambda attack: (attack.terms.radius, -attack.loss))
            zone = cache.board.view(watcher.at, mover.shape)[first.terms.radius]
            if first.hull:
                zone &= cache.board.wedge(watcher.at, watcher.facing)
            zones.append((zone, first.loss))
    return zones


def is_worth_watching(battle: Battle, unit: Unit, enemies: list[Unit]) -> bool:
    """Tells whether the rule is on, and an enemy whom it would fire at could come in range."""
    if HouseRule.OVERWATCH not in battle.scenario.house_rules or unit.inside:
        return False
    return any(
        within(unit.at, enemy.at, weapon.range + round(pace(enemy)))
        for enemy in enemies
        for weapon in watch_weapons(battle, unit, enemy)
    )
