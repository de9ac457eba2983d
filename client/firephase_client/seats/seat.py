"""A player's seats on disk: each one's token and dice secret, and how its battle last stood."""

import asyncio
import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from firephase.files.text import FileError, too_new
from firephase.files.writing import write_file
from firephase.locales import _
from firephase.locales.foreign import system_cause
from firephase.protocol.log import Log
from firephase.protocol.messages import Join, Listing, Player
from firephase.protocol.shares import Hex, commitment, fingerprint
from firephase.rules.model.ruleset import Localised
from firephase.rules.model.units import Side
from firephase_client.address import stored_address
from firephase_client.seats.last_seen import Seen, advance, wait_for_disk
from firephase_client.user.home import home, solo_folder
from firephase_client.user.shelf import remove_file
from firephase_client.user.stored_json import StoredJson

FORMAT = 1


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
    server: str = ""  # the identity of the server that gave it: see `trust`

    @classmethod
    def new(
        cls,
        address: str,
        battle: Listing | str,
        name: str,
        bot: str | None = None,
        *,
        kept: bool = True,
    ) -> "Seat":
        """Makes a seat and saves it, before anything that depends on it goes out.

        A `battle` that is still to be made is given by its name. Raises `FileError`.
        """
        called = battle if isinstance(battle, str) else battle.battle
        mission = {} if isinstance(battle, str) else battle.mission
        token, secret = secrets.token_hex(32), secrets.token_hex(32)
        seat = cls(FORMAT, token, secret, address, called, name, mission, bot, kept)
        seat.save()
        return seat

    @property
    def key(self) -> str:
        """What names it in public."""
        return fingerprint(self.token)

    @property
    def _seen_file(self) -> Path:
        return seat_file(self.key).with_suffix(".seen")

    @property
    def join(self) -> Join:
        """The request that takes it, or returns to it."""
        first = commitment(self.secret, 0)
        return Join(self.battle, self.token, first, self.name, bot=bool(self.bot))

    def save(self) -> None:
        """Writes it to the disk, if it is one that is kept. Raises `FileError`."""
        if self.kept:
            write_file(seat_file(self.key), msgspec.json.encode(self), private=True)
        if self.kept and not self.address:
            write_file(spare_file(self.key), msgspec.json.encode(self), private=True)

    def move(self, address: str, server: str) -> None:
        """Notes on the disk where its server is now, and who that is. Raises `FileError`."""
        if (address, server) != (self.address, self.server):
            replace(self, address=address, server=server).save()

    def seen(self) -> Seen:
        """Returns the newest entry that the seat has seen, as the disk has it now."""
        return Seen.read(self._seen_file)

    async def see(self, log: Log, *, durably: bool) -> bool:
        """Remembers the log's last entry.

        Returns False if another client of this seat has seen more.
        """
        if not self.kept:
            return True
        if (newest := advance(path := self._seen_file, log)) and durably:
            await asyncio.to_thread(wait_for_disk, path)  # or keys would wait for the disk too
        return newest

    def forget(self) -> None:
        """Removes it from the disk."""
        forget_seat(self.key)


def seats_of(players: Mapping[Side, Player]) -> dict[Side, Seat]:
    """Returns the seats of these players whose tokens are here."""
    paths = {side: seat_file(player.key) for side, player in players.items()}
    return {side: read_seat(path) for side, path in paths.items() if path.exists()}


def own_seats(listing: Listing) -> dict[Side, Seat]:
    """Returns this user's seats in the battle."""
    seats = seats_of(listing.players)
    return {side: seat for side, seat in seats.items() if seat.battle == listing.battle}


def saved_seats() -> list[Seat]:
    """Lists a seat for each battle that a person here has not finished, the latest first."""
    found: dict[tuple[str, str, str], Seat] = {}
    for seat in open_seats():
        if not seat.bot:
            found.setdefault((seat.address, seat.battle, seat.address and seat.token), seat)
    return list(found.values())


def open_seats() -> Iterator[Seat]:
    """Yields the seats of unfinished battles, apart from those that cannot be read."""
    for key in open_keys():
        with suppress(FileError):  # My battles lists it as damaged
            yield read_seat_or_spare(key)


def open_keys() -> list[str]:
    """Returns the keys of all seats in unfinished battles, the latest first."""
    files = sorted(seats_folder().glob("*.seen"), key=lambda path: -path.stat().st_mtime)
    return [file.stem for file in files if not Seen.read(file).finished]


def seat_file(key: str) -> Path:
    """Returns where the seat is kept whose token has this fingerprint."""
    return seats_folder() / f"{key}.json"


def spare_file(key: str) -> Path:
    """Returns the file of a solo seat's second copy.

    Its battle would wait for ever for a lost seat.
    """
    return solo_folder() / "seats" / f"{key}.json"


def notes_name(key: str) -> str:
    """Returns the file, in the user's folder, of what the seat's player has planned."""
    return f"goals/{key}.json"


def read_seat(path: Path) -> Seat:
    """Reads a seat. Raises `FileError` if the file is missing, damaged or too new."""
    try:
        seat = msgspec.json.decode(path.read_bytes(), type=Seat)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        cause = system_cause(error)
        words = _("the seat cannot be read: {cause}")
        raise FileError(str(path), "", words.format(cause=cause)) from None
    if seat.format > FORMAT:
        raise FileError(str(path), "", too_new(seat.format, FORMAT))
    if fingerprint(seat.token) != path.stem:
        raise FileError(str(path), "", _("the seat cannot be read: its token is spoiled"))
    return replace(seat, address=stored_address(seat.address))


def read_seat_or_spare(key: str) -> Seat:
    """Reads a seat, or else its spare. If both fail, it raises the seat's own `FileError`."""
    try:
        return read_seat(seat_file(key))
    except FileError:
        with suppress(FileError):
            return read_seat(spare_file(key))
        raise


def forget_seat(key: str) -> None:
    """Removes all of a seat's files. Raises `FileError`."""
    beside = map(seat_file(key).with_suffix, (".seen", ".listing"))
    for path in (*beside, home() / notes_name(key), seat_file(key), spare_file(key)):
        remove_file(path)


def seats_folder() -> Path:
    return home() / "seats"


def last_listing(key: str) -> Listing | None:
    """Returns the kept listing, or None if it is missing or damaged."""
    return _listing_file(key).read_if_sound()


def keep_listing(key: str, listing: Listing) -> None:
    """Writes it only as the battle opens, begins and ends, and never for a seat that is gone."""
    last = last_listing(key)
    if seat_file(key).exists() and not (last and last.status is listing.status):
        with suppress(FileError):
            _listing_file(key).write(listing)


def _listing_file(key: str) -> StoredJson[Listing]:
    return StoredJson(f"seats/{key}.listing", Listing)


class LostSeat(FileError):
    """A solo battle cannot go on, as one of its seats is lost along with its spare."""


def mend_seats(listing: Listing) -> list[str]:
    """Makes both seats of a solo battle whole, and says what was wrong. Raises `LostSeat`."""
    mended = []
    for player in listing.players.values():
        try:
            seat = read_seat(seat_file(player.key))
        except FileError as error:
            try:
                read_seat(spare_file(player.key)).save()
            except FileError:
                raise LostSeat(error.file, player.name, error.cause) from None
            words = _("The seat of {name} is restored from its spare copy. {cause}")
            mended.append(words.format(name=player.name, cause=error))
        else:
            if not spare_file(player.key).exists():
                seat.save()
    return mended
