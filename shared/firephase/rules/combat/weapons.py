"""A1, A6 and A7: whether a unit may use a weapon, and where that weapon reaches."""

from collections.abc import Iterable

from firephase.rules.combat.melee import is_locked, lock_forbids
from firephase.rules.model.battle import Battle, require_active
from firephase.rules.model.geometry import Blockers, Shape, cells_within, distance, in_wedge, within
from firephase.rules.model.grid import Cell, Offset, Terrain
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.ruleset import Kind, Mount, Weapon
from firephase.rules.model.units import Unit
from firephase.rules.space.area import aims_that_catch, farthest, splashes
from firephase.rules.space.lines_of_fire import are_mutual, cells_in_line, has_line_to
from firephase.rules.space.neighbours import walled_off
from firephase.rules.space.sight import has_line

_UNSCREENED = (Kind.GRENADE, Kind.FLAME)


def require_attack_left(unit: Unit) -> None:
    """Raises a `Refusal` that gives the cause, unless the unit `has_attack_left`."""
    require_active(unit)
    if why := _why_no_attack(unit):
        raise Refusal(why, unit=unit.id)


def has_attack_left(unit: Unit) -> bool:
    """Says whether it may still attack this turn, with some weapon."""
    return not _why_no_attack(unit) and unit.active


def _why_no_attack(unit: Unit) -> Why | None:
    """Names what bars its attack. A soldier has one, on foot, and none after running."""
    if unit.inside:
        return Why.INSIDE_VEHICLE
    if unit.ran:
        return Why.RAN_FROM_MELEE
    if unit.side in unit.abandoned_by:
        return Why.JUST_ABANDONED
    return Why.ALREADY_FIRED if unit.attack_spent else None


def ready_weapon(battle: Battle, unit: Unit, weapon_id: str) -> Weapon:
    """Returns the weapon if the unit may use it this turn, or raises `Refusal`."""
    require_attack_left(unit)
    if weapon_id not in unit.type.weapons:
        raise Refusal(Why.NO_SUCH_WEAPON, unit=unit.id, weapon=weapon_id)
    weapon = battle.rules.weapons[weapon_id]
    if (why := _why_unready(unit, weapon, is_locked(battle, unit))) is Why.LOCKED_IN_MELEE:
        raise Refusal(why, unit=unit.id)
    if why:
        raise Refusal(why, unit=unit.id, weapon=weapon_id)
    return weapon


def ready_weapons(battle: Battle, unit: Unit) -> list[Weapon]:
    """Returns the weapons that the unit may use this turn."""
    if not has_attack_left(unit):
        return []
    locked, weapons = is_locked(battle, unit), battle.rules.weapons
    return [weapons[w] for w in unit.type.weapons if not _why_unready(unit, weapons[w], locked)]


def _why_unready(unit: Unit, weapon: Weapon, locked: bool) -> Why | None:
    if weapon.id in unit.fired:
        return Why.ALREADY_FIRED
    if locked and lock_forbids(unit, weapon):
        return Why.LOCKED_IN_MELEE
    return Why.NO_AMMO if unit.ammo.get(weapon.id) == 0 else None


def can_harm(weapon: Weapon, target: Unit) -> bool:
    """Says whether the weapon has any effect on the target: a vehicle takes a `vehicle` row."""
    return weapon.vehicle is not None or not target.type.is_vehicle


def arc(unit: Unit, weapon: Weapon) -> Offset | None:
    """Returns the direction that binds the weapon: the course, or the turret's first shot."""
    if not unit.type.is_vehicle:
        return None
    match unit.type.weapons[weapon.id]:
        case Mount.HULL:
            return unit.facing.offset
        case Mount.TURRET:
            return unit.turret
        case Mount.OPEN:
            return None


def blockers_of(battle: Battle, weapon: Weapon) -> Blockers:
    """Returns what stops the weapon. Men screen no grenade or flame, and nothing stops a blow."""
    if weapon.kind is Kind.MELEE:
        return Blockers(battle.map.width)
    return battle.solid_blockers if weapon.kind in _UNSCREENED else battle.blockers


def out_of_reach(
    battle: Battle, unit: Unit, weapon: Weapon, cell: Cell, shape: Shape
) -> Refusal | None:
    """Returns why the weapon does not reach a target of this shape on the cell, if it doesn't."""
    if not within(unit.at, cell, weapon.range):
        return Refusal(Why.OUT_OF_RANGE, distance=distance(unit.at, cell), range=weapon.range)
    if (direction := arc(unit, weapon)) and not in_wedge(unit.at, direction, cell):
        return Refusal(Why.OUTSIDE_ARC, mount=unit.type.weapons[weapon.id].value)
    if not has_line_to(battle, unit, cell, shape, blockers_of(battle, weapon)):
        return Refusal(Why.NO_LINE_OF_FIRE)
    if weapon.kind is Kind.MELEE and cell in walled_off(battle, unit.at):
        return Refusal(Why.WALLED_OFF)
    return None


def cannot_land(battle: Battle, unit: Unit, weapon: Weapon, aim: Cell) -> Refusal | None:
    """A5: returns why a grenade or flame cannot be aimed at the cell, if it cannot."""
    if aim == unit.at and weapon.kind is Kind.FLAME:  # A flame needs a direction.
        return Refusal(Why.NO_TARGET, target=str(aim))
    refusal = out_of_reach(battle, unit, weapon, aim, battle.shape_at(aim))
    hidden = battle.map.terrain[aim] is Terrain.WALL
    if are_mutual(battle) and not (refusal or hidden or aim in battle.occupants):
        # H3 joins two units, so an empty cell still takes the thrower's own line.
        hidden = not has_line(unit.at, aim, Shape.DIAMOND, battle.solid_blockers)
    return refusal or (Refusal(Why.NO_LINE_OF_FIRE) if hidden else None)


def empty_landings(battle: Battle, unit: Unit, weapon: Weapon) -> list[Cell]:
    """Lists, in reading order, the empty cells for which `cannot_land` has no refusal."""
    origin, direction, terrain = unit.at, arc(unit, weapon), battle.map.terrain
    taken, solid = battle.occupants, battle.solid_blockers
    return [
        cell
        for cell in cells_within(battle.map, origin, weapon.range)
        if cell not in taken
        and terrain[cell] is not Terrain.WALL
        and (not direction or in_wedge(origin, direction, cell))
        and has_line(origin, cell, Shape.DIAMOND, solid)
    ]


def can_hit(battle: Battle, unit: Unit, weapon: Weapon, target: Unit) -> bool:
    """Says whether some aim of the weapon would attack the target, if only round a corner (A5)."""
    if not (within(unit.at, target.at, farthest(weapon)) and can_harm(weapon, target)):
        return False
    if not out_of_reach(battle, unit, weapon, target.at, target.shape):
        return True
    further = splashes(weapon, target, bound_to_arc=arc(unit, weapon) is not None)
    aims = aims_that_catch(battle, unit, weapon, target) if further else ()
    return any(not cannot_land(battle, unit, weapon, aim) for aim in aims)


def attackers(battle: Battle, target: Unit) -> list[Unit]:
    """Lists the enemies who have a ready weapon that `can_hit` the target as they all stand."""
    longest = max(map(farthest, battle.rules.weapons.values()), default=0)
    return [
        enemy
        for enemy in (battle.force(target.side.enemy) if target.on_map else ())
        if within(enemy.at, target.at, longest)
        and any(can_hit(battle, enemy, weapon, target) for weapon in ready_weapons(battle, enemy))
    ]


def reach(battle: Battle, unit: Unit, weapon: Weapon, shape: Shape) -> set[Cell]:
    """Returns every other cell that is not `out_of_reach`."""
    seen = cells_in_line(battle, unit, weapon.range, shape, blockers_of(battle, weapon))
    if weapon.kind is Kind.MELEE:
        seen -= walled_off(battle, unit.at)
    if direction := arc(unit, weapon):
        return {cell for cell in seen if in_wedge(unit.at, direction, cell)}
    return seen


def in_field_of_fire(unit: Unit, weapons: Iterable[Weapon], cell: Cell) -> list[Weapon]:
    """Returns those of the unit's weapons that have the cell in range and arc."""
    apart = distance(unit.at, cell)
    in_range = [weapon for weapon in weapons if weapon.range >= apart]
    if not unit.is_vehicle:  # This is only a short cut.
        return in_range
    return [w for w in in_range if not (way := arc(unit, w)) or in_wedge(unit.at, way, cell)]


def field_of_fire(battle: Battle, unit: Unit, weapon: Weapon) -> set[Cell]:
    """Returns the cells in range and arc, with a line or without."""
    direction = arc(unit, weapon)
    in_range = cells_within(battle.map, unit.at, weapon.range)
    return {cell for cell in in_range if not direction or in_wedge(unit.at, direction, cell)}
