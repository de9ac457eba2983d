"""The map's ASCII, two columns to a cell. Steel is in capitals and the Empire in small letters."""

from firephase.rules.model.grid import Facing, Terrain
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.units import Unit
from firephase.words.units import unit_letter

WRECK = "XX"
ON_WATCH = '"'
FELL = "†"  # where a man has just died
WENT = "→↘↓↙←↖↑↗"  # where an enemy has just left, by the way that he went, clockwise from the east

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
_WOUNDS = " !_†"


def terrain_glyph(terrain: Terrain) -> str:
    """Bare ground, in two columns."""
    return _TERRAIN[terrain]


def unit_glyph(unit: Unit, rules: Ruleset) -> str:
    """A unit in two columns: its letter, and a vehicle's barrel or a soldier's wounds."""
    if unit.lost and unit.is_vehicle:
        return WRECK
    letter = unit_letter(unit, rules)
    if unit.is_vehicle:
        return _BARRELS[unit.facing].format(letter)
    return letter + (ON_WATCH if unit.on_watch and not unit.damage else _WOUNDS[unit.damage])
