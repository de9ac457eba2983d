"""A3, with the exceptions of S2, V1 and H1: how well a unit aims and dodges, and why.

A skill or a house rule that changes either is written here alone. Every shot is planned from these
answers, and forecasts that remember a shot file it under `as_attacker` and `as_target`.
"""

from collections.abc import Hashable
from typing import NamedTuple

from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Accuracy, Reason
from firephase.rules.model.geometry import Face, sector, within
from firephase.rules.model.ruleset import Kind, Level, SkillName, Trait, Weapon
from firephase.rules.model.units import PLACE, THIS_TURN, Unit, unit_key
from firephase.rules.space.cover import is_covered

_UNTESTED = {Kind.GRENADE: Reason.GRENADE, Kind.FLAME: Reason.FLAME, Kind.MELEE: Reason.MELEE}
_LEVELS = tuple(Level)


def accuracy(
    battle: Battle, attacker: Unit, weapon: Weapon, target: Unit, face: Face | None
) -> Accuracy:
    """Returns the level that the shot is rolled at, or that it needs no roll, with the reason."""
    level, reason, skill = _in_the_open(battle, attacker, weapon, target, face)
    if cover := is_covered(battle, attacker, weapon, target):
        # H1: at close range, where the book has no roll, it is one at the shooter's usual level.
        if level:
            level = _moved_by(level, -1)
        else:
            level, _reason, skill = aim_of(battle, attacker)
    if level is None:
        return Accuracy(reason)
    return Accuracy(reason, level, battle.rules.accuracy[level], cover, skill)


def _in_the_open(
    battle: Battle, attacker: Unit, weapon: Weapon, target: Unit, face: Face | None
) -> tuple[Level | None, Reason, SkillName]:
    if not (is_vehicle := target.type.is_vehicle) and weapon.infantry is None:
        return Level.REDUCED, Reason.HEAVY_WEAPON, ()
    if is_vehicle and face is not sector(target.at, target.facing, attacker.at):
        return Level.REDUCED, Reason.OFF_SECTOR, ()
    if weapon.kind in _UNTESTED:
        return None, _UNTESTED[weapon.kind], ()
    if within(attacker.at, target.at, weapon.close):
        return None, Reason.CLOSE_RANGE, ()
    return aim_of(battle, attacker)


class Marksmanship(NamedTuple):
    """A unit's own level of accuracy, and the reason that players are given for it."""

    level: Level
    reason: Reason
    skill: SkillName = ()  # that has raised it


_BEST_DODGE = 2  # a 1 always fails

# These never change the odds of a shot, but for the skills, which count by what they do.
_NO_MATTER = "id", "side", "ammo", "skills", "driver", "abandoned_by", "arrives", *PLACE, *THIS_TURN
_attacker_key = unit_key(without=(*_NO_MATTER, "damage", "crewed"))
_target_key = unit_key(without=(*_NO_MATTER, "type"))

_STANDARD = Marksmanship(Level.STANDARD, Reason.STANDARD)
_COMMANDED = Marksmanship(Level.INCREASED, Reason.COMMANDER_NEAR)
_COMMANDER = Marksmanship(Level.INCREASED, Reason.IS_COMMANDER)
_SNIPER = Marksmanship(Level.INCREASED, Reason.SNIPER)
_COMMANDED_SNIPER = Marksmanship(Level.SUPER, Reason.SNIPER_AND_COMMANDER)


def aim_of(battle: Battle, unit: Unit) -> Marksmanship:
    """Returns how well the unit shoots, before range, armour and cover have their say."""
    aim = _aim_by_type(battle, unit)
    for skill in unit.skills:
        if (level := _moved_by(aim.level, skill.aim)) is not aim.level:
            aim = Marksmanship(level, aim.reason, tuple(sorted(skill.name.items())))
    return aim


def _moved_by(level: Level, steps: int) -> Level:
    """Returns the level that is so many steps better, from `low` to `super` at most."""
    return _LEVELS[max(0, min(_LEVELS.index(level) + steps, len(_LEVELS) - 1))]


def _aim_by_type(battle: Battle, unit: Unit) -> Marksmanship:
    traits = unit.type.traits
    if Trait.COMMANDER in traits:
        return _COMMANDER
    commanded = _is_commanded(battle, unit)
    if Trait.SNIPER in traits:
        return _COMMANDED_SNIPER if commanded else _SNIPER
    return _COMMANDED if commanded else _STANDARD


def dodge_needed(battle: Battle, unit: Unit) -> int | None:
    """Returns the roll on which the unit dodges a heavy weapon or a vehicle, if it can at all."""
    if not unit.standing:
        return None
    needed = battle.rules.dodge
    for skill in unit.skills:
        needed = max(needed - skill.dodge, min(needed, _BEST_DODGE))
    return needed


def _is_commanded(battle: Battle, unit: Unit) -> bool:
    """Says whether a commander is near. He helps soldiers and guns, but no other vehicle."""
    if unit.type.is_vehicle and not unit.has(Trait.GUN):
        return False
    for other in battle.commanders:
        if (
            other.side is unit.side
            and other.id != unit.id
            and within(other.at, unit.at, battle.rules.command)
        ):
            return True
    return False


def as_attacker(battle: Battle, unit: Unit) -> Hashable:
    """Returns a key that units share if their shots from the same place have the same odds."""
    return _attacker_key(unit), aim_of(battle, unit)


def as_target(battle: Battle, unit: Unit) -> Hashable:
    """Returns a key that units share if the same shot at them on the map has the same odds."""
    on_the_map = unit.but(inside=None) if unit.inside else unit
    kind = unit.type.id if unit.type.is_vehicle else unit.type.armour[None]
    return kind, _target_key(unit), dodge_needed(battle, on_the_map)
