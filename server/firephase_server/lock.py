"""One server to a data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from firephase_server.store import StoreError


class FolderInUse(Exception):
    pass


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with its process however that ends."""
    path = folder / "server.lock"
    try:
        lock = sqlite3.connect(path, timeout=1)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise FolderInUse from None
        raise StoreError(f"{path}: {error}") from None
    with closing(lock):
        yield
