"""The SQLite file that holds battles: its tables, how it is opened, and why it fails."""

import errno
import json
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from firephase.files.text import FileError, too_new
from firephase.locales.foreign import english_cause

FORMAT = 3

_SCHEMA = """
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS battles (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    secret TEXT NOT NULL,    -- of the server's dice shares
    password TEXT,           -- salted and hashed
    rematch TEXT,            -- the name of the battle that follows this one
    finished INTEGER NOT NULL,
    changed REAL NOT NULL,   -- by the clock of uptime
    listing BLOB NOT NULL,   -- what the lobby shows, so that it need not read the log
    empire_clock REAL,
    steel_clock REAL
);
CREATE INDEX IF NOT EXISTS battles_by_change ON battles (finished, changed);
CREATE INDEX IF NOT EXISTS battles_by_rematch ON battles (rematch) WHERE rematch IS NOT NULL;
CREATE TABLE IF NOT EXISTS entries (
    battle INTEGER NOT NULL REFERENCES battles,
    n INTEGER NOT NULL,
    entry BLOB NOT NULL,     -- msgpack, as on the wire
    PRIMARY KEY (battle, n)
) WITHOUT ROWID;
DROP TABLE IF EXISTS waiting;  -- format 2 had it
CREATE TABLE IF NOT EXISTS deadlines (
    battle INTEGER PRIMARY KEY REFERENCES battles,
    due REAL NOT NULL        -- by the clock of uptime, for the turn of a battle by correspondence
);
CREATE TABLE IF NOT EXISTS adjourning (
    battle INTEGER NOT NULL REFERENCES battles,
    side TEXT NOT NULL,      -- which has asked to go on another day
    PRIMARY KEY (battle, side)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS uptime (
    id INTEGER PRIMARY KEY,
    until REAL NOT NULL      -- the clock of uptime, when it was last noted
);
CREATE TABLE IF NOT EXISTS chat (
    battle INTEGER NOT NULL REFERENCES battles,
    n INTEGER NOT NULL,
    said BLOB NOT NULL,      -- msgpack, as on the wire
    PRIMARY KEY (battle, n)
) WITHOUT ROWID;
COMMIT;
"""
_COLUMNS = "id,name,secret,password,rematch,finished,changed,listing,empire_clock,steel_clock"
PARTS = ("entries", "deadlines", "adjourning", "chat")  # their rows belong to a battle
_ID_USED = "SELECT 1 FROM battles WHERE id = :n" + "".join(
    f" UNION ALL SELECT 1 FROM {table} WHERE battle = :n" for table in PARTS
)
_STALE_UPTIME = "DELETE FROM uptime WHERE NOT EXISTS (SELECT 1 FROM deadlines)"
_BUSY_TIMEOUT = 0.02  # seconds: our own programs take turns, so only a foreign one is waited for
_ROOM_NEEDED = 128 * 1024  # bytes: SQLite's own files, and one new battle
_VAGUE = ("SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_FULL")


class StoreError(FileError):
    """The disk is full or failing, or the file is not ours. Nothing was changed.

    Its cause is in English, since it goes into the server's log and to clients of any language.
    """

    def __init__(self, path: Path | str | None, cause: str) -> None:
        super().__init__(str(path), "", cause)


class StoreBusy(StoreError):
    """Another program is writing to the store. Nothing is wrong with the disk."""

    def __init__(self, path: Path | None) -> None:
        super().__init__(path, "another program is writing to it")


class Database(sqlite3.Connection):
    """An open store, whose queries raise `StoreError`."""

    path: Path | None

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        """Runs a statement, and returns all that it selects."""
        with naming_failures(self.path):
            return self.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """Returns the first value that the query selects, or None."""
        return next((row[0] for row in self.rows(query, *values)), None)

    def battle_ids(self, which: str, *values: object) -> list[int]:
        """Returns the numbers of the battles that this clause selects.

        They come as one row, since each row that the loop reads lets a busy thread in.
        """
        query = f"SELECT json_group_array(id) FROM (SELECT id FROM battles {which})"
        return list(json.loads(self.value(query, *values)))

    def unused_id(self) -> int:
        """Returns a number for a new battle. SQLite's own may be that of a lost battle's rows."""
        query = "SELECT max(id) FROM battles WHERE id BETWEEN 1 AND 1e15"  # any other is spoiled
        last = int(self.value(query) or 0)
        return next(n for n in count(last + 1) if not self.execute(_ID_USED, {"n": n}).fetchone())


def connect(
    path: Path | None, turn: Callable[[float], AbstractContextManager[None]] | None
) -> Database:
    """Opens the file, making it if need be; with no path, memory. Call it in `naming_failures`.

    `turn` waits so many seconds for the turn to write. With none, the file is only read.
    """
    if path and not turn:
        db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, factory=Database)
    else:
        if path and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it holds secrets
        db = sqlite3.connect(path or ":memory:", timeout=1, factory=Database)
    db.path, db.row_factory = path, sqlite3.Row
    db.text_factory = partial(bytes.decode, errors="replace")  # or one byte would fail a query
    version = db.value("PRAGMA user_version")
    if version > FORMAT:
        raise StoreError(path, too_new(version, FORMAT))
    if turn:
        db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
        db.execute("PRAGMA synchronous = FULL")
        try:
            with turn(0 if version == FORMAT else 2):
                _set_up(db)
        except StoreBusy:
            if version < FORMAT:  # else the program that is writing has set it up
                raise
        db.execute(f"PRAGMA busy_timeout = {_BUSY_TIMEOUT * 1000:.0f}")
    db.execute(f"SELECT {_COLUMNS} FROM battles LIMIT 0")  # fails if a column's name is spoiled
    return db


def _set_up(db: Database) -> None:
    db.execute("PRAGMA journal_mode = WAL")
    db.executescript(_SCHEMA)
    if db.value("PRAGMA user_version") < FORMAT:
        with db:
            db.execute(_STALE_UPTIME)  # format 2 noted it only while some battle had a deadline
            db.execute(f"PRAGMA user_version = {FORMAT}")


@contextmanager
def naming_failures(path: Path | None) -> Iterator[None]:
    """Turns a failure into a `StoreError`, with the system's cause where SQLite hides it."""
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise StoreError(path, "another program is playing this battle") from error
    except sqlite3.Error as error:
        if (code := getattr(error, "sqlite_errorname", "")).startswith("SQLITE_BUSY"):
            raise StoreBusy(path) from error
        if path and code.startswith(_VAGUE):
            require_writable(path)
        raise StoreError(path, english_cause(error)) from error
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the spoiled bytes
        raise StoreError(path, "malformed database schema") from error
    except OSError as error:
        raise StoreError(path, english_cause(error)) from error


def require_writable(path: Path) -> None:
    """Raises `StoreError` if the file or its folder is read-only, or their disk is full."""
    try:
        with TemporaryFile(dir=path.parent) as trial:
            trial.write(bytes(_ROOM_NEEDED))
    except OSError as error:
        raise StoreError(path.parent, english_cause(error)) from error
    for file in path.parent.glob(f"{path.name}*"):
        if not os.access(file, os.W_OK):  # to open and close it would drop SQLite's locks
            raise StoreError(file, os.strerror(errno.EACCES))
