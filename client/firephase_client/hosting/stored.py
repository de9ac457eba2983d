"""Reading or deleting a battle straight in a server's folder."""

from contextlib import closing, suppress
from pathlib import Path

from firephase.locales import _
from firephase.locales.foreign import translated
from firephase.plain import plain
from firephase.protocol.log import Log
from firephase.protocol.messages import Status
from firephase_client.connection.lost_seats import forget_solo_seats
from firephase_client.failure import Failure
from firephase_client.home import server_folder, solo_folder
from firephase_client.problems import describe
from firephase_server.damage import DamagedBattle
from firephase_server.store import FILE_NAME, Store, StoreError, read_log


def stored_log(data: Path | None, battle: str) -> Log:
    """A battle's log from this folder, or else from this user's own. Raises `Failure`."""
    folders = [data] if data else [server_folder(), solo_folder()]
    try:
        for folder in folders:
            if (folder / FILE_NAME).exists() and (log := read_log(folder, plain(battle))):
                return log
    except DamagedBattle as damaged:
        raise Failure(describe(damaged)) from None
    except (StoreError, OSError) as error:
        raise Failure(translated(error)) from None
    raise _not_in(folders, battle)


def delete_stored(data: Path | None, battle: str) -> str:
    """Deletes it from this folder, or else from this user's own, and says so. Raises `Failure`."""
    folders = [data] if data else [server_folder(), solo_folder()]
    try:
        for folder in folders:
            if (folder / FILE_NAME).exists() and (words := _delete(folder, plain(battle))):
                return words
    except (StoreError, OSError) as error:
        raise Failure(translated(error)) from None
    raise _not_in(folders, battle)


def _delete(folder: Path, typed: str) -> str | None:
    with closing(Store(folder)) as store:
        if not (name := typed if store.has(typed) else store.name_like(typed)):
            return None
        listing = None
        with suppress(DamagedBattle):  # which can be deleted like any other
            listing = stored.listing if (stored := store.find(name)) else None
        store.delete(name)
    if folder == solo_folder():
        forget_solo_seats(name, listing)
    unfinished = listing and listing.status is not Status.FINISHED
    words = _("Deleted {battle}, which was not finished.") if unfinished else _("Deleted {battle}.")
    return words.format(battle=plain(name))


def _not_in(folders: list[Path], battle: str) -> Failure:
    words = _("There is no battle '{battle}' in {folder}.")
    return Failure(words.format(battle=battle, folder=", ".join(map(str, folders))))
