"""The SQLite file that holds battles: its tables, how it is opened, and why it fails."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from firephase.files.text import too_new
from firephase.locales import reading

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
    changed REAL NOT NULL,
    listing BLOB NOT NULL,   -- what the lobby shows, so that it need not read the log
    empire_clock REAL,
    steel_clock REAL
);
CREATE INDEX IF NOT EXISTS battles_by_change ON battles (finished, changed);
CREATE TABLE IF NOT EXISTS entries (
    battle INTEGER NOT NULL REFERENCES battles,
    n INTEGER NOT NULL,
    entry BLOB NOT NULL,     -- msgpack, as on the wire
    PRIMARY KEY (battle, n)
) WITHOUT ROWID;
DROP TABLE IF EXISTS waiting;  -- format 2 had it
CREATE TABLE IF NOT EXISTS deadlines (
    battle INTEGER PRIMARY KEY REFERENCES battles,
    due REAL NOT NULL        -- by the wall clock, for the turn of a battle by correspondence
);
CREATE TABLE IF NOT EXISTS adjourning (
    battle INTEGER NOT NULL REFERENCES battles,
    side TEXT NOT NULL,      -- which has asked to go on another day
    PRIMARY KEY (battle, side)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS uptime (
    id INTEGER PRIMARY KEY,
    until REAL NOT NULL      -- when the server was last known to be up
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
_ROOM_NEEDED = 128 * 1024  # bytes: SQLite's own files, and one new battle
_VAGUE = ("SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_FULL")


class StoreError(Exception):
    """The disk is full or failing, or the file is not ours. Nothing was changed."""


def connect(path: Path | None, *, read_only: bool) -> sqlite3.Connection:
    """Opens the file, making it if need be; with no path, memory. Call it in `naming_failures`."""
    if path and read_only:
        db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    else:
        if path and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it holds secrets
        db = sqlite3.connect(path or ":memory:", timeout=1)
    db.row_factory = sqlite3.Row
    db.text_factory = partial(bytes.decode, errors="replace")  # or one byte would fail a query
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        with reading("en"):
            raise StoreError(f"{path}: {too_new(version, FORMAT)}")
    if not read_only:
        db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.executescript(_SCHEMA)
        if version < FORMAT:
            db.execute(f"PRAGMA user_version = {FORMAT}")
    db.execute(f"SELECT {_COLUMNS} FROM battles LIMIT 0")  # fails if a column's name is spoiled
    return db


def unused_id(db: sqlite3.Connection) -> int:
    """For a new battle. SQLite's own choice may be that of rows whose battle is lost."""
    (battles,) = db.execute("SELECT count(*) FROM battles").fetchone()
    return next(n for n in count(int(battles) + 1) if not db.execute(_ID_USED, {"n": n}).fetchone())


@contextmanager
def naming_failures(path: Path | None) -> Iterator[None]:
    """Turns a failure into a `StoreError`, with the system's cause where SQLite hides it."""
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise StoreError(f"{path}: another program is playing this battle") from error
    except sqlite3.Error as error:
        if path and getattr(error, "sqlite_errorname", "").startswith(_VAGUE):
            require_writable(path)
        raise StoreError(f"{path}: {error}") from error
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the spoiled bytes
        raise StoreError(f"{path}: malformed database schema") from error
    except OSError as error:
        raise StoreError(f"{path}: {error.strerror}") from error


def require_writable(path: Path) -> None:
    """Raises `StoreError` if the file or its folder is read-only, or their disk is full."""
    try:
        with TemporaryFile(dir=path.parent) as trial:
            trial.write(bytes(_ROOM_NEEDED))
    except OSError as error:
        raise StoreError(f"{path.parent}: {error.strerror}") from error
    for file in path.parent.glob(f"{path.name}*"):
        if not os.access(file, os.W_OK):  # to open and close it would drop SQLite's locks
            raise StoreError(f"{file}: {os.strerror(errno.EACCES)}")
