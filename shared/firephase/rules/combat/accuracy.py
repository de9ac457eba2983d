"""A3, with the exceptions of S2, V1 and H1: the accuracy that a shot needs, and why."""

from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Accuracy, Reason
from firephase.rules.model.geometry import Face, sector, within
from firephase.rules.model.ruleset import Kind, Level, Trait, Weapon
from firephase.rules.model.units import Unit
from firephase.rules.space.cover import is_covered, one_worse

_UNTESTED = {Kind.GRENADE: Reason.GRENADE, Kind.FLAME: Reason.FLAME, Kind.MELEE: Reason.MELEE}

_LEVELS = {
    Reason.HEAVY_WEAPON: Level.REDUCED,
    Reason.OFF_SECTOR: Level.REDUCED,
    Reason.STANDARD: Level.STANDARD,
    Reason.COMMANDER_NEAR: Level.INCREASED,
    Reason.IS_COMMANDER: Level.INCREASED,
    Reason.SNIPER: Level.INCREASED,
    Reason.SNIPER_AND_COMMANDER: Level.SUPER,
}


def accuracy(
    battle: Battle, attacker: Unit, weapon: Weapon, target: Unit, face: Face | None
) -> Accuracy:
    """The level that the shot is rolled at, or that it needs no roll, with the reason."""
    reason = _reason(battle, attacker, weapon, target, face)
    level = _LEVELS.get(reason)
    if cover := is_covered(battle, attacker, weapon, target):
        # H1: at close range, where the book has no roll, it is one at the shooter's usual level.
        level = one_worse(level) if level else _LEVELS[_own_aim(battle, attacker)]
    if level is None:
        return Accuracy(reason)
    return Accuracy(reason, level, battle.rules.accuracy[level], cover)


def _reason(
    battle: Battle, attacker: Unit, weapon: Weapon, target: Unit, face: Face | None
) -> Reason:
    if not (is_vehicle := target.type.is_vehicle) and weapon.infantry is None:
        return Reason.HEAVY_WEAPON
    if is_vehicle and face is not sector(target.at, target.facing, attacker.at):
        return Reason.OFF_SECTOR
    if weapon.kind in _UNTESTED:
        return _UNTESTED[weapon.kind]
    if within(attacker.at, target.at, weapon.close):
        return Reason.CLOSE_RANGE
    return _own_aim(battle, attacker)


def _own_aim(battle: Battle, attacker: Unit) -> Reason:
    if attacker.has(Trait.COMMANDER):
        return Reason.IS_COMMANDER
    commanded = is_commanded(battle, attacker)
    if attacker.has(Trait.SNIPER):
        return Reason.SNIPER_AND_COMMANDER if commanded else Reason.SNIPER
    return Reason.COMMANDER_NEAR if commanded else Reason.STANDARD


def is_commanded(battle: Battle, unit: Unit) -> bool:
    """Soldiers and the guns that they serve are helped; other vehicles are not."""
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
