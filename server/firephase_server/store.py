"""Battles on disk. A write has reached the disk when it returns, and damage costs one battle."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
from typing import NamedTuple

from firephase.protocol.log import Log
from firephase.protocol.messages import Listing, Said, Status
from firephase.protocol.names import folded
from firephase.rules.units import Side
from firephase_server import damage
from firephase_server.damage import DamagedBattle, pack_listing
from firephase_server.database import PARTS, connect, naming_failures, unused_id
from firephase_server.database import StoreError as StoreError
from firephase_server.deadlines import Deadlines
from firephase_server.kept_chat import keep_line, kept_lines
from firephase_server.mending import CheckedRows

FILE_NAME = "battles.sqlite"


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

    def __init__(self, folder: Path | None, *, read_only: bool = False) -> None:
        """With no folder, battles last as long as the process."""
        self.path = folder / FILE_NAME if folder else None
        with naming_failures(self.path):
            self._db = connect(self.path, read_only=read_only)
        self._rows = CheckedRows(self._db)
        self._deadlines = Deadlines(self._db)
        self._data_version: int | None = None

    def close(self) -> None:
        """Lets go of the file."""
        self._db.close()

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
                    time(),
                    pack_listing(listing),
                ),
            ).lastrowid
            self._db.execute("INSERT INTO entries VALUES (?, 1, ?)", (battle, first_entry))
            self._db.execute(
                "UPDATE battles SET rematch = ? WHERE id = ?", (listing.battle, rematch_of)
            )

    def append(
        self, battle: int, n: int, entry: bytes, listing: Listing | None, clock: dict[Side, float]
    ) -> None:
        """Stores an entry, with the listing if it has changed, and the clock if there is one.

        A listing changes only as a seat is taken or play passes on, so it brings a new deadline.
        """
        with self._writing():
            self._db.execute("INSERT INTO entries VALUES (?, ?, ?)", (battle, n, entry))
            self._set_clock(battle, clock)
            if listing:
                self._rows.set_listing(battle, listing, time())
                if listing.days and listing.awaited:
                    self._deadlines.renew(battle, listing.days)
                elif listing.days:
                    self._deadlines.drop(battle)

    def start_deadlines(self) -> None:
        """For a server that opens its port: they run from now on."""
        with self._writing():
            self._deadlines.start()

    def note_uptime(self) -> None:
        """The time after this call counts as downtime, unless it is called again."""
        with self._writing():
            self._deadlines.note_uptime()

    def time_left(self, listing: Listing) -> float | None:
        """The seconds until the battle's deadline, if it has one."""
        if not (listing.days and listing.awaited):
            return None
        with naming_failures(self.path):
            return self._deadlines.left(listing.battle, listing.days)

    def keep_chat(self, battle: int, said: Said) -> Said:
        """Stores a line, and returns it with its number."""
        with self._writing():
            return keep_line(self._db, battle, said)

    def kept_chat(self, battle: int) -> list[Said]:
        """The oldest line first."""
        with naming_failures(self.path):
            return kept_lines(self._db, battle)

    def save_clock(self, battle: int, clock: dict[Side, float]) -> None:
        """Stores the time left to each side."""
        with self._writing():
            self._set_clock(battle, clock)

    def adjourning(self, battle: int) -> tuple[Side, ...]:
        """The sides that have asked to go on another day."""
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
        """Removes a battle and its log, damaged or not."""
        with self._writing():
            if row := self._rows.named(name):
                for table in PARTS:
                    self._db.execute(f"DELETE FROM {table} WHERE battle = ?", (row["id"],))
                self._db.execute("DELETE FROM battles WHERE id = ?", (row["id"],))
                self._db.execute("UPDATE battles SET rematch = NULL WHERE rematch = ?", (name,))
                self._rows.forget(row["id"])

    def changed_elsewhere(self) -> bool:
        """Whether another program has written to the file since this was last asked."""
        with naming_failures(self.path):
            before = self._data_version
            (self._data_version,) = self._db.execute("PRAGMA data_version").fetchone()
            if changed := before != self._data_version:
                self._rows.forget_deleted()
            return bool(changed)

    def holds(self, battle: Stored) -> bool:
        """False once it is deleted, even if another battle has taken its name."""
        with naming_failures(self.path):
            query = "SELECT secret FROM battles WHERE id = ?"
            row = self._db.execute(query, (battle.id,)).fetchone()
            return bool(row and damage.secret_of(row["secret"]) == battle.secret)

    def name_like(self, name: str) -> str | None:
        """The oldest battle that has this name, in whatever case or encoding."""
        with naming_failures(self.path):
            query = "SELECT name FROM battles WHERE typeof(name) = 'text' ORDER BY id"
            names, meant = self._db.execute(query), folded(name)
            return next((stored for (stored,) in names if folded(stored) == meant), None)

    def has(self, name: str) -> bool:
        """Whether the name is taken, even by a battle that is set aside."""
        with naming_failures(self.path):
            return self._rows.named(name) is not None

    def find(self, name: str) -> Stored | None:
        """The battle of this name, without its log."""
        with naming_failures(self.path):
            if (row := self._rows.named(name)) is None:
                return None
            listing = self._rows.listing(row)
            password = None if row["password"] is None else str(row["password"])
            rematch = row["rematch"] if self._rows.named(row["rematch"]) else None
        clock = damage.clock_of((row[f"{side}_clock"] for side in Side), listing.clock)
        return Stored(row["id"], damage.secret_of(row["secret"]), password, rematch, listing, clock)

    def log(self, battle: Stored) -> tuple[Log, list[bytes]]:
        """The log of a battle that is to be played or watched, and its entries as encoded."""
        with naming_failures(self.path), self._rows.setting_aside(battle.id, battle.listing.battle):
            log, encoded = self._rows.log(battle.id, battle.listing)
            damage.require_keys(log, battle.secret, battle.password, locked=battle.listing.locked)
        return log, encoded

    def record(self, name: str) -> Log | None:
        """A battle's log alone, which outlasts the loss of its secret or its password."""
        if not (battle := self.find(name)):
            return None
        with naming_failures(self.path), self._rows.setting_aside(battle.id, name):
            return self._rows.log(battle.id, battle.listing)[0]

    def listings(self, *, finished: bool, most: int) -> Iterator[Listing]:
        """The most recently changed first, without those that are set aside."""
        with naming_failures(self.path):
            which = "WHERE finished = ? ORDER BY changed DESC LIMIT ?"
            yield from self._rows.listings(which, finished, most)

    def with_deadlines(self) -> Iterator[Stored]:
        """The battles by correspondence that wait for an order, one at a time."""
        with naming_failures(self.path):
            query = "SELECT name FROM battles JOIN deadlines ON battle = id"
            names = self._db.execute(query).fetchall()
        for (name,) in names:
            with suppress(DamagedBattle):
                if stored := self.find(name):
                    yield stored

    def finished_before(self, seconds: float) -> list[str]:
        """The names of the battles that ended longer ago than this."""
        with naming_failures(self.path):
            listings = self._rows.listings("WHERE finished = 1 AND changed < ?", time() - seconds)
            # The column alone could be spoiled, and nothing unfinished may go.
            return [listing.battle for listing in listings if listing.status is Status.FINISHED]

    def count_unfinished(self, played_within: float) -> int:
        """How many unfinished battles have changed in so many seconds."""
        with naming_failures(self.path):
            query = "SELECT count(*) FROM battles WHERE finished = 0 AND changed > ?"
            return int(self._db.execute(query, (time() - played_within,)).fetchone()[0])

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with naming_failures(self.path), self._db:
            yield

    def _set_clock(self, battle: int, clock: dict[Side, float]) -> None:
        if clock:
            self._db.execute(
                "UPDATE battles SET empire_clock = ?, steel_clock = ? WHERE id = ?",
                (clock[Side.EMPIRE], clock[Side.STEEL], battle),
            )


def read_log(folder: Path, name: str) -> Log | None:
    """A battle's log. Safe beside a running server, and in a folder that cannot be written."""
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
