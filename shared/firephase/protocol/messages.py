"""The messages. A client sends a `Request`, and a server a `Reply`."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from firephase.protocol import entries
from firephase.protocol.addresses import PageKey
from firephase.protocol.entries import BattleName, Days, Entry, Hints, PlayerName, Revision, Seconds
from firephase.protocol.shares import Die, Hex
from firephase.rules.model.orders import Order, Tagged
from firephase.rules.model.scenario import HouseRule
from firephase.rules.model.units import Side

VERSION = 2
DEFAULT_PORT = 7340

MAX_REQUEST_BYTES = 256 * 1024
MAX_REPLY_BYTES = 4 * 1024 * 1024
MAX_BATTLE_NAME = entries.MAX_BATTLE_NAME
MAX_PLAYER_NAME = entries.MAX_PLAYER_NAME
MAX_CHAT = 300
KEPT_CHAT = 100  # the last lines of a battle by correspondence
MAX_INQUIRY = 100  # seats in one request
MAX_EDITS = 20  # of those that a lobby names

# A reply's values are bounded here, once, so that no screen has to doubt them.
Count = Annotated[int, Meta(ge=0, le=10**9)]
TimeLeft = Annotated[float, Meta(ge=0, le=1e9)]  # seconds
Short = Annotated[str, Meta(max_length=200)]
Titles = Annotated[dict[Short, Short], Meta(max_length=32)]  # by language
HouseRules = Annotated[tuple[HouseRule, ...], Meta(max_length=len(HouseRule))]
Edits = Annotated[tuple[Short, ...], Meta(max_length=MAX_EDITS)]  # to the built-in tables


class Hello(Tagged, frozen=True):
    """The first request. With a seat's battle and token, a wrong password counts against it."""

    version: int
    password: str | None = None
    battle: str = ""
    token: Hex | None = None


class Browse(Tagged, frozen=True):
    """Asks for the `Lobby`, now and whenever it changes."""


class Find(Tagged, frozen=True):
    """Asks for one battle's listing."""

    battle: str


class Inquire(Tagged, frozen=True):
    """Asks how one's own battles stand. It may come in place of `Hello`, with no password."""

    seats: Annotated[dict[Hex, str], Meta(max_length=MAX_INQUIRY)]  # each key to its battle


class Describe(Tagged, frozen=True):
    """Asks for the texts of one of the lobby's missions."""

    mission: str


class Create(Tagged, frozen=True):
    """Makes a battle from a mission of the server's, or from a scenario's text."""

    battle: str
    mission: str | None = None
    scenario: str | None = None
    clock: Seconds | None = None
    password: str | None = None
    script: tuple[Die, ...] = ()
    days: Days | None = None  # for each turn: the battle is by correspondence
    house_rules: HouseRules | None = None  # in place of the mission's own
    rules: str | None = None  # a ruleset's text, in place of the server's
    language: str = "en"  # for the cause, if the mission is refused


class Join(Tagged, frozen=True):
    """Returns to the token's seat, or takes a free one with it."""

    battle: str
    token: Hex
    commitment: Hex
    name: str
    side: Side | None = None
    password: str | None = None
    since: int = 0  # the entries that the client has already
    bot: bool = False  # a program plays the seat
    former: Hex | None = None  # for a rematch: his token in the battle before
    create: Create | None = None  # makes the battle first, so that nobody can sit down before him


class Watch(Tagged, frozen=True):
    """Enters a battle as a spectator."""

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
    """Gives an order."""

    order: Order
    after: int  # the last entry that the player saw
    seal: Hex | None = None
    hints: Hints = 0  # that he has asked for since his last order


class Reveal(Tagged, frozen=True):
    """Gives the seat's share for the order that waits."""

    roll: int  # how many came before it
    share: Hex
    next: Hex


class Say(Tagged, frozen=True):
    """Sends a line of chat."""

    text: str


class Rematch(Tagged, frozen=True):
    """Asks to play again, with the sides swapped."""


class Adjourn(Tagged, frozen=True):
    """Asks to go on with a live battle another day, or agrees to that."""


class Ping(Tagged, frozen=True):
    """Asks for a `Pong`, which follows every entry that was made before the request came."""


class WithdrawBattle(Tagged, frozen=True, tag="withdraw"):
    """Deletes a battle in which this token's seat is the only one taken."""

    battle: str
    token: Hex


Request = (
    Hello
    | Browse
    | Find
    | Inquire
    | Describe
    | Create
    | Join
    | Watch
    | InviteBot
    | Submit
    | Reveal
    | Say
    | Rematch
    | Adjourn
    | Ping
    | WithdrawBattle
)


class Status(StrEnum):
    """How far a battle has come."""

    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"


class Player(Struct, frozen=True):
    """A seat's holder, as the lobby shows him."""

    name: PlayerName
    key: Hex
    present: bool = False


class WarProgress(Struct, frozen=True):
    """How far a campaign has come."""

    number: Count  # of the battle that is fought or prepared, or in which the war ended
    battles: Count
    held: dict[Side, Count]  # sectors, without the last


class Listing(Struct, frozen=True):
    """A battle's line in the lobby. A whole campaign has one."""

    battle: BattleName
    mission: Titles
    status: Status
    players: dict[Side, Player]
    turn: Count
    turns: Count
    clock: Seconds | None = None
    locked: bool = False
    winner: Side | None = None
    revision: Revision = 1  # of the rules
    edited: Edits = ()
    days: Days | None = None
    awaited: Annotated[tuple[Side, ...], Meta(max_length=2)] = ()  # whose orders it waits for
    left: TimeLeft | None = None  # until the deadline, by correspondence
    house_rules: HouseRules = ()
    campaign: WarProgress | None = None
    held: dict[Side, Player] = {}  # a rematch's empty seats, each for a player of the battle before

    def side_of(self, key: str) -> Side | None:
        """Returns the side whose seat has this key, if either has."""
        return next((side for side, player in self.players.items() if player.key == key), None)


class Welcome(Tagged, frozen=True):
    """Answers `Hello`."""

    version: int


class Lobby(Tagged, frozen=True):
    """The battles on a server, and what new ones can be made of."""

    battles: tuple[Listing, ...]
    missions: Annotated[dict[Short, Titles], Meta(max_length=1000)]
    bots: tuple[Short, ...] = ()  # the levels that can be invited
    edited: Edits = ()  # in the ruleset of new battles


class Found(Tagged, frozen=True):
    """Answers a request about one battle."""

    listing: Listing


class Described(Tagged, frozen=True):
    """Answers `Describe`."""

    scenario: str
    ruleset: str


class Standings(Tagged, frozen=True):
    """Answers `Inquire`, leaving out any seat that the server does not have."""

    listings: dict[Hex, Listing]  # by the seat's key


class Withdrawn(Tagged, frozen=True):
    """Answers `WithdrawBattle`."""

    battle: BattleName


class Admitted(Tagged, frozen=True):
    """Answers `Join` or `Watch`. The log follows, up to entry `last` and on as it grows."""

    side: Side | None
    last: Count
    hash: Hex
    page: PageKey | None = None  # for a player, if the battle or its server is locked
    held: dict[Side, Player] = {}  # as in the listing


class Entries(Tagged, frozen=True):
    """The next entries of the log."""

    entries: tuple[Entry, ...]


class Presence(Tagged, frozen=True):
    """What is true now, and is no part of the log."""

    present: tuple[Side, ...] = ()
    spectators: Count = 0
    gone: tuple[Side, ...] = ()  # for longer than the grace period
    clock: dict[Side, TimeLeft] = {}  # on the clock, or until the deadline
    ticking: Side | None = None
    adjourning: Annotated[tuple[Side, ...], Meta(max_length=2)] = ()  # the sides that ask for it

    @property
    def adjourned(self) -> bool:
        """Whether both sides have agreed to go on another day."""
        return set(self.adjourning) == set(Side)


class Said(Tagged, frozen=True):
    """A line of chat. A spectator has no side."""

    name: PlayerName
    text: Annotated[str, Meta(max_length=MAX_CHAT)]
    side: Side | None = None
    n: Count = 0  # its number, if the server keeps it: such a line may come more than once


class Rematched(Tagged, frozen=True):
    """Names the battle that follows this one."""

    battle: BattleName
    side: Side  # who asked for it


class Pong(Tagged, frozen=True):
    """Answers `Ping`."""


class Refused(Tagged, frozen=True):
    """A refusal.

    Its `code` is a `Problem` or the rules' `Why`, and `message` is for a client that knows neither.
    """

    code: str
    message: str
    details: dict[str, str | int] = {}
    request: str | None = None  # the type of the request that it answers, if it answers one


Reply = (
    Welcome
    | Lobby
    | Found
    | Standings
    | Described
    | Withdrawn
    | Admitted
    | Entries
    | Presence
    | Said
    | Rematched
    | Pong
    | Refused
)
