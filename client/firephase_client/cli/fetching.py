"""Getting a battle's log, from a server or from its disk."""

from pathlib import Path

from firephase.locales import _
from firephase.plain import plain
from firephase.protocol.log import Log
from firephase_client.cli.common import Failure
from firephase_client.cli.running import with_passwords
from firephase_client.connection import joining
from firephase_client.home import server_folder, solo_folder
from firephase_server.store import FILE_NAME, StoreError, read_log


async def fetch_log(address: str, battle: str) -> Log:
    return await with_passwords(
        address, lambda server, password: joining.read_log(server, battle, password)
    )


def stored_log(data: Path | None, battle: str) -> Log:
    folders = [data] if data else [server_folder(), solo_folder()]
    try:
        for folder in folders:
            if (folder / FILE_NAME).exists() and (log := read_log(folder, plain(battle))):
                return log
    except (StoreError, OSError) as error:
        raise Failure(str(error)) from None
    words = _("There is no battle '{battle}' in {folder}.")
    raise Failure(words.format(battle=battle, folder=", ".join(map(str, folders))))
