"""The messages. A client sends a `Request`, and a server a `Reply`."""

from enum import StrEnum

from msgspec import Struct

from firephase.protocol.entries import Die, Entry, Seconds
from firephase.protocol.shares import Hex
from firephase.rules.orders import Order, Tagged
from firephase.rules.ruleset import Localised
from firephase.rules.units import Side

VERSION = 1
DEFAULT_PORT = 7340

MAX_REQUEST_BYTES = 256 * 1024
MAX_REPLY_BYTES = 4 * 1024 * 1024
MAX_BATTLE_NAME = 40
MAX_PLAYER_NAME = 24
MAX_CHAT = 300


class Hello(Tagged, frozen=True):
    version: int
    password: str | None = None


class Browse(Tagged, frozen=True):
    """Asks for the `Lobby`, now and whenever it changes."""


class Find(Tagged, frozen=True):
    battle: str


class Create(Tagged, frozen=True):
    """From a mission of the server's, or from a scenario's text."""

    battle: str
    mission: str | None = None
    scenario: str | None = None
    clock: Seconds | None = None
    password: str | None = None
    script: tuple[Die, ...] = ()


class Join(Tagged, frozen=True):
    """Returns to the token's seat, or takes a free one with it."""

    battle: str
    token: Hex
    commitment: Hex
    name: str
    side: Side | None = None
    password: str | None = None
    since: int = 0  # the entries that the client has already


class Watch(Tagged, frozen=True):
    battle: str
    name: str = ""
    password: str | None = None
    since: int = 0


class InviteBot(Tagged, frozen=True):
    """Seats one of the server's bots in a free seat."""

    battle: str
    level: str
    side: Side | None = None
    password: str | None = None


class Submit(Tagged, frozen=True):
    order: Order
    after: int  # the last entry that the player saw
    seal: Hex | None = None


class Reveal(Tagged, frozen=True):
    roll: int  # how many came before it
    share: Hex
    next: Hex


class Say(Tagged, frozen=True):
    text: str


class Rematch(Tagged, frozen=True):
    pass


Request = (
    Hello | Browse | Find | Create | Join | Watch | InviteBot | Submit | Reveal | Say | Rematch
)


class Status(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"


class Player(Struct, frozen=True):
    name: str
    key: Hex
    present: bool = False


class Listing(Struct, frozen=True):
    battle: str
    mission: Localised
    status: Status
    players: dict[Side, Player]
    turn: int
    turns: int
    clock: int | None = None
    locked: bool = False
    winner: Side | None = None


class Welcome(Tagged, frozen=True):
    version: int


class Lobby(Tagged, frozen=True):
    battles: tuple[Listing, ...]
    missions: dict[str, Localised]
    bots: tuple[str, ...] = ()  # the levels that can be invited


class Found(Tagged, frozen=True):
    listing: Listing


class Admitted(Tagged, frozen=True):
    """The log then follows, up to entry `last` and on from there as it grows."""

    side: Side | None
    last: int
    hash: Hex


class Entries(Tagged, frozen=True):
    entries: tuple[Entry, ...]


class Presence(Tagged, frozen=True):
    """What is true now, and is no part of the log."""

    present: tuple[Side, ...] = ()
    spectators: int = 0
    gone: tuple[Side, ...] = ()  # for longer than the grace period
    clock: dict[Side, float] = {}  # seconds left
    ticking: Side | None = None


class Said(Tagged, frozen=True):
    name: str
    text: str
    side: Side | None = None


class Rematched(Tagged, frozen=True):
    battle: str
    side: Side  # who asked for it


class Refused(Tagged, frozen=True):
    """`code` is a `Problem`, or the rules' `Why`. `message` is for a client that knows neither."""

    code: str
    message: str
    details: dict[str, str | int] = {}


Reply = Welcome | Lobby | Found | Admitted | Entries | Presence | Said | Rematched | Refused
