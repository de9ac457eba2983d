"""The map's ASCII, two columns to a cell. Steel is in capitals and the Empire in small letters."""

from string import ascii_uppercase

from firephase.rules.grid import Facing, Terrain
from firephase.rules.ruleset import Kind, Ruleset, Trait, UnitType
from firephase.rules.units import Side, Unit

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
_TRAITS = {
    Trait.COMMANDER: "C",
    Trait.MEDIC: "H",
    Trait.SNIPER: "S",
    Trait.CREW: "K",
}
# Here and not in the ruleset, since the copy that a plain battle carries can hold no letters.
_VEHICLES = {
    "ensar-shail": "E",
    "khshal": "T",
    "deshem-nal": "L",
    "goblin": "G",
    "dakhsa": "D",
    "khara": "P",
    "kish-amolo": "B",
    "amolo": "J",
    "amolo-doll": "U",
    "osh-23": "Y",
}
_NOT_FOR_VEHICLES = "RCMSAFHKXOV"  # soldiers, a wreck, a path and a barrel
_WOUNDS = " !_†"


def terrain_glyph(terrain: Terrain) -> str:
    """Bare ground, in two columns."""
    return _TERRAIN[terrain]


def unit_letter(unit: Unit, rules: Ruleset) -> str:
    """A unit in one column."""
    if unit.lost and unit.is_vehicle:
        return WRECK[0]
    letter = type_letter(unit.type, rules)
    return letter if unit.side is Side.STEEL else letter.lower()


def unit_glyph(unit: Unit, rules: Ruleset) -> str:
    """A unit in two columns: its letter, and a vehicle's barrel or a soldier's wounds."""
    if unit.lost and unit.is_vehicle:
        return WRECK
    letter = unit_letter(unit, rules)
    if unit.is_vehicle:
        return _BARRELS[unit.facing].format(letter)
    return letter + (ON_WATCH if unit.on_watch and not unit.damage else _WOUNDS[unit.damage])


def type_letter(kind: UnitType, rules: Ruleset) -> str:
    """The type's own capital, or else a soldier's by what he does, and one to each vehicle."""
    if kind.letter:
        return kind.letter
    if kind.is_vehicle:
        return _VEHICLES.get(kind.id) or _new_vehicles(rules)[kind.id]
    for trait, letter in _TRAITS.items():
        if trait in kind.traits:
            return letter
    weapons = [rules.weapons[weapon] for weapon in kind.weapons]
    if weapons and weapons[0].infantry is None:
        return "A"
    return {Kind.MACHINE_GUN: "M", Kind.FLAME: "F"}.get(weapons[0].kind, "R") if weapons else "R"


def _new_vehicles(rules: Ruleset) -> dict[str, str]:
    """Each takes the first free letter of its id, or else of the alphabet, while there are any."""
    given = {kind.id: kind.letter or _VEHICLES.get(kind.id) for kind in rules.types.values()}
    taken, letters = {*_NOT_FOR_VEHICLES, *given.values()}, {}
    for kind in rules.types.values():
        if kind.is_vehicle and not given[kind.id]:
            wanted = (c for c in kind.id.upper() + ascii_uppercase if c in ascii_uppercase)
            letters[kind.id] = letter = next((c for c in wanted if c not in taken), "T")
            taken.add(letter)
    return letters
