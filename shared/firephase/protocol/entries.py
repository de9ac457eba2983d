"""The entries of a battle's log, and the hashes that chain them."""

import json
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct, to_builtins

from firephase.protocol.shares import Hex, Party, Revealed, keyed
from firephase.rules.events import Event
from firephase.rules.orders import Order, Tagged
from firephase.rules.units import Side

MAX_BATTLE_NAME = 40
MAX_PLAYER_NAME = 24

BattleName = Annotated[str, Meta(max_length=MAX_BATTLE_NAME)]
PlayerName = Annotated[str, Meta(max_length=MAX_PLAYER_NAME)]
Die = Annotated[int, Meta(ge=1, le=6)]
Seconds = Annotated[int, Meta(ge=1, le=7 * 24 * 3600)]


class Opened(Tagged, frozen=True):
    """The first entry. The files travel as their text, so a battle needs nothing installed."""

    battle: BattleName
    ruleset: str
    scenario: str
    commitment: Hex
    clock: Seconds | None = None  # for each side's turn
    script: tuple[Die, ...] = ()  # a lesson's dice, which come before any that are rolled
    revision: Annotated[int, Meta(ge=1)] = 1  # of the rules that judge it


class Seated(Tagged, frozen=True):
    side: Side
    name: PlayerName
    key: Hex  # the fingerprint of the seat's token
    commitment: Hex


class Ordered(Tagged, frozen=True):
    """With no events, the order needs dice and waits for a `Rolled`."""

    side: Side
    order: Order
    events: tuple[Event, ...] = ()
    seal: Hex | None = None
    by_clock: bool = False


class Rolled(Tagged, frozen=True):
    shares: dict[Party, Revealed]
    events: tuple[Event, ...]


Body = Opened | Seated | Ordered | Rolled


class Entry(Struct, frozen=True):
    n: int  # from 1
    body: Body
    hash: Hex

    @property
    def events(self) -> tuple[Event, ...]:
        return self.body.events if isinstance(self.body, Ordered | Rolled) else ()


def chain(previous_hash: str, body: Body) -> str:
    return sha256((previous_hash + _canonical(body)).encode()).hexdigest()


def seal(secret: str, previous_hash: str, order: Order) -> str:
    """Lets a seat tell its own orders from any that a host makes up in its name."""
    return keyed(secret, f"order {previous_hash}{_canonical(order)}")


def _canonical(value: Tagged) -> str:
    return json.dumps(to_builtins(value), sort_keys=True, separators=(",", ":"))
