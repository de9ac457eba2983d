"""A soldier or a vehicle, and what its wounds (S1) or damage (V2) leave it able to do."""

from collections.abc import Callable, Hashable, Iterable
from enum import StrEnum
from operator import attrgetter
from typing import Any, Literal, get_args

from msgspec import Struct, structs

from firephase.rules.model.geometry import Shape
from firephase.rules.model.grid import Cell, Facing, Offset
from firephase.rules.model.ruleset import Localised, Ruleset, Skill, Trait, UnitType

WOUNDS_TO_KILL = 3
CRIPPLING_DAMAGE = 2
POINT = 1000  # movement is counted in thousandths of a point, so that sums are exact

State = Literal[
    "healthy",
    "wounded",
    "unconscious",
    "dead",
    "intact",
    "intact+crewless",
    "damaged",
    "damaged+crewless",
    "immobilised",
    "immobilised+crewless",
    "destroyed",
]
"""How a soldier or a vehicle is. Logs and JSON output hold these very strings."""
STATES: tuple[State, ...] = get_args(State)  # a soldier's and then a vehicle's, from least harm

# Each by the wounds or damage.
_SOLDIER: tuple[State, ...] = ("healthy", "wounded", "unconscious", "dead")
_CREWED: tuple[State, ...] = ("intact", "damaged", "immobilised")
_CREWLESS: tuple[State, ...] = ("intact+crewless", "damaged+crewless", "immobilised+crewless")


class Side(StrEnum):
    """One of the two armies."""

    EMPIRE = "empire"
    STEEL = "steel"

    @property
    def enemy(self) -> "Side":
        return Side.STEEL if self is Side.EMPIRE else Side.EMPIRE


class Unit(Struct, frozen=True, gc=False):
    """A soldier or a vehicle as it is at one moment of a battle."""

    id: str
    type: UnitType
    side: Side
    at: Cell
    facing: Facing = Facing.N
    damage: int = 0
    crewed: bool = True
    ammo: dict[str, int] = {}
    inside: str | None = None  # the vehicle that he rides in or drives
    driver: str | None = None  # the crew soldier who took this vehicle

    # What it has done this turn.
    spent: int = 0
    ran: bool = False  # from melee; a vehicle, if the crew that took it did
    fired: frozenset[str] = frozenset()
    attack_spent: bool = False
    turret: Offset | None = None

    # V3: the sides whose crew left it in the enemy's turn, until their own next turn is over.
    abandoned_by: frozenset[Side] = frozenset()
    carried: bool = False  # T4: his vehicle has moved this turn
    on_watch: bool = False  # H2: from the end of its turn until it fires, or its next begins

    arrives: int = 1  # T6: the turn in which it enters the battle
    name: Localised = {}
    skills: tuple[Skill, ...] = ()

    def but(self, **changes: Any) -> "Unit":
        """Returns a copy with these fields changed."""
        return structs.replace(self, **changes)

    def rested(self) -> "Unit":
        """Returns the unit as it is at the start of a turn."""
        if not (self.spent or self.ran or self.carried or self.fired or self.attack_spent):
            return self  # a turret turns only to fire
        return self.but(
            spent=0, ran=False, carried=False, fired=frozenset(), attack_spent=False, turret=None
        )

    def taught(self, *skills: Skill) -> "Unit":
        """Returns the unit with these skills too, and with the rounds that they add."""
        ammo = {w: n + sum(s.ammo.get(w, 0) for s in skills) for w, n in self.ammo.items()}
        return self.but(skills=self.skills + skills, ammo=ammo)

    def is_out_since(self, before: "Unit") -> bool:
        """Tells whether it has been put out of action. One that was out already must be lost."""
        return self.lost or (before.active and not self.active)

    def has(self, trait: Trait) -> bool:
        return trait in self.type.traits

    @property
    def is_vehicle(self) -> bool:
        """Tells whether it is a vehicle, which a gun is too."""
        return self.type.is_vehicle

    @property
    def shape(self) -> Shape:
        """G2: a vehicle fills its square, and a soldier is a diamond."""
        return Shape.SQUARE if self.type.is_vehicle else Shape.DIAMOND

    @property
    def lost(self) -> bool:
        """Tells whether it is dead or a wreck."""
        return self.damage >= self.type.hits

    @property
    def on_map(self) -> bool:
        """Tells whether it takes up a cell. Wrecks do, but the dead and passengers do not."""
        return self.inside is None and (self.type.is_vehicle or self.damage < self.type.hits)

    @property
    def active(self) -> bool:
        """Tells whether it is in action: a conscious soldier, or a crewed vehicle, not wrecked."""
        if self.type.is_vehicle:
            return self.crewed and self.damage < self.type.hits
        return self.damage < CRIPPLING_DAMAGE

    @property
    def standing(self) -> bool:
        """Tells whether it is a conscious man on the map, who screens, commands and dodges."""
        return not self.type.is_vehicle and self.damage < CRIPPLING_DAMAGE and self.inside is None

    @property
    def allowance(self) -> int:
        """Gives its whole move. A wound shortens it, and a second wound or damage ends it."""
        if not self.crewed or self.damage >= CRIPPLING_DAMAGE or self.damage >= self.type.hits:
            return 0
        move = self.type.move_wounded if self.damage else self.type.move
        for skill in self.skills:
            move += skill.move
        return round(POINT * move)

    @property
    def state(self) -> State:
        """Names what its wounds or damage, and the loss of a crew, have made of it."""
        if not self.is_vehicle:
            return _SOLDIER[self.damage]
        if self.lost:
            return "destroyed"
        return (_CREWED if self.crewed else _CREWLESS)[min(self.damage, CRIPPLING_DAMAGE)]


PLACE = "at", "facing", "inside"
THIS_TURN = "spent", "ran", "fired", "attack_spent", "turret", "carried", "on_watch"


def unit_key(*, without: Iterable[str]) -> Callable[[Unit], Hashable]:
    """Makes the function that gives a cache its key for a unit: every field, `without` these.

    So a new field of `Unit` counts in every cache, until one leaves it out on purpose. A name
    never counts. A type and a skill count by their ids, so the keys hold within one scenario.
    """
    fields = list(Unit.__struct_fields__)
    for field in {"name", *without}:
        fields.remove(field)
    ammo, skills = "ammo" in fields, "skills" in fields
    hashable = ("type.id" if f == "type" else f for f in fields if f not in ("ammo", "skills"))
    rest = attrgetter(*hashable)
    if not (ammo or skills):
        return rest
    return lambda unit: (
        rest(unit),
        tuple(unit.ammo.values()) if ammo else (),
        tuple([skill.id for skill in unit.skills]) if skills and unit.skills else (),
    )


def muster(rules: Ruleset, unit_id: str, type_id: str, side: Side, at: Cell) -> Unit:
    """Returns a fresh unit, with the ammunition that the ruleset gives it."""
    unit_type = rules.types[type_id]
    weapons = (rules.weapons[weapon] for weapon in unit_type.weapons)
    ammo = {weapon.id: weapon.ammo for weapon in weapons if weapon.ammo is not None}
    return Unit(unit_id, unit_type, side, at, ammo=ammo)
