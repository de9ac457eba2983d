"""Where each enemy could attack a unit, by the enemy's own lines: sight is not always mutual."""

from collections.abc import Iterator

from firephase.rules.area import covers
from firephase.rules.battle import Battle
from firephase.rules.events import TreatmentEnded
from firephase.rules.fold import fold
from firephase.rules.geometry import cells_within, within
from firephase.rules.grid import Cell, Terrain
from firephase.rules.moving import after_move
from firephase.rules.neighbours import neighbours
from firephase.rules.routes import destinations, routes
from firephase.rules.ruleset import Kind, Mount, Weapon
from firephase.rules.units import Side, Unit
from firephase.rules.weapons import arc, can_harm, cannot_land, out_of_reach, reach, ready_weapons


def danger_now(battle: Battle, victim: Unit) -> set[Cell]:
    """The cells for which `threats_at` names anyone."""
    battle = _without(battle, victim)
    zone: set[Cell] = set()
    for enemy in battle.force(victim.side.enemy):
        zone |= _zone(battle, enemy, victim, zone)
    return zone


def danger_after_move(battle: Battle, victim: Unit) -> Iterator[tuple[str, set[Cell]]]:
    """By enemy id, where he could attack the victim after a move, if the others stay.

    It comes in small steps, for a caller who must stay live: each enemy's zone, as it grows.
    """
    battle = _without(battle, victim)
    for enemy in battle.force(victim.side.enemy):
        zone = _zone(battle, enemy, victim, set())
        yield enemy.id, zone
        for moved, shooter in _stances(battle, enemy):
            zone |= _zone(moved, shooter, victim, zone) - {shooter.at}
            yield enemy.id, zone


def threats(battle: Battle, victim: Unit) -> list[Unit]:
    """The enemies who could attack the victim where he is, without moving."""
    return _threats(_next_turn(battle, victim.side.enemy), victim)


def threats_at(battle: Battle, victim: Unit, cell: Cell) -> list[Unit]:
    """The same, were the victim on this cell instead of his own."""
    enemies = _threats(_without(battle, victim), victim.but(at=cell, inside=None))
    return [enemy for enemy in enemies if enemy.at != cell]


def _threats(battle: Battle, victim: Unit) -> list[Unit]:
    farthest = max(map(_farthest, battle.rules.weapons.values()), default=0)
    near = (u for u in battle.force(victim.side.enemy) if within(u.at, victim.at, farthest))
    return [enemy for enemy in near if _threatens(battle, enemy, victim)]


def _threatens(battle: Battle, enemy: Unit, victim: Unit) -> bool:
    return victim.on_map and any(
        within(enemy.at, victim.at, _farthest(weapon)) and _can_hit(battle, enemy, weapon, victim)
        for weapon in ready_weapons(battle, enemy)
    )


def _farthest(weapon: Weapon) -> int:
    """The throw and the blast can each gain up to half a cell by G1."""
    return weapon.range + weapon.blast + 1 if weapon.blast else weapon.range


def _can_hit(battle: Battle, enemy: Unit, weapon: Weapon, victim: Unit) -> bool:
    if not can_harm(weapon, victim):
        return False
    if not out_of_reach(battle, enemy, weapon, victim.at, victim.shape):
        return True
    splashes = _splashes(enemy, weapon, victim)
    return splashes and _splash_covers(battle, enemy, weapon, victim.at, victim)


def _zone(battle: Battle, enemy: Unit, victim: Unit, known: set[Cell]) -> set[Cell]:
    """Cells in `known` may be left out, which spares most of the costly tests of a splash."""
    weapons = [weapon for weapon in ready_weapons(battle, enemy) if can_harm(weapon, victim)]
    reaches = [(weapon, reach(battle, enemy, weapon, victim.shape)) for weapon in weapons]
    zone = set().union(*(cells for _weapon, cells in reaches))
    for weapon, cells in reaches:
        if _splashes(enemy, weapon, victim):
            hidden = _near_aims(battle, enemy, weapon, cells) - zone - known - {enemy.at}
            zone |= {cell for cell in hidden if _splash_covers(battle, enemy, weapon, cell, victim)}
    if victim.standing and enemy.standing and all(w.kind is not Kind.MELEE for w in weapons):
        zone -= set(neighbours(battle, enemy.at))  # locked there, with nothing to strike with
    return zone


def _splashes(enemy: Unit, weapon: Weapon, victim: Unit) -> bool:
    """A blast reaches round corners, and a hull flame beyond its arc, where no aim does."""
    if weapon.kind is Kind.FLAME:
        return arc(enemy, weapon) is not None
    return bool(weapon.blast) and not victim.is_vehicle


def _splash_covers(battle: Battle, enemy: Unit, weapon: Weapon, cell: Cell, victim: Unit) -> bool:
    centre, radius = (cell, weapon.blast) if weapon.blast else (enemy.at, weapon.range)
    return any(
        within(enemy.at, aim, weapon.range)
        and not cannot_land(battle, enemy, weapon, aim)
        and covers(battle, enemy, weapon, aim, cell, victim.shape)
        for aim in cells_within(battle.map, centre, radius)
    )


def _near_aims(battle: Battle, enemy: Unit, weapon: Weapon, in_reach: set[Cell]) -> set[Cell]:
    """No fewer cells than a splash could cover: only these are worth the full test."""
    if not weapon.blast:
        return set(cells_within(battle.map, enemy.at, weapon.range))
    vehicles = (unit.at for unit in battle.occupants.values() if unit.is_vehicle)
    near = {enemy.at, *in_reach, *(at for at in vehicles if within(enemy.at, at, weapon.range))}
    near = {aim for aim in near if battle.map.terrain[aim] is not Terrain.WALL}
    for _step in range(weapon.blast):
        near = near.union(*map(battle.map.neighbours, near))
    return near


def _stances(battle: Battle, enemy: Unit) -> Iterator[tuple[Battle, Unit]]:
    """Each way that he could stand after his move. A crew may end up in a vehicle."""
    facing_matters = Mount.HULL in enemy.type.weapons.values()
    for route in routes(battle, enemy) if facing_matters else destinations(battle, enemy).values():
        moved = after_move(battle, enemy, route)
        shooter = moved.occupants[route.cell]
        if enemy.id in (shooter.id, shooter.driver):
            yield moved, shooter


def _next_turn(battle: Battle, side: Side) -> Battle:
    """By the time that the side fires, its units will be rested and its patients on their feet."""
    battle = battle.rested_for(side)
    treated = (pair for pair in battle.treatments if pair.medic.side is side)
    return fold(battle, (TreatmentEnded(m.id, p.id, healed=True) for m, p in treated))


def _without(battle: Battle, victim: Unit) -> Battle:
    """As the enemy's turn will begin, with the victim lifted off the map."""
    battle = _next_turn(battle, victim.side.enemy)
    others = (unit for unit in battle.units.values() if victim.id not in (unit.id, unit.inside))
    return battle.but(units={unit.id: unit for unit in others})
