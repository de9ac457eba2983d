"""A player's seats on disk: the token that owns each, its dice secret, and the log last seen."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec

from firephase.files.text import FileError, too_new
from firephase.protocol.entries import Entry
from firephase.protocol.messages import Listing
from firephase.protocol.shares import Hex, fingerprint
from firephase.rules.ruleset import Localised
from firephase.rules.units import Side
from firephase_client.home import home

FORMAT = 1


class Seen(NamedTuple):
    n: int = 0
    hash: str = ""
    finished: bool = False


class Seat(msgspec.Struct, frozen=True):
    format: int
    token: Hex
    secret: Hex
    address: str
    battle: str
    name: str
    mission: Localised = {}
    bot: str | None = None  # the level of the bot that plays it
    kept: bool = True  # a lesson's seat is not

    @classmethod
    def new(
        cls, address: str, listing: Listing, name: str, bot: str | None = None, *, kept: bool = True
    ) -> "Seat":
        """It is on disk before anything that depends on it goes out."""
        token, secret = secrets.token_hex(32), secrets.token_hex(32)
        seat = cls(FORMAT, token, secret, address, listing.battle, name, listing.mission, bot, kept)
        if kept:
            _create(seat._path, msgspec.json.encode(seat))
        return seat

    @property
    def _path(self) -> Path:
        return _seat_file(fingerprint(self.token))

    def seen(self) -> Seen:
        try:
            n, last_hash, state = self._path.with_suffix(".seen").read_text().split()
            return Seen(int(n), last_hash, state == "over")
        except (OSError, ValueError):
            return Seen()

    def see(self, entry: Entry, *, finished: bool) -> None:
        """One short write of a fixed length, in place: it cannot be left half done."""
        if self.kept:
            line = f"{entry.n:09} {entry.hash} {'over' if finished else 'open'}\n"
            with _writing(self._path.with_suffix(".seen")) as file:
                file.write(line.encode())

    def forget(self) -> None:
        self._path.unlink(missing_ok=True)


def own_seats(listing: Listing) -> dict[Side, Seat]:
    """Those of this battle whose tokens are here."""
    paths = {side: _seat_file(player.key) for side, player in listing.players.items()}
    return {side: _read(path) for side, path in paths.items() if path.exists()}


def has_seat(listing: Listing) -> bool:
    return any(_seat_file(player.key).exists() for player in listing.players.values())


def saved_seats() -> list[Seat]:
    """One for each battle that a person here has not finished, the latest first."""
    found: dict[tuple[str, str, str], Seat] = {}
    for seen in sorted(_folder().glob("*.seen"), key=lambda path: -path.stat().st_mtime):
        try:
            seat = _read(seen.with_suffix(".json"))
        except FileError:
            continue  # joining its battle says what is wrong with it
        if not seat.bot and not seat.seen().finished:
            found.setdefault((seat.address, seat.battle, seat.address and seat.token), seat)
    return list(found.values())


def _folder() -> Path:
    return home() / "seats"


def _seat_file(key: str) -> Path:
    return _folder() / f"{key}.json"


def _read(path: Path) -> Seat:
    try:
        seat = msgspec.json.decode(path.read_bytes(), type=Seat)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise FileError(str(path), "", f"the seat cannot be read: {error}") from None
    if seat.format > FORMAT:
        raise FileError(str(path), "", too_new(seat.format, FORMAT))
    return seat


def _create(path: Path, data: bytes) -> None:
    """Whole or not at all, whenever the power fails."""
    draft = path.with_suffix(".new")
    with _writing(draft, becomes=path) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def _writing(path: Path, becomes: Path | None = None) -> Iterator[BinaryIO]:
    try:
        if becomes:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        flags = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(path, flags, 0o600), "wb") as file:
            yield file
        if becomes:
            path.replace(becomes)
    except OSError as error:
        raise FileError(str(path), "", f"the seat cannot be saved: {error.strerror}") from None
