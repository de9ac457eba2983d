"""The messages. A client sends a `Request`, and a server a `Reply`."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from firephase.protocol import entries
from firephase.protocol.entries import BattleName, Die, Entry, PlayerName, Seconds
from firephase.protocol.shares import Hex
from firephase.rules.orders import Order, Tagged
from firephase.rules.units import Side

VERSION = 1
DEFAULT_PORT = 7340

MAX_REQUEST_BYTES = 64 * 1024
MAX_REPLY_BYTES = 4 * 1024 * 1024
MAX_BATTLE_NAME = entries.MAX_BATTLE_NAME
MAX_PLAYER_NAME = entries.MAX_PLAYER_NAME
MAX_CHAT = 300

# A reply's values are bounded here, once, so that no screen has to doubt them.
Count = Annotated[int, Meta(ge=0, le=10**9)]
Short = Annotated[str, Meta(max_length=200)]
Titles = Annotated[dict[Short, Short], Meta(max_length=32)]  # by language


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
    name: PlayerName
    key: Hex
    present: bool = False


class Listing(Struct, frozen=True):
    battle: BattleName
    mission: Titles
    status: Status
    players: dict[Side, Player]
    turn: Count
    turns: Count
    clock: Seconds | None = None
    locked: bool = False
    winner: Side | None = None


class Welcome(Tagged, frozen=True):
    version: int


class Lobby(Tagged, frozen=True):
    battles: tuple[Listing, ...]
    missions: Annotated[dict[Short, Titles], Meta(max_length=1000)]
    bots: tuple[Short, ...] = ()  # the levels that can be invited


class Found(Tagged, frozen=True):
    listing: Listing


class Admitted(Tagged, frozen=True):
    """The log then follows, up to entry `last` and on from there as it grows."""

    side: Side | None
    last: Count
    hash: Hex


class Entries(Tagged, frozen=True):
    entries: tuple[Entry, ...]


class Presence(Tagged, frozen=True):
    """What is true now, and is no part of the log."""

    present: tuple[Side, ...] = ()
    spectators: Count = 0
    gone: tuple[Side, ...] = ()  # for longer than the grace period
    clock: dict[Side, Annotated[float, Meta(ge=0, le=1e9)]] = {}  # seconds left
    ticking: Side | None = None


class Said(Tagged, frozen=True):
    name: PlayerName
    text: Annotated[str, Meta(max_length=MAX_CHAT)]
    side: Side | None = None


class Rematched(Tagged, frozen=True):
    battle: BattleName
    side: Side  # who asked for it


class Refused(Tagged, frozen=True):
    """`code` is a `Problem`, or the rules' `Why`. `message` is for a client that knows neither."""

    code: str
    message: str
    details: dict[str, str | int] = {}
    request: str | None = None  # the type of the request that it answers, if it answers one


Reply = Welcome | Lobby | Found | Admitted | Entries | Presence | Said | Rematched | Refused
