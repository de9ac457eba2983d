"""Getting a battle's log, from a server or from its disk."""

from contextlib import closing
from pathlib import Path

from firephase.protocol.log import Log
from firephase_client.cli.common import Failure
from firephase_client.cli.running import with_passwords
from firephase_client.connection.joining import read_log
from firephase_client.home import server_folder, solo_folder
from firephase_client.locales import _
from firephase_server.store import FILE_NAME, Store, StoreError


async def fetch_log(address: str, battle: str) -> Log:
    return await with_passwords(
        address, lambda server, password: read_log(server, battle, password)
    )


def stored_log(data: Path | None, battle: str) -> Log:
    folders = [data] if data else [server_folder(), solo_folder()]
    try:
        for folder in folders:
            if (folder / FILE_NAME).exists():
                with closing(Store(folder)) as store:
                    if stored := store.find(battle):
                        return store.log(stored)[0]
    except StoreError as error:
        raise Failure(str(error)) from None
    words = _("There is no battle '{battle}' in {folder}.")
    raise Failure(words.format(battle=battle, folder=", ".join(map(str, folders))))
