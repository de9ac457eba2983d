"""One server to a data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from firephase.files.locking import locked
from firephase_server.store import StoreError


class FolderInUse(Exception):
    """Another server holds the folder's lock."""


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Raises `FolderInUse` if another server has the folder, or `StoreError`."""
    path = folder / "server.lock"
    with ExitStack() as held:
        try:
            held.enter_context(locked(path, patience=1))
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise FolderInUse from None
            raise StoreError(f"{path}: {error}") from None
        yield
