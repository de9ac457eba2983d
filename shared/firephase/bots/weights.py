"""The numbers that the bots judge by. `data/bots.toml` holds them, and says what each one means."""

import tomllib

from msgspec import Struct, convert

from firephase.files.rulesets import DATA
from firephase.rules.ruleset import Trait


class Prices(Struct, frozen=True, forbid_unknown_fields=True):
    """What things are worth to every level."""

    point: float
    traits: dict[Trait, float]
    heavy_weapon: float
    vehicle_hit: float
    vehicle_gun: float
    vehicle_small_arm: float
    soldier: tuple[float, float, float]
    vehicle: tuple[float, float, float]
    crewless: float
    rider: float
    friendly_fire: float
    ammunition: float
    treatment: float
    doomed: float


class Weights(Struct, frozen=True, forbid_unknown_fields=True):
    """How one level weighs a place. The lower levels do not read those that have defaults."""

    closer_looks: int
    caution: float
    spacing: float
    shared_fire: float
    advance: float
    race: float
    haste: float
    hold: float
    command: float
    watched: float
    watching: float

    armoured_caution: float = 1
    enemy_moves: float = 0
    overkill: float = 0
    saturation: float = 0
    boldness: float = 0
    urgency: float = 0


_TABLES = tomllib.loads((DATA / "bots.toml").read_text(encoding="utf-8"))

PRICES = convert(_TABLES["worth"], Prices)
REGULAR = convert(_TABLES["regular"], Weights)
VETERAN = convert(_TABLES["regular"] | _TABLES["veteran"], Weights)
