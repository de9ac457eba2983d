"""Every number that the core reads: the tables of a ruleset, and the skills that adjust them."""

from collections import Counter
from enum import StrEnum

from msgspec import Struct

from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Terrain

Row = str
"""Eleven cells, a character each, for the 2D6 totals 2 to 12."""

Localised = dict[str, str]
"""A text by language code."""

SkillName = tuple[tuple[str, str], ...]
"""A skill's name in each language, as pairs that can be hashed."""


class Level(StrEnum):
    """A level of accuracy, from worst to best."""

    LOW = "low"
    REDUCED = "reduced"
    STANDARD = "standard"
    INCREASED = "increased"
    SUPER = "super"


class Kind(StrEnum):
    """How a weapon finds its targets."""

    AIMED = "aimed"
    MACHINE_GUN = "machine-gun"
    GRENADE = "grenade"
    FLAME = "flame"
    MELEE = "melee"


class Mount(StrEnum):
    """Which way a weapon can point: with the turret, along the course, or any way."""

    TURRET = "turret"
    HULL = "hull"
    OPEN = "open"


class Trait(StrEnum):
    """A special rule that a type of unit is under."""

    COMMANDER = "commander"
    SNIPER = "sniper"
    MEDIC = "medic"
    CREW = "crew"
    CRUSHER = "crusher"
    CRUSHABLE = "crushable"
    GUN = "gun"


class Weapon(Struct, frozen=True):
    """A weapon's ranges, and its attack rows against soldiers and against vehicles."""

    id: str
    name: Localised
    kind: Kind
    range: int
    close: int = 0
    blast: int | None = None
    ammo: int | None = None
    infantry: Row | None = None
    vehicle: Row | None = None

    @property
    def covers_area(self) -> bool:
        """Tells whether it is aimed at a cell, and attacks everyone whom it covers."""
        return self.kind is Kind.FLAME or self.blast is not None


class UnitType(Struct, frozen=True):
    """What all the soldiers or vehicles of one type share."""

    id: str
    name: Localised
    is_vehicle: bool
    hits: int
    move: float
    move_wounded: float
    armour: dict[Face | None, Row]  # a soldier's one row is under None
    weapons: dict[str, Mount]
    traits: frozenset[Trait] = frozenset()
    seats: int = 0
    cost: int | None = None  # in an army; with none, it is not on sale
    side: str | None = None  # the only one that can buy it
    limit: int | None = None  # in one army
    letter: str | None = None  # on the map, as a capital; with none, it goes by what the type does
    per_line: int = 0  # an army may have one, and one more for every so many line soldiers
    per_points: int = 0  # an army may have one for every so many points of its budget
    job: Localised = {}  # what it is for, and what beats it

    @property
    def is_line(self) -> bool:
        """Tells whether it is line infantry: a soldier of whom an army may have any number."""
        return not (self.is_vehicle or self.limit or self.per_line or self.per_points)


class Movement(Struct, frozen=True):
    """The costs of moving: by terrain, the factors for a diagonal and reverse, and a turn's."""

    soldier: dict[Terrain, float]
    vehicle: dict[Terrain, float]
    diagonal: float
    reverse: float
    turn: float

    def __hash__(self) -> int:
        return hash((self.diagonal, self.reverse, self.turn))  # The tables cannot be hashed.

    def costs(self, unit_type: UnitType) -> dict[Terrain, float]:
        """Returns the cost of entering each terrain. One that is not listed is barred."""
        return self.vehicle if unit_type.is_vehicle else self.soldier


class Ruleset(Struct, frozen=True):
    """The tables of a battle: accuracy, movement, weapons and types of unit."""

    name: Localised
    accuracy: dict[Level, int]
    dodge: int
    command: int
    spread: int
    movement: Movement
    weapons: dict[str, Weapon]
    types: dict[str, UnitType]
    source: str = ""  # the file's text, which a battle stores
    cost_per_point: int | None = None  # of a lost unit; with none, all losses count alike


class Skill(Struct, frozen=True):
    """What one man does better than others of his type. It turns dials that the rules have."""

    id: str
    name: Localised
    aim: int = 0  # levels of accuracy
    dodge: int = 0  # off the roll that he needs
    move: int = 0  # points
    ammo: dict[str, int] = {}  # rounds, by weapon

    def helps(self, rules: Ruleset, kind: UnitType) -> bool:
        """Tells whether it would change anything for a unit of the type."""
        kinds = {rules.weapons[weapon].kind for weapon in kind.weapons}
        return bool(
            (self.aim and kinds & {Kind.AIMED, Kind.MACHINE_GUN})
            or (self.dodge and not kind.is_vehicle)
            or (self.move and kind.move)
            or self.ammo.keys() & kind.weapons.keys()
        )

    def outdoes(self, other: "Skill") -> bool:
        """Tells whether it does all that the other does, and more."""
        ours, theirs = (
            Counter(s.ammo) + Counter(aim=s.aim, dodge=s.dodge, move=s.move) for s in (self, other)
        )
        return ours > theirs
