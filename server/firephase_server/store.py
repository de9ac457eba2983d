"""Battles on disk, in SQLite. A write has reached the disk when it returns."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
from typing import NamedTuple

from firephase.files.text import too_new
from firephase.protocol.codec import BadFrame, decode, encode
from firephase.protocol.entries import Entry
from firephase.protocol.log import BadEntry, Log
from firephase.protocol.messages import Listing, Status
from firephase.protocol.names import folded
from firephase.protocol.terms import version_for
from firephase.rules.battle import REVISION
from firephase.rules.units import Side

FORMAT = 2  # a store stays in format 1 until it holds a battle that the first release misreads
FILE_NAME = "battles.sqlite"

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
CREATE TABLE IF NOT EXISTS waiting (
    battle INTEGER PRIMARY KEY REFERENCES battles,
    knows INTEGER NOT NULL   -- the newest revision that the first player's client can check
);
COMMIT;
"""


class StoreError(Exception):
    """The disk is full or failing, or the file is not ours. Nothing was changed."""


class Stored(NamedTuple):
    id: int
    secret: str
    password: str | None
    rematch: str | None
    listing: Listing
    clock: dict[Side, float]


class Store:
    def __init__(self, folder: Path | None, *, read_only: bool = False) -> None:
        """With no folder, battles last as long as the process."""
        self.path = folder / FILE_NAME if folder else None
        with self._guarded():
            if self.path and read_only:
                self._db = sqlite3.connect(f"{self.path.resolve().as_uri()}?mode=ro", uri=True)
            else:
                if self.path and not self.path.exists():
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                    self.path.touch(mode=0o600)  # it holds secrets
                self._db = sqlite3.connect(self.path or ":memory:", timeout=1)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise StoreError(f"{self.path}: {too_new(version, FORMAT)}")
            if read_only:
                return
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.executescript(_SCHEMA)
            self._require_format(1)

    def close(self) -> None:
        self._db.close()

    def create(
        self,
        listing: Listing,
        first_entry: bytes,
        secret: str,
        password: str | None,
        rematch_of: int | None = None,
    ) -> None:
        with self._guarded(), self._db:
            created = self._db.execute(
                "INSERT INTO battles (name, secret, password, finished, changed, listing)"
                " VALUES (?, ?, ?, 0, ?, ?)",
                (listing.battle, secret, password, time(), encode(listing)),
            )
            self._insert(created.lastrowid, 1, first_entry)
            self._require_format(version_for(listing.revision))
            self._db.execute(
                "UPDATE battles SET rematch = ? WHERE id = ?", (listing.battle, rematch_of)
            )

    def append(
        self, battle: int, n: int, entry: bytes, listing: Listing | None, clock: dict[Side, float]
    ) -> None:
        """With the listing if it has changed, and the clock if there is one."""
        with self._guarded(), self._db:
            self._insert(battle, n, entry)
            self._set_clock(battle, clock)
            if listing:
                self._require_format(version_for(listing.revision))
                self._db.execute(
                    "UPDATE battles SET finished = ?, changed = ?, listing = ? WHERE id = ?",
                    (listing.status is Status.FINISHED, time(), encode(listing), battle),
                )

    def save_clock(self, battle: int, clock: dict[Side, float]) -> None:
        with self._guarded(), self._db:
            self._set_clock(battle, clock)

    def waiting_knows(self, battle: int) -> int:
        """The newest revision of the rules that the client in the battle's first seat knows."""
        with self._guarded():
            query = "SELECT knows FROM waiting WHERE battle = ? AND knows BETWEEN 1 AND ?"
            row = self._db.execute(query, (battle, REVISION)).fetchone()
            return int(row[0]) if row else 1

    def save_waiting_knows(self, battle: int, revision: int) -> None:
        """The log cannot hold this, as the second seat may go to a client of version 1."""
        if revision != self.waiting_knows(battle):
            with self._guarded(), self._db:
                self._db.execute("REPLACE INTO waiting VALUES (?, ?)", (battle, revision))

    def name_like(self, name: str) -> str | None:
        """The oldest battle that has this name, in whatever case or encoding."""
        with self._guarded():
            names = self._db.execute(
                "SELECT name FROM battles WHERE typeof(name) = 'text' ORDER BY id"
            )
            meant = folded(name)
            return next((stored for (stored,) in names if folded(stored) == meant), None)

    def find(self, name: str) -> Stored | None:
        with self._guarded():
            row = self._db.execute(
                "SELECT id, secret, password, rematch, listing, empire_clock, steel_clock"
                " FROM battles WHERE name = ?",
                (name,),
            ).fetchone()
            if row is None:
                return None
            clock = {
                side: left for side, left in zip(Side, row[5:], strict=True) if left is not None
            }
            return Stored(row[0], row[1], row[2], row[3], decode(row[4], Listing), clock)

    def log(self, battle: Stored) -> tuple[Log, list[bytes]]:
        """And its entries as they are encoded."""
        with self._guarded():
            query = "SELECT entry FROM entries WHERE battle = ? ORDER BY n"
            encoded = [entry for (entry,) in self._db.execute(query, (battle.id,))]
            return Log.of(decode(entry, Entry) for entry in encoded), encoded

    def listings(self, *, finished: bool, most: int) -> list[Listing]:
        """The most recently changed first."""
        with self._guarded():
            rows = self._db.execute(
                "SELECT listing FROM battles WHERE finished = ? ORDER BY changed DESC LIMIT ?",
                (finished, most),
            )
            return [decode(listing, Listing) for (listing,) in rows]

    def count_unfinished(self, played_within: float) -> int:
        with self._guarded():
            query = "SELECT count(*) FROM battles WHERE finished = 0 AND changed > ?"
            return int(self._db.execute(query, (time() - played_within,)).fetchone()[0])

    def _require_format(self, needed: int) -> None:
        if self._db.execute("PRAGMA user_version").fetchone()[0] < needed:
            self._db.execute(f"PRAGMA user_version = {needed}")

    def _insert(self, battle: int | None, n: int, entry: bytes) -> None:
        self._db.execute("INSERT INTO entries VALUES (?, ?, ?)", (battle, n, entry))

    def _set_clock(self, battle: int, clock: dict[Side, float]) -> None:
        if clock:
            self._db.execute(
                "UPDATE battles SET empire_clock = ?, steel_clock = ? WHERE id = ?",
                (clock[Side.EMPIRE], clock[Side.STEEL], battle),
            )

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError as error:
            raise StoreError(f"{self.path}: another program is playing this battle") from error
        except (sqlite3.Error, OSError, BadFrame, BadEntry) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StoreError(f"{self.path}: {cause}") from error


def read_log(folder: Path, name: str) -> Log | None:
    """Safe beside a running server, and in a folder that cannot be written."""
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
        stored = store.find(name)
        return store.log(stored)[0] if stored else None
