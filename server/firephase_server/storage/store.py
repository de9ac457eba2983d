"""Battles on disk. A write has reached the disk when it returns, and damage costs one battle."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from firephase.protocol.codec import BadFrame, decode, encode
from firephase.protocol.entries import DAY
from firephase.protocol.log import Log
from firephase.protocol.messages import KEPT_CHAT, Listing, Said, Status
from firephase.rules.model.units import Side
from firephase_server.storage import damage
from firephase_server.storage.damage import DamagedBattle, pack_listing
from firephase_server.storage.database import PARTS, connect, naming_failures
from firephase_server.storage.database import StoreError as StoreError
from firephase_server.storage.lock import PlayedHere, open_elsewhere, turn_to_write
from firephase_server.storage.rows import CheckedRows, NameIndex
from firephase_server.storage.uptime import Uptime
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
        self._data_version = self._db.value("PRAGMA data_version")
        self.rows = CheckedRows(self._db, partial(self._writing, patience=0))
        self.waking = WakingClock()  # by which all of its battles' time runs
        self._uptime = Uptime(self._db, self.waking)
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
            battle, now, name = self._db.unused_id(), self._uptime.now(), listing.battle
            query = (
                "INSERT INTO battles (id, name, secret, password, finished, changed, listing)"
                " VALUES (?, ?, ?, ?, 0, ?, ?)"
            )
            self._db.rows(query, battle, name, secret, password, now, pack_listing(listing))
            self._db.rows("INSERT INTO entries VALUES (?, 1, ?)", battle, first_entry)
            self._db.rows("UPDATE battles SET rematch = ? WHERE id = ?", name, rematch_of)
        self._names.add(name)

    def append(
        self, battle: int, n: int, entry: bytes, listing: Listing | None, clock: dict[Side, float]
    ) -> None:
        """Stores an entry, with any new listing, and the clock if there is one.

        A listing comes only as a seat is taken or play passes on, so it brings a new deadline.
        """
        with self._writing():
            self._db.rows("INSERT INTO entries VALUES (?, ?, ?)", battle, n, entry)
            self._set_clock(battle, clock)
            if listing:
                self.rows.set_listing(battle, listing, self._uptime.now())
                self._uptime.note()
                if listing.days and listing.awaited:
                    due = self._uptime.now() + listing.days * DAY
                    self._db.rows("REPLACE INTO deadlines VALUES (?, ?)", battle, due)
                elif listing.days:
                    self._db.rows("DELETE FROM deadlines WHERE battle = ?", battle)

    def start_uptime(self) -> None:
        """Starts the server's clock, as it opens its port.

        Deadlines run, and battles age, from now on.
        """
        waiting = [(stored.id, stored.listing.days) for stored in self.with_deadlines()]
        with self._writing():
            self._uptime.start()
            for battle, days in waiting:  # a wrong clock used to put one more than a turn away
                query = "UPDATE deadlines SET due = ?1 WHERE battle = ?2 AND due > ?1"
                self._db.rows(query, self._uptime.now() + (days or 0) * DAY, battle)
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
            with ExitStack() as undoing:
                undoing.callback(self._playing.release, battle.id)
                if self._db.rows(query, battle.id, entries + 1):
                    raise open_elsewhere(battle.listing.battle)
                undoing.pop_all()

    def stop_playing(self, battle: int) -> None:
        """Lets another window have the battle."""
        self._playing.release(battle)

    def time_left(self, listing: Listing) -> float | None:
        """Returns the seconds until any deadline. A spoiled one gives a whole turn."""
        if not (listing.days and listing.awaited):
            return None
        query = "SELECT due FROM deadlines JOIN battles ON battle = id WHERE name = ?"
        due, whole = self._db.value(query, listing.battle), float(listing.days * DAY)
        return min(whole, max(0.0, due - self._uptime.now())) if isinstance(due, float) else whole

    def keep_chat(self, battle: int, said: Said) -> Said:
        """Stores a line, and returns it with its number. The oldest makes way."""
        last = "SELECT coalesce(max(n), 0) FROM chat WHERE battle = ? AND typeof(n) = 'integer'"
        with self._writing():
            said = replace(said, n=self._db.value(last, battle) + 1)
            self._db.rows("INSERT INTO chat VALUES (?, ?, ?)", battle, said.n, encode(said))
            query = "DELETE FROM chat WHERE battle = ? AND n <= ?"
            self._db.rows(query, battle, said.n - KEPT_CHAT)
        return said

    def kept_chat(self, battle: int) -> list[Said]:
        """Lists a battle's kept chat, the oldest line first, without any that is spoiled."""
        query = "SELECT said FROM chat WHERE battle = ? AND typeof(said) = 'blob' ORDER BY n"
        lines = []
        for (packed,) in self._db.rows(query, battle):
            with suppress(BadFrame):
                lines.append(decode(packed, Said))
        return lines

    def save_clock(self, battle: int, clock: dict[Side, float]) -> None:
        """Stores the time left to each side."""
        with self._writing():
            self._set_clock(battle, clock)

    def adjourning(self, battle: int) -> tuple[Side, ...]:
        """Returns the sides that have asked to go on another day."""
        rows = self._db.rows("SELECT side FROM adjourning WHERE battle = ?", battle)
        return tuple(side for side in Side if side in {asking for (asking,) in rows})

    def save_adjourning(self, battle: int, sides: Iterable[Side]) -> None:
        """Stores which sides ask for that now."""
        with self._writing():
            self._db.rows("DELETE FROM adjourning WHERE battle = ?", battle)
            rows = [(battle, side.value) for side in sides]
            self._db.executemany("INSERT INTO adjourning VALUES (?, ?)", rows)

    def delete(self, name: str) -> None:
        """Removes a battle, damaged or not. Raises `Denied` if another window is playing it."""
        if (battle := self.id_of(name)) is None:
            return
        self.stop_playing(battle)
        with self._writing(), self._playing.alone_at(battle, name):
            for table in PARTS:
                self._db.rows(f"DELETE FROM {table} WHERE battle = ?", battle)
            self._db.rows("DELETE FROM battles WHERE id = ?", battle)
            self._db.rows("UPDATE battles SET rematch = NULL WHERE rematch = ?", name)
        self.rows.forget(battle)
        self._names.remove(name)

    def id_of(self, name: str) -> int | None:
        """Returns the number of the battle that has exactly this name, even if it is set aside."""
        return int(row["id"]) if (row := self.rows.named(name)) else None

    def mark_of(self, battle: int) -> str | None:
        """Returns what tells a battle from a later one that takes its number.

        It gives no secret away.
        """
        secret = self._db.value("SELECT secret FROM battles WHERE id = ?", battle)
        return None if secret is None else sha256(f"mark {secret!a}".encode()).hexdigest()[:16]

    def changed_elsewhere(self) -> bool:
        """Returns whether another program has written to the file since this was last asked."""
        before, self._data_version = self._data_version, self._db.value("PRAGMA data_version")
        if changed := bool(before != self._data_version):
            self.rows.forget_deleted()
            self._names.forget()
        return changed

    def holds(self, battle: Stored) -> bool:
        """Returns whether the battle is still stored.

        Another that has taken its name does not count.
        """
        secret = self._db.value("SELECT secret FROM battles WHERE id = ?", battle.id)
        return secret is not None and damage.secret_of(secret) == battle.secret

    def name_like(self, name: str) -> str | None:
        """Returns the oldest battle that has this name, in whatever case or encoding."""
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
        if (row := self.rows.named(name)) is None:
            return None
        listing = self.rows.listing(row)
        password = None if row["password"] is None else str(row["password"])
        rematch = row["rematch"] if self.rows.named(row["rematch"]) else None
        clock = damage.clock_of((row[f"{side}_clock"] for side in Side), listing.clock)
        return Stored(row["id"], damage.secret_of(row["secret"]), password, rematch, listing, clock)

    def before_rematch(self, name: str) -> Stored | None:
        """Returns the battle of which this one is the rematch, if it is one."""
        earlier = self._db.value("SELECT id FROM battles WHERE rematch = ?", name)
        with suppress(DamagedBattle):
            return self.find(called) if earlier and (called := self.rows.name_of(earlier)) else None
        return None

    def record(self, name: str) -> Log | None:
        """Returns a battle's log alone, which outlasts the loss of its secret or its password."""
        if not (battle := self.find(name)):
            return None
        with self.rows.setting_aside(battle.id, name):
            return self.rows.log(battle.id, battle.listing)

    def listings(self, *, finished: bool, most: int) -> Iterator[Listing]:
        """Yields listings, the most recently changed first, without those that are set aside."""
        which = "WHERE finished = ? ORDER BY changed DESC LIMIT ?"
        return self.rows.listings(which, finished, most)

    def with_deadlines(self) -> Iterator[Stored]:
        """Yields the battles by correspondence that wait for an order, one at a time."""
        for (name,) in self._db.rows("SELECT name FROM battles JOIN deadlines ON battle = id"):
            with suppress(DamagedBattle):
                if stored := self.find(name):
                    yield stored

    def finished_before(self, seconds: float) -> list[int]:
        """Returns the numbers of some battles that seem to have ended longer ago: see `expired`."""
        which = "WHERE finished = 1 AND changed < ? LIMIT ?"
        return self._db.battle_ids(which, self._uptime.now() - seconds, _EXPIRED_AT_ONCE)

    def expired(self, battle: int, seconds: float) -> str | None:
        """Returns the battle's name, if it ended more than so many seconds ago."""
        which = "WHERE id = ? AND changed < ?"
        listings = self.rows.listings(which, battle, self._uptime.now() - seconds)
        # The column alone could be spoiled, and nothing unfinished may go.
        return next((each.battle for each in listings if each.status is Status.FINISHED), None)

    def count_unfinished(self, played_within: float) -> int:
        """Returns how many unfinished battles have changed in so many seconds."""
        query = "SELECT count(*) FROM battles WHERE finished = 0 AND changed > ?"
        return int(self._db.value(query, self._uptime.now() - played_within))

    @contextmanager
    def _writing(self, patience: float | None = None) -> Iterator[None]:
        turn = turn_to_write(self._folder, self._patience if patience is None else patience)
        with turn, naming_failures(self.path), self._db:
            yield

    def _set_clock(self, battle: int, clock: dict[Side, float]) -> None:
        if clock:
            query = "UPDATE battles SET empire_clock = ?, steel_clock = ? WHERE id = ?"
            self._db.rows(query, clock[Side.EMPIRE], clock[Side.STEEL], battle)
