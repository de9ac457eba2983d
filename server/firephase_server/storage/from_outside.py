"""What a command may do with a server's folder, whether the server runs or not: read, and delete.

A running server is the store's only writer, so it is asked to delete. A request is an empty file in
the folder, which only those who could write the store can make. Its name says all, so the server
need not be able to read a file that root has made.
"""

import re
import shutil
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep

from firephase.protocol.log import Log
from firephase_server.storage.database import StoreBusy, naming_failures
from firephase_server.storage.store import FILE_NAME, Store, StoreError

_REQUEST = re.compile(r"delete-(-?[0-9]{1,18})-[0-9a-f]+")
_PATIENCE = 10  # seconds: a server looks four times in each
_BETWEEN_LOOKS = 0.05


def read_log(folder: Path, name: str) -> Log | None:
    """Returns a battle's log. It works beside a running server, and in a read-only folder."""
    try:
        return _read_log(folder, name)
    except StoreError as error:
        # SQLite makes an index beside a database even to read it, so read a copy.
        with TemporaryDirectory() as scratch:
            try:
                for file in (folder / FILE_NAME, *folder.glob(f"{FILE_NAME}-wal")):
                    shutil.copyfile(file, Path(scratch, file.name))
                return _read_log(Path(scratch), name)
            except (OSError, StoreError):
                raise error from None


def _read_log(folder: Path, name: str) -> Log | None:
    with closing(Store(folder, read_only=True)) as store:
        return store.record(name)


def delete_battle(folder: Path, name: str) -> None:
    """Deletes it, or has the folder's server do so. Raises `StoreError`, or `Denied`."""
    with closing(Store(folder, patience=0)) as store:
        if (battle := store.id_of(name)) is None:
            return
        mark, until = store.mark_of(battle), monotonic() + _PATIENCE
        request = folder / f"delete-{battle}-{mark}"
        try:
            while store.mark_of(battle) == mark:
                try:
                    store.delete(name)
                except StoreBusy:
                    if monotonic() > until:
                        raise
                    with naming_failures(request):
                        request.touch()
                    sleep(_BETWEEN_LOOKS)
        finally:
            with suppress(OSError):
                request.unlink()


def requested(store: Store) -> Iterator[str]:
    """Takes the requests that have been made, and gives the names of their battles."""
    with naming_failures(store.path):
        requests = list(store.path.parent.glob("delete-*")) if store.path else []
    for request in requests:
        if found := _REQUEST.fullmatch(request.name):
            with suppress(OSError):
                request.unlink()
            battle = int(found[1])
            if request.name == f"delete-{battle}-{store.mark_of(battle)}":
                yield from filter(None, [store.rows.name_of(battle)])
