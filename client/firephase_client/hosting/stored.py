"""Reading a battle's log straight from a server's folder."""

from pathlib import Path

from firephase.locales import _
from firephase.plain import plain
from firephase.protocol.log import Log
from firephase_client.failure import Failure
from firephase_client.home import server_folder, solo_folder
from firephase_client.problems import describe
from firephase_server.damage import DamagedBattle
from firephase_server.store import FILE_NAME, StoreError, read_log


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
        raise Failure(str(error)) from None
    words = _("There is no battle '{battle}' in {folder}.")
    raise Failure(words.format(battle=battle, folder=", ".join(map(str, folders))))
