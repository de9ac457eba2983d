"""Battles on disk. A write has reached the disk when it returns, and damage costs one battle."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from firephase.protocol.log import Log
from firephase.protocol.messages import Listing, Said, Status
from firephase.rules.model.units import Side
from firephase_server.storage import damage
from firephase_server.storage.damage import DamagedBattle, pack_listing
from firephase_server.storage.database import (
    PARTS,
    battle_ids,
    connect,
    keep_line,
    kept_lines,
    naming_failures,
    unused_id,
)
from firephase_server.storage.database import StoreError as StoreError
from firephase_server.storage.lock import PlayedHere, open_elsewhere, turn_to_write
from firephase_server.storage.rows import CheckedRows, NameIndex
from firephase_server.storage.uptime import Deadlines, Uptime
from firephase_server.timer import WakingClock

FILE_NAME = "battles.sqlite"
_EXPIRED_AT_ONCE = 1000


class Stored(NamedTuple):
    """What is kept of a battle beside its log."""

    id: int
    secret: str
    password: str | None
    rematch: str | None
    listing: Listing
    clock: dict[Side, float]


class Store:
    """A folder's battles. A failing disk raises `StoreError`, a spoiled battle `DamagedBattle`."""

    def __init__(
        self, folder: Path | None, *, read_only: bool = False, patience: float = 2
    ) -> None:
        """With no folder, battles last as long as the process.

        A write waits up to `patience` seconds for another program's, and then raises `StoreBusy`.
        """
        self.path = folder / FILE_NAME if folder else None
        self._folder, self._patience = None if read_only else folder, patience
        with naming_failures(self.path):
            self._db = connect(self.path, None if read_only else partial(turn_to_write, folder))
            self._data_version = self._version_of_data()
        self._rows = CheckedRows(self._db, partial(self._writing, patience=0))
        self.waking = WakingClock()  # by which all of its battles' time runs
        self._uptime = Uptime(self._db, self.waking)
        self._deadlines = Deadlines(self._db, self._uptime)
        self._names = NameIndex(self._db)
        self._playing = PlayedHere(self._folder)

    def close(self) -> None:
        self._db.close()
        self._playing.release_all()

    def create(
        self,
        listing: Listing,
        first_entry: bytes,
        secret: str,
        password: str | None,
        rematch_of: int | None = None,
    ) -> None:
        """Stores a new battle, and notes it in the one that it follows."""
        with self._writing():
            battle = self._db.execute(
                "INSERT INTO battles (id, name, secret, password, finished, changed, listing)"
                " VALUES (?, ?, ?, ?, 0, ?, ?)",
                (
                    unused_id(self._db),
                    listing.battle,
                    secret,
                    password,
                    self._uptime.now(),
                    pack_listing(listing),
                ),
            ).lastrowid
            self._db.execute("INSERT INTO entries VALUES (?, 1, ?)", (battle, first_entry))
            self._db.execute(
                "UPDATE battles SET rematch = ? WHERE id = ?", (listing.battle, rematch_of)
            )
        self._names.add(listing.battle)

    def append(
        self, battle: int, n: int, entry: bytes, listing: Listing | None, clock: dict[Side, float]
    ) -> None:
        """Stores an entry, with any new listing, and the clock if there is one.

        A listing comes only as a seat is taken or play passes on, so it brings a new deadline.
        """
        with self._writing():
            self._db.execute("INSERT INTO entries VALUES (?, ?, ?)", (battle, n, entry))
            self._set_clock(battle, clock)
            if listing:
                self._rows.set_listing(battle, listing, self._uptime.now())
                self._uptime.note()
                if listing.days and listing.awaited:
                    self._deadlines.renew(battle, listing.days)
                elif listing.days:
                    self._deadlines.drop(battle)

    def start_uptime(self) -> None:
        """Starts the server's clock, as it opens its port.

        Deadlines run, and battles age, from now on.
        """
        waiting = [(stored.id, stored.listing.days) for stored in self.with_deadlines()]
        with self._writing():
            self._uptime.start()
            for battle, days in waiting:
                self._deadlines.cap(battle, days or 0)
        self.name_like("")  # so that no guest waits for the names to be read

    def note_uptime(self) -> None:
        """Stores the server's clock.

        If it is not called again, the time after it counts as downtime.
        """
        with self._writing():
            self._uptime.note()

    def start_playing(self, battle: Stored, entries: int) -> None:
        """Keeps other windows out of a battle, whose log was read so far. Raises `Denied`."""
        if self._playing.take(battle.id, battle.listing.battle):
            query = "SELECT 1 FROM entries WHERE battle = ? AND n = ?"
            with ExitStack() as undoing, naming_failures(self.path):
                undoing.callback(self._playing.release, battle.id)
                if self._db.execute(query, (battle.id, entries + 1)).fetchone():
                    raise open_elsewhere(battle.listing.battle)
                undoing.pop_all()

    def stop_playing(self, battle: int) -> None:
        """Lets another window have the battle."""
        self._playing.release(battle)

    def time_left(self, listing: Listing) -> float | None:
        """Returns the seconds until the battle's deadline, if it has one."""
        if not (listing.days and listing.awaited):
            return None
        with naming_failures(self.path):
            return self._deadlines.left(listing.battle, listing.days)

    def keep_chat(self, battle: int, said: Said) -> Said:
        """Stores a line, and returns it with its number."""
        with self._writing():
            return keep_line(self._db, battle, said)

    def kept_chat(self, battle: int) -> list[Said]:
        """Lists a battle's kept chat, the oldest line first."""
        with naming_failures(self.path):
            return kept_lines(self._db, battle)

    def save_clock(self, battle: int, clock: dict[Side, float]) -> None:
        """Stores the time left to each side."""
        with self._writing():
            self._set_clock(battle, clock)

    def adjourning(self, battle: int) -> tuple[Side, ...]:
        """Returns the sides that have asked to go on another day."""
        with naming_failures(self.path):
            rows = self._db.execute("SELECT side FROM adjourning WHERE battle = ?", (battle,))
            asking = {side for (side,) in rows}
        return tuple(side for side in Side if side in asking)

    def save_adjourning(self, battle: int, sides: Iterable[Side]) -> None:
        """Stores which sides ask for that now."""
        with self._writing():
            self._db.execute("DELETE FROM adjourning WHERE battle = ?", (battle,))
            rows = [(battle, side.value) for side in sides]
            self._db.executemany("INSERT INTO adjourning VALUES (?, ?)", rows)

    def delete(self, name: str) -> None:
        """Removes a battle, damaged or not. Raises `Denied` if another window is playing it."""
        if (battle := self.id_of(name)) is None:
            return
        self.stop_playing(battle)
        with self._writing(), self._playing.alone_at(battle, name):
            for table in PARTS:
                self._db.execute(f"DELETE FROM {table} WHERE battle = ?", (battle,))
            self._db.execute("DELETE FROM battles WHERE id = ?", (battle,))
            self._db.execute("UPDATE battles SET rematch = NULL WHERE rematch = ?", (name,))
        self._rows.forget(battle)
        self._names.remove(name)

    def id_of(self, name: str) -> int | None:
        """Returns the number of the battle that has exactly this name, even if it is set aside."""
        with naming_failures(self.path):
            return int(row["id"]) if (row := self._rows.named(name)) else None

    def name_of(self, battle: int) -> str | None:
        """Returns the name of the battle that has this number."""
        with naming_failures(self.path):
            return self._rows.name_of(battle)

    def mark_of(self, battle: int) -> str | None:
        """Returns what tells a battle from a later one that takes its number.

        It gives no secret away.
        """
        with naming_failures(self.path):
            row = self._db.execute("SELECT secret FROM battles WHERE id = ?", (battle,)).fetchone()
        return sha256(f"mark {row['secret']!a}".encode()).hexdigest()[:16] if row else None

    def changed_elsewhere(self) -> bool:
        """Returns whether another program has written to the file since this was last asked."""
        with naming_failures(self.path):
            before, self._data_version = self._data_version, self._version_of_data()
            if changed := before != self._data_version:
                self._rows.forget_deleted()
                self._names.forget()
            return changed

    def holds(self, battle: Stored) -> bool:
        """Returns whether the battle is still stored.

        Another that has taken its name does not count.
        """
        with naming_failures(self.path):
            query = "SELECT secret FROM battles WHERE id = ?"
            row = self._db.execute(query, (battle.id,)).fetchone()
            return bool(row and damage.secret_of(row["secret"]) == battle.secret)

    def name_like(self, name: str) -> str | None:
        """Returns the oldest battle that has this name, in whatever case or encoding."""
        with naming_failures(self.path):
            return self._names.oldest_like(name)

    def name_meant(self, name: str) -> str:
        """Returns the name of the battle that a typed name means.

        An exact match goes first, since an old store may hold both `Friday` and `friday`.
        """
        return name if self.has(name) else self.name_like(name) or name

    def has(self, name: str) -> bool:
        """Returns whether the name is taken, even by a battle that is set aside."""
        return self.id_of(name) is not None

    def find(self, name: str) -> Stored | None:
        """Returns the battle of this name, without its log."""
        with naming_failures(self.path):
            if (row := self._rows.named(name)) is None:
                return None
            listing = self._rows.listing(row)
            password = None if row["password"] is None else str(row["password"])
            rematch = row["rematch"] if self._rows.named(row["rematch"]) else None
        clock = damage.clock_of((row[f"{side}_clock"] for side in Side), listing.clock)
        return Stored(row["id"], damage.secret_of(row["secret"]), password, rematch, listing, clock)

    def before_rematch(self, name: str) -> Stored | None:
        """Returns the battle of which this one is the rematch, if it is one."""
        with naming_failures(self.path):
            earlier = battle_ids(self._db, "WHERE rematch = ?", name)
        with suppress(DamagedBattle):
            return self.find(called) if earlier and (called := self.name_of(earlier[0])) else None
        return None

    def entries(self, battle: Stored, after: float, most: int) -> list[sqlite3.Row]:
        """Returns some numbered rows of its log, unchecked. Call it in `setting_aside`."""
        with naming_failures(self.path):
            return self._rows.entries(battle.id, after, most)

    def setting_aside(self, battle: Stored) -> AbstractContextManager[None]:
        """Turns `Damage` into `DamagedBattle`, and sets the battle aside."""
        return self._rows.setting_aside(battle.id, battle.listing.battle)

    def record(self, name: str) -> Log | None:
        """Returns a battle's log alone, which outlasts the loss of its secret or its password."""
        if not (battle := self.find(name)):
            return None
        with naming_failures(self.path), self._rows.setting_aside(battle.id, name):
            return self._rows.log(battle.id, battle.listing)

    def listings(self, *, finished: bool, most: int) -> Iterator[Listing]:
        """Yields listings, the most recently changed first, without those that are set aside."""
        with naming_failures(self.path):
            which = "WHERE finished = ? ORDER BY changed DESC LIMIT ?"
            yield from self._rows.listings(which, finished, most)

    def with_deadlines(self) -> Iterator[Stored]:
        """Yields the battles by correspondence that wait for an order, one at a time."""
        with naming_failures(self.path):
            query = "SELECT name FROM battles JOIN deadlines ON battle = id"
            names = self._db.execute(query).fetchall()
        for (name,) in names:
            with suppress(DamagedBattle):
                if stored := self.find(name):
                    yield stored

    def finished_before(self, seconds: float) -> list[int]:
        """Returns the numbers of some battles that seem to have ended longer ago: see `expired`."""
        with naming_failures(self.path):
            which = "WHERE finished = 1 AND changed < ? LIMIT ?"
            return battle_ids(self._db, which, self._uptime.now() - seconds, _EXPIRED_AT_ONCE)

    def expired(self, battle: int, seconds: float) -> str | None:
        """Returns the battle's name, if it ended more than so many seconds ago."""
        with naming_failures(self.path):
            before = self._uptime.now() - seconds
            listings = self._rows.listings("WHERE id = ? AND changed < ?", battle, before)
            # The column alone could be spoiled, and nothing unfinished may go.
            return next((each.battle for each in listings if each.status is Status.FINISHED), None)

    def count_unfinished(self, played_within: float) -> int:
        """Returns how many unfinished battles have changed in so many seconds."""
        with naming_failures(self.path):
            query = "SELECT count(*) FROM battles WHERE finished = 0 AND changed > ?"
            since = self._uptime.now() - played_within
            return int(self._db.execute(query, (since,)).fetchone()[0])

    def _version_of_data(self) -> int:
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    @contextmanager
    def _writing(self, patience: float | None = None) -> Iterator[None]:
        turn = turn_to_write(self._folder, self._patience if patience is None else patience)
        with turn, naming_failures(self.path), self._db:
            yield

    def _set_clock(self, battle: int, clock: dict[Side, float]) -> None:
        if clock:
            self._db.execute(
                "UPDATE battles SET empire_clock = ?, steel_clock = ? WHERE id = ?",
                (clock[Side.EMPIRE], clock[Side.STEEL], battle),
            )
