"""The numbers that the bots judge by. `data/bots.toml` holds them, and says what each one means."""

from typing import NamedTuple

from msgspec import Struct, convert, structs

from firephase.analysis.estimates.worth import PRICES, Prices
from firephase.files.rulesets import read_data


class Weights(Struct, frozen=True, forbid_unknown_fields=True):
    """How one level weighs a place. The lower levels do not read those that have defaults."""

    prices: Prices
    closer_looks: int
    caution: float
    spacing: float
    shared_fire: float
    advance: float
    race: float
    haste: float
    hold: float
    command: float
    second_holder: float
    ride: float
    goal_distance: float
    goal_sharing: float
    watched: float
    watching: float
    rank_care: float
    wounded_care: float
    life: float
    most_given_up: float
    field: float
    whim: float

    coordinates_fire: bool = False
    armoured_caution: float = 1
    enemy_moves: float = 1
    overkill: float = 0
    saturation: float = 0
    boldness: float = 0
    urgency: float = 0
    holder: float = 0

    early_caution: float = 0
    armoured_advance: float = 1
    poised: float = 0
    stalking: float = 0
    spread: float = 0
    near: float = 0
    dangerous: float = 0
    racing_crew: float = 0
    next_strike: float = 0
    reply: float = 0
    next_turn: float = 0
    gamble: float = 0
    skill: float = 0
    hopeless: float = 0
    turns: int = 0
    work: int = 0
    large_work: int = 0
    battle_work: int = 0
    small_battle_work: int = 0


class Manners(NamedTuple):
    """The ways in which the master may expect an enemy to play."""

    usual: Weights
    heedless: Weights
    holding_back: Weights
    eager: Weights


_TABLES = read_data("bots.toml")
_REGULAR = _TABLES["regular"] | {"prices": PRICES}
_VETERAN = _REGULAR | _TABLES["veteran"]
_MASTER = _TABLES["master"]
_MASTER["prices"] = structs.replace(PRICES, **_MASTER.pop("worth"))

STYLES = convert(_MASTER.pop("styles"), list[tuple[float, float, float]])
MANNERS = Manners(
    **{name: convert(_VETERAN | each, Weights) for name, each in _TABLES["manners"].items()}
)
REGULAR = convert(_REGULAR, Weights)
VETERAN = convert(_VETERAN, Weights)
MASTER = convert(_VETERAN | _MASTER, Weights)
