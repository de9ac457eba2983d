"""The map's ASCII, two columns to a cell. Steel is in capitals and the Empire in small letters."""

from firephase.rules.grid import Facing, Terrain
from firephase.rules.ruleset import Kind, Ruleset, Trait
from firephase.rules.units import Side, Unit

WRECK = "XX"

_TERRAIN = {
    Terrain.OPEN: ". ",
    Terrain.ROAD: "= ",
    Terrain.ROUGH: ", ",
    Terrain.FOREST: "%%",
    Terrain.WALL: "##",
    Terrain.WATER: "~~",
}
# The barrel sticks out on the side that the vehicle faces.
_BARRELS = {
    Facing.N: "{}^",
    Facing.NE: "{}/",
    Facing.E: "{}>",
    Facing.SE: "{}\\",
    Facing.S: "{}v",
    Facing.SW: "/{}",
    Facing.W: "<{}",
    Facing.NW: "\\{}",
}
_TRAITS = {
    Trait.COMMANDER: "C",
    Trait.MEDIC: "H",
    Trait.SNIPER: "S",
    Trait.CREW: "K",
    Trait.GUN: "G",
}
_WOUNDS = " !_"


def terrain_glyph(terrain: Terrain) -> str:
    """Bare ground, in two columns."""
    return _TERRAIN[terrain]


def unit_letter(unit: Unit, rules: Ruleset) -> str:
    """A unit in one column."""
    if unit.lost:
        return WRECK[0]
    letter = _letter(unit, rules)
    return letter if unit.side is Side.STEEL else letter.lower()


def unit_glyph(unit: Unit, rules: Ruleset) -> str:
    """A unit in two columns: its letter, and a vehicle's barrel or a soldier's wounds."""
    if unit.lost:
        return WRECK
    letter = unit_letter(unit, rules)
    if unit.is_vehicle:
        return _BARRELS[unit.facing].format(letter)
    return letter + _WOUNDS[unit.damage]


def _letter(unit: Unit, rules: Ruleset) -> str:
    """The type's own, or else by what the unit does, so that any ruleset's types get one."""
    if unit.type.letter:
        return unit.type.letter
    for trait, letter in _TRAITS.items():
        if unit.has(trait):
            return letter
    weapons = [rules.weapons[weapon] for weapon in unit.type.weapons]
    if unit.is_vehicle:
        return "T" if any(weapon.vehicle for weapon in weapons) else "B"
    if weapons and weapons[0].infantry is None:
        return "A"
    return {Kind.MACHINE_GUN: "M", Kind.FLAME: "F"}.get(weapons[0].kind, "R") if weapons else "R"
