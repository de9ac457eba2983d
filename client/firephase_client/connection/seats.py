"""A player's seats on disk: the token that owns each, and its dice secret."""

import secrets
from pathlib import Path

import msgspec

from firephase.files.text import FileError, too_new
from firephase.files.writing import write_file
from firephase.protocol.log import Log
from firephase.protocol.messages import Listing
from firephase.protocol.shares import Hex, fingerprint
from firephase.rules.ruleset import Localised
from firephase.rules.units import Side
from firephase_client.connection.address import same_address
from firephase_client.connection.seen import Seen, advance
from firephase_client.home import home

FORMAT = 1


class NewAddress(Exception):
    """A seat's token was about to go to another server than the one that it was made for."""

    def __init__(self, seat: "Seat", address: str) -> None:
        super().__init__(f"the seat in {seat.battle!r} was taken at {seat.address!r}")
        self.seat, self.address = seat, address

    def approve(self) -> "Seat":
        """The seat, which is known by the new address from now on."""
        moved = msgspec.structs.replace(self.seat, address=self.address)
        moved.save()
        return moved


class Seat(msgspec.Struct, frozen=True):
    """All that it takes to play one side of one battle."""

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
        seat.save()
        return seat

    @property
    def _path(self) -> Path:
        return _seat_file(fingerprint(self.token))

    def save(self) -> None:
        """Raises `FileError`."""
        if self.kept:
            write_file(self._path, msgspec.json.encode(self), private=True)

    def require_address(self, address: str) -> None:
        """Raises `NewAddress`: any server can list a battle's name and key as its own."""
        if not same_address(address, self.address):
            raise NewAddress(self, address)

    def seen(self) -> Seen:
        """As it is on the disk now."""
        return Seen.read(self._path.with_suffix(".seen"))

    def see(self, log: Log, *, durably: bool) -> bool:
        """False if another client of this seat has seen more. Raises `BadEntry` or `FileError`."""
        return not self.kept or advance(self._path.with_suffix(".seen"), log, durably=durably)

    def forget(self) -> None:
        """Removes it from the disk."""
        for path in (self._path, self._path.with_suffix(".seen")):
            path.unlink(missing_ok=True)


def own_seats(listing: Listing) -> dict[Side, Seat]:
    """Those of this battle whose tokens are here."""
    paths = {side: _seat_file(player.key) for side, player in listing.players.items()}
    seats = {side: _read(path) for side, path in paths.items() if path.exists()}
    return {side: seat for side, seat in seats.items() if seat.battle == listing.battle}


def has_seat(listing: Listing) -> bool:
    """Whether a token of this battle is here, readable or not."""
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
