"""Telling what the disk has kept from what it has spoiled. No stored value is trusted."""

import re
from collections.abc import Iterable
from zlib import crc32

import msgpack
from msgspec import to_builtins

from firephase.locales import reading
from firephase.protocol.codec import BadFrame, decode
from firephase.protocol.entries import Entry, chain
from firephase.protocol.listings import progress_of
from firephase.protocol.log import BadEntry, Log
from firephase.protocol.messages import Listing, Status, WarProgress
from firephase.protocol.problems import Denied, Problem
from firephase.protocol.shares import commitment
from firephase.rules.model.units import Side

_SECRET = r"[0-9a-f]{64}"
_HASHED_PASSWORD = r"[0-9a-f]{32}:[0-9a-f]{64}"


class Damage(Exception):
    """What is wrong with a stored battle, in English. A client translates it by its `details`."""

    def __init__(self, words: str, **numbers: int) -> None:
        super().__init__(words.format(**numbers) if numbers else words)
        self.details: dict[str, str | int] = {"words": words, **numbers} if numbers else {}


class DamagedBattle(Denied):
    """A battle that is set aside, because the disk has lost or spoiled a part of it."""

    def __init__(self, battle: str, cause: Damage) -> None:
        message = f"the battle {battle!r} is damaged, and is set aside: {cause}"
        super().__init__(Problem.DAMAGED, message, battle=battle, cause=str(cause), **cause.details)


def pack_listing(listing: Listing) -> bytes:
    """Returns a listing as it is stored: with a checksum, under a key that any reader may skip."""
    fields = to_builtins(listing)
    packed: bytes = msgpack.packb(fields | {"crc": crc32(msgpack.packb(fields))})
    return packed


def unpack_listing(packed: object) -> Listing | None:
    """Reads a stored listing, or returns None if it is spoiled. An old one may have no checksum."""
    if not isinstance(packed, bytes):
        return None
    try:
        listing: Listing = decode(packed, Listing)
    except BadFrame:
        return None
    fields = msgpack.unpackb(packed)
    checksum = fields.pop("crc", None)
    return listing if checksum in (None, crc32(msgpack.packb(fields))) else None


class LogReader:
    """Makes a log of its numbered rows, which may come a few at a time. It raises `Damage`."""

    def __init__(self) -> None:
        self._log: Log | None = None

    @reading("en")  # a cause goes into the log, and to every client
    def add(self, number: object, packed: object) -> Log:
        """Takes the next row, and returns the log so far."""
        entry = _entry_after(self._log.last if self._log else None, number, packed)
        try:
            if self._log:
                self._log.append(entry)
            else:
                self._log = Log(entry)
        except BadEntry as error:
            raise Damage(str(error)) from None
        return self._log

    def whole(self, listing: Listing | None) -> Log:
        """Returns the log after its last row, which must reach as far as the listing."""
        if not (log := self._log):
            raise Damage("all of its entries are missing")
        if listing and _stops_short(log, listing):
            raise Damage("the entries after {n} are missing", n=log.last.n)
        return log


def require_keys(log: Log, secret: str, password: str | None, *, locked: bool) -> None:
    """Raises `Damage` unless the battle can still roll its dice, and keep strangers out."""
    if not log.battle.result and commitment(secret, 0) != log.opened.commitment:
        raise Damage("the secret of its dice is spoiled")
    if (locked or password is not None) and not re.fullmatch(_HASHED_PASSWORD, password or ""):
        raise Damage("its password is spoiled")


def secret_of(stored: object) -> str:
    """Returns a battle's dice secret.

    A spoiled one becomes zeros, which do for a finished battle.
    """
    return stored if isinstance(stored, str) and re.fullmatch(_SECRET, stored) else "0" * 64


def clock_of(stored: Iterable[object], seconds: int | None) -> dict[Side, float]:
    """Returns the time left to each side. A spoiled one gets its whole turn."""
    if not seconds:
        return {}
    return {
        side: left if isinstance(left, float) and 0 <= left <= seconds else float(seconds)
        for side, left in zip(Side, stored, strict=True)
    }


def _entry_after(last: Entry | None, number: object, packed: object) -> Entry:
    n, last_hash = (last.n + 1, last.hash) if last else (1, "")
    if isinstance(number, int) and number > n + 1:
        raise Damage("entries {first} to {last} are missing", first=n, last=number - 1)
    if number == n + 1:
        raise Damage("entry {n} is missing", n=n)
    try:
        entry: Entry | None = decode(packed, Entry) if isinstance(packed, bytes) else None
    except BadFrame:
        entry = None
    if not (entry and number == entry.n == n and entry.hash == chain(last_hash, entry.body)):
        raise Damage("entry {n} is spoiled", n=n)
    return entry


def _stops_short(log: Log, listing: Listing) -> bool:
    ended_in_listing = listing.status is Status.FINISHED and not log.battle.result
    reached = _stage(progress_of(log.battle), log.battle.turn)
    later = _stage(listing.campaign, listing.turn) > reached
    return ended_in_listing or later or len(listing.players) > len(log.seats)


def _stage(war: WarProgress | None, turn: int) -> tuple[int, int]:
    """A campaign's turns start again with each battle."""
    return war.number if war else 1, turn
