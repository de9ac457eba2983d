"""A lock between programs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def locked(path: Path, patience: float) -> Iterator[None]:
    """Waits up to `patience` seconds for its turn. Raises `sqlite3.Error`.

    SQLite's lock works on every system, and ends with its process however that ends.
    """
    with closing(sqlite3.connect(path, timeout=patience)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield
