"""The map's signs for ground and units. Steel is in capitals and the Empire in small letters.

A sign has one meaning, also when it is spelt in ASCII. The signs of the overlays are in
`ui/map/marks.py`.
"""

from firephase.rules.model.grid import Facing, Terrain
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.units import Side, Unit
from firephase.signs import DEAD, ON_WATCH, UNCONSCIOUS, VETERAN, WOUNDED, WOUNDED_VETERAN
from firephase.words.units import unit_letter

WRECK = "XX"
ARRIVAL = "@"  # It stands before the turn in which a reinforcement enters.
ZONE_SIGNS = {Side.EMPIRE: "}", Side.STEEL: "{"}

IN_ASCII = dict(zip("♣◆†●○×•☼▫∴¤§★☆↑↗→↘↓↙←↖", "%$X0ox*&|8z1VW^/>\\v/<\\", strict=True))
"""How each of the map's other signs is spelt where there is only ASCII."""

_TERRAIN = {
    Terrain.OPEN: ". ",
    Terrain.ROAD: "= ",
    Terrain.ROUGH: ", ",
    Terrain.FOREST: "♣♣",
    Terrain.WALL: "##",
    Terrain.WATER: "~~",
}
_ARROWS = {
    Facing.N: "↑",
    Facing.NE: "↗",
    Facing.E: "→",
    Facing.SE: "↘",
    Facing.S: "↓",
    Facing.SW: "↙",
    Facing.W: "←",
    Facing.NW: "↖",
}


def terrain_glyph(terrain: Terrain) -> str:
    """Returns bare ground, in two columns."""
    return _TERRAIN[terrain]


def unit_glyph(unit: Unit, rules: Ruleset) -> str:
    """Returns a unit in two columns: its letter, and a vehicle's facing or a soldier's state."""
    if unit.lost and unit.is_vehicle:
        return WRECK
    letter = unit_letter(unit, rules)
    if unit.is_vehicle:
        arrow = _ARROWS[unit.facing]
        return arrow + letter if unit.facing.offset[0] < 0 else letter + arrow
    healthy = ON_WATCH if unit.on_watch else VETERAN if unit.skills else " "
    wounded = WOUNDED_VETERAN if unit.skills else WOUNDED
    return letter + (healthy, wounded, UNCONSCIOUS, DEAD)[unit.damage]
