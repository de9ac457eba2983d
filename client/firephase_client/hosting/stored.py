"""What a host does straight in a server's folder: read or delete a battle, or readmit a guest."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from firephase.locales import _
from firephase.locales.foreign import system_cause
from firephase.plain import plain
from firephase.protocol.log import Log
from firephase.protocol.messages import Listing, Player, Status
from firephase.protocol.names import folded
from firephase.protocol.problems import Denied
from firephase_client.failure import Failure, require_yes
from firephase_client.my_battles.battle import local_battles
from firephase_client.my_battles.removing import remove
from firephase_client.problems import describe
from firephase_client.user.home import server_folder, solo_folder
from firephase_server.guests import Guests
from firephase_server.storage.damage import DamagedBattle
from firephase_server.storage.from_outside import delete_battle, read_log
from firephase_server.storage.store import FILE_NAME, Store, StoreError


def stored_log(data: Path | None, battle: str) -> Log:
    """Returns a battle's log from this folder, or else from this user's own. Raises `Failure`."""
    with _stores(data) as folders:
        for folder in folders:
            if log := read_log(folder, plain(battle)):
                return log
    raise _not_in(data, battle)


def delete_stored(data: Path | None, battle: str, *, asking: bool = False) -> str:
    """Deletes it from this folder, or else from this user's own, and says so. Raises `Failure`."""
    with _stores(data) as folders:
        if not (alike := [found for folder in folders if (found := _find(folder, plain(battle)))]):
            raise _not_in(data, battle)
        found = next((found for found in alike if found.name == battle), alike[0])
        if asking:
            require_yes(_("Delete {name}?").format(name=plain(found.name)), _loss(found), "--yes")
            found = _found_again(found)
        return _delete(found)


def readmit_stored(data: Path | None, battle: str, player: str) -> str:
    """Gives the guest of this name or side a new return code, and says it. Raises `Failure`."""
    folder = data or server_folder()
    seats, guests = stored_log(folder, battle).seats.values(), Guests(folder)
    meant = [seat for seat in seats if folded(player) == seat.side]
    match meant or [seat for seat in seats if folded(player) == folded(seat.name)]:
        case [seat]:
            return readmitted(guests, Player(seat.name, seat.key))
    players = ", ".join(f"{seat.name} ({seat.side})" for seat in seats) or _("none")
    words = _("Name one player of the battle, or his side: {players}")
    raise Failure(plain(words.format(players=players)))


def readmitted(guests: Guests, player: Player) -> str:
    """Gives the seat's guest a new return code, and says what to tell him. Raises `Failure`."""
    name = plain(player.name)
    try:
        login = guests.readmit(player)
    except OSError as error:
        raise Failure(f"{error.filename}: {system_cause(error)}") from None
    if not login:
        words = _("{name} is no guest of plain ssh: his seat is kept on his own computer.")
        raise Failure(words.format(name=name))
    words = _("Tell {name}, and nobody else, to log in with this before the @:  {login}")
    return words.format(name=name, login=login)


def _folders(data: Path | None) -> list[Path]:
    return [data] if data else [server_folder(), solo_folder()]


@contextmanager
def _stores(data: Path | None) -> Iterator[list[Path]]:
    """Gives the folders that have a store, and turns any trouble with them into a `Failure`."""
    try:
        yield [folder for folder in _folders(data) if (folder / FILE_NAME).exists()]
    except (Denied, StoreError) as trouble:
        raise Failure(describe(trouble)) from None
    except OSError as error:
        raise Failure(f"{error.filename}: {system_cause(error)}") from None


class _Found(NamedTuple):
    folder: Path
    name: str
    listing: Listing | None  # None for a damaged battle, which can be deleted like any other

    @property
    def unfinished(self) -> bool:
        return bool(self.listing and self.listing.status is not Status.FINISHED)

    @property
    def players(self) -> dict[str, str]:
        """The players' names, by the keys of their seats."""
        return {p.key: p.name for p in self.listing.players.values()} if self.listing else {}


def _find(folder: Path, typed: str) -> _Found | None:
    with closing(Store(folder)) as store:
        if not (name := typed if store.has(typed) else store.name_like(typed)):
            return None
        listing = None
        with suppress(DamagedBattle):
            listing = stored.listing if (stored := store.find(name)) else None
    return _Found(folder, name, listing)


def _found_again(found: _Found) -> _Found:
    """While the question stood, somebody may have sat down, or opened another under its name."""
    now = _find(found.folder, found.name)
    if not now or (now.name, now.players) != (found.name, found.players):
        words = _("{battle} has changed meanwhile, so it was not deleted.")
        raise Failure(words.format(battle=plain(found.name)))
    return now


def _loss(found: _Found) -> str:
    said = [_("It is not finished.")] if found.unfinished else []
    if found.players:
        said.append(_("Players: {names}.").format(names=", ".join(found.players.values())))
    said.append(_("It will be deleted from {folder}, for good.").format(folder=found.folder))
    return plain(" ".join(said))


def _delete(found: _Found) -> str:
    deleting = partial(delete_battle, found.folder)
    if found.folder == solo_folder():  # Its seats go too, and its result is kept.
        for own in local_battles(filter(None, [found.listing])):
            if own.name == found.name and (own.listing or own.seat):
                remove(own, deleting)
    deleting(found.name)
    words = _("Deleted {battle}, which was not finished.")
    return (words if found.unfinished else _("Deleted {battle}.")).format(battle=plain(found.name))


def _not_in(data: Path | None, battle: str) -> Failure:
    words = _("There is no battle '{battle}' in {folder}.")
    return Failure(words.format(battle=battle, folder=", ".join(map(str, _folders(data)))))
