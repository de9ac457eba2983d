"""The entries of a battle's log, the bounds of their terms, and the hashes that chain them."""

import json
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct, ValidationError, convert, to_builtins
from msgspec.json import Encoder

from firephase.protocol.shares import Die, Hex, Party, Revealed, keyed
from firephase.rules.model.battle import PHASES, REVISION, Battle
from firephase.rules.model.events import Event, PhaseBegun
from firephase.rules.model.orders import Order, SealArmy, Tagged
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.rules.referee import resolve

BEGUN = 3  # the number of the entry that fills the second seat
DAY = 24 * 3600
MAX_DAYS = 14  # for a turn by correspondence
MAX_HINTS = 1000  # that one order can report
MAX_BATTLE_NAME = 40
MAX_PLAYER_NAME = 24

Revision = Annotated[int, Meta(ge=1, le=10**6)]
Seconds = Annotated[int, Meta(ge=1, le=7 * DAY)]
Grace = Annotated[int, Meta(ge=0, le=10**9)]  # seconds
Hints = Annotated[int, Meta(ge=0, le=MAX_HINTS)]
Days = Annotated[int, Meta(ge=1, le=MAX_DAYS)]
BattleName = Annotated[str, Meta(max_length=MAX_BATTLE_NAME)]
PlayerName = Annotated[str, Meta(max_length=MAX_PLAYER_NAME)]


_SORTED = Encoder(order="sorted")
_EVENT_TYPES = [kind.__struct_config__.tag for kind in get_args(Event)]


class Played(Struct, frozen=True, omit_defaults=True):
    """One order with its dice, and the terms that it was judged on."""

    side: Side
    order: Order
    dice: tuple[Die, ...] = ()
    revision: Revision = 1
    by_correspondence: bool = False


def after_prelude(start: Battle, prelude: Iterable[Played]) -> Battle:
    """Plays the orders by the rules, and returns the position. Raises `Refusal` or `OutOfDice`."""
    battle = start
    for played in prelude:
        if isinstance(played.order, SealArmy):
            continue  # No seat of the new battle could open it, so the side chooses anew.
        battle = battle.but(revision=played.revision, by_correspondence=played.by_correspondence)
        battle = resolve(battle, played.side, played.order, played.dice).battle
    return battle.but(revision=start.revision, by_correspondence=start.by_correspondence)


class Opened(Tagged, frozen=True):
    """The first entry. The files travel as their text, so a battle needs nothing installed."""

    battle: BattleName
    ruleset: str
    scenario: str
    commitment: Hex
    clock: Seconds | None = None  # for each side's turn
    script: tuple[Die, ...] = ()  # a lesson's dice, which come before any that are rolled
    revision: Revision = 1  # of the rules; an older log may name it in its second `Seated`
    days: Days | None = None  # for each turn, in a battle by correspondence
    prelude: tuple[Played, ...] = ()  # to the position that a solo battle is played on from
    grace: Grace = 0  # a player may be away at least so long before he can lose by it

    @classmethod
    def of(cls, battle: str, scenario: Scenario, **terms: Any) -> "Opened":
        """Opens a battle under today's rules. The server has still to put its commitment in."""
        texts = scenario.ruleset.source, scenario.source
        return cls(battle, *texts, commitment="", revision=REVISION, **terms)


class Seated(Tagged, frozen=True):
    """A player takes a seat. The second such entry begins the battle."""

    side: Side
    name: PlayerName
    key: Hex  # the fingerprint of the seat's token
    commitment: Hex
    revision: Revision | None = None  # only in a battle whose `Opened` names none
    bot: bool = False  # a program plays it, whatever its name


class Ordered(Tagged, frozen=True):
    """An order that the rules allowed, with its events if it needs no dice."""

    side: Side
    order: Order
    events: tuple[Event, ...] = ()
    seal: Hex | None = None
    by_clock: bool = False
    hints: Hints = 0  # that the player asked for before he gave it

    @property
    def awaits_dice(self) -> bool:
        """Whether its events come in a `Rolled`. Every order has some."""
        return not self.events


class Rolled(Tagged, frozen=True):
    """The shares for the order that waited, and the events that their dice gave."""

    shares: dict[Party, Revealed]
    events: tuple[Event, ...]


Body = Opened | Seated | Ordered | Rolled


class Entry(Struct, frozen=True):
    """One numbered line of the log."""

    n: int  # from 1
    body: Body
    hash: Hex

    @property
    def events(self) -> tuple[Event, ...]:
        """What it does to the battle."""
        return self.body.events if isinstance(self.body, Ordered | Rolled) else ()

    @property
    def opens_turn(self) -> bool:
        """Whether a side's turn begins with it. Each step before turn 1 counts as a turn."""
        return any(isinstance(e, PhaseBegun) and PHASES[e.phase].opens_turn for e in self.events)

    def follows(self, previous_hash: str) -> bool:
        """Returns whether its hash is the one that the previous hash and its own body give."""
        return self.hash == chain(previous_hash, self.body)

    def as_data(self) -> Any:
        """Returns the entry as it was written, in plain lists and dicts."""
        return to_builtins(self)


class NewerEntry(Entry, frozen=True):
    """An entry with fields or events that this version skips. Its hash still covers them."""

    whole_body: str  # as canonical JSON

    def follows(self, previous_hash: str) -> bool:
        """Returns whether its hash is the one that the previous hash and its whole body give."""
        return self.hash == _hash(previous_hash + self.whole_body)

    def as_data(self) -> Any:
        """Returns the entry as it was written, with what was skipped."""
        return {"n": self.n, "body": json.loads(self.whole_body), "hash": self.hash}


def entry_from(data: Any) -> Entry:
    """Reads an entry, skipping what a later version has added. Raises `ValidationError`."""
    entry = convert(_with_known_events(data), Entry)
    try:
        whole_body = _canonical(data["body"])
    except (TypeError, RecursionError):
        raise ValidationError("Expected a body that JSON can hold") from None
    if whole_body == _canonical(entry.body):
        return entry
    return NewerEntry(entry.n, entry.body, entry.hash, whole_body)


def _with_known_events(data: Any) -> Any:
    """Drops the events of later versions. An entry with no others is left to be refused."""
    match data:
        case {"body": {"events": list(events)} as body}:
            known = [e for e in events if not isinstance(e, dict) or e.get("type") in _EVENT_TYPES]
            return {**data, "body": {**body, "events": known or events}}
    return data


def chain(previous_hash: str, body: Body) -> str:
    """Returns an entry's hash, which vouches for all the entries before it too."""
    return _hash(previous_hash + _canonical(body))


def seal(secret: str, previous_hash: str, order: Order) -> str:
    """Lets a seat tell its own orders from any that a host makes up in its name."""
    return keyed(secret, f"order {previous_hash}{_canonical(order)}")


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def _canonical(value: object) -> str:
    """Returns the JSON that is hashed: sorted, with no spaces, and escaped as `json.dumps` does."""
    with suppress(UnicodeEncodeError):  # msgspec is quicker, but escapes only control characters
        if (text := _SORTED.encode(value)).isascii() and b"\x7f" not in text:
            return text.decode()
    return json.dumps(to_builtins(value), sort_keys=True, separators=(",", ":"))
