"""A3, with the exceptions of S2, V1 and H1: the accuracy that a shot needs, and why."""

from firephase.rules.combat import abilities
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Accuracy, Reason, SkillName
from firephase.rules.model.geometry import Face, sector, within
from firephase.rules.model.ruleset import Kind, Level, Weapon
from firephase.rules.model.units import Unit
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
            level = one_worse(level)
        else:
            level, _reason, skill = abilities.aim_of(battle, attacker)
    if level is None:
        return Accuracy(reason)
    return Accuracy(reason, level, battle.rules.accuracy[level], cover, skill)


def one_worse(level: Level) -> Level:
    """Returns the next level of accuracy down, as far as `low`."""
    return _LEVELS[max(0, _LEVELS.index(level) - 1)]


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
    return abilities.aim_of(battle, attacker)
