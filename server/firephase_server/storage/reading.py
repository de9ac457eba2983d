"""Reading one battle's log from a folder, without a server."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from firephase.protocol.log import Log
from firephase_server.storage.store import FILE_NAME, Store, StoreError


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
