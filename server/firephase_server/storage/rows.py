"""Finding and reading battles' rows. A spoiled listing is rebuilt, and a spoiled log set aside."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from math import inf

from firephase.protocol.listings import listing_of
from firephase.protocol.log import Log
from firephase.protocol.messages import MAX_BATTLE_NAME, Listing, Status
from firephase.protocol.names import folded
from firephase_server.storage.damage import (
    Damage,
    DamagedBattle,
    LogReader,
    pack_listing,
    unpack_listing,
)
from firephase_server.storage.database import Database, StoreError

logger = logging.getLogger(__name__)

_LONGEST_NAME = 10 * MAX_BATTLE_NAME  # in any encoding; a longer one would be slow to fold


class CheckedRows:
    """The battles of one open database. One that is set aside stays so until the next start."""

    def __init__(self, db: Database, writing: Callable[[], AbstractContextManager[None]]) -> None:
        """`writing` makes a transaction, or raises `StoreError`."""
        self._db, self._writing = db, writing
        self._set_aside: dict[int, tuple[str, Damage]] = {}  # by id: the name and the cause
        self._misnamed: dict[str, int] = {}  # the ids of rows that could not be written back
        # A spoiled name or status hides a battle from every query, so all are looked at once.
        with suppress(StoreError):
            for _listing in self.listings("ORDER BY id"):
                pass

    def named(self, name: str) -> sqlite3.Row | None:
        """Returns the row of the battle that has exactly this name."""
        query = "SELECT * FROM battles WHERE name = ? OR id = ?"
        return next(iter(self._db.rows(query, name, self._misnamed.get(name))), None)

    def listings(self, which: str, *values: float) -> Iterator[Listing]:
        """Yields the listings of the battles that this clause selects, but for those set aside."""
        for battle in self._db.battle_ids(which, *values):
            for row in self._db.rows("SELECT * FROM battles WHERE id = ?", battle):
                with suppress(DamagedBattle):
                    yield self.listing(row)

    def listing(self, row: sqlite3.Row) -> Listing:
        """Returns the stored listing, or rebuilds it from the log if the row disagrees with it."""
        battle, listing = row["id"], unpack_listing(row["listing"])
        if battle in self._set_aside:
            raise DamagedBattle(*self._set_aside[battle])
        if listing and _is_whole(listing, row):
            return listing
        with self.setting_aside(battle, listing.battle if listing else str(row["name"])):
            log = self.log(battle, listing)
        locked = row["password"] is not None or bool(listing and listing.locked)
        listing = listing_of(log, locked=locked)
        logger.warning("the listing of battle %r is rebuilt from its log", listing.battle)
        try:
            with self._writing():
                self.set_listing(battle, listing, row["changed"])
                self._db.rows("UPDATE battles SET name = ? WHERE id = ?", listing.battle, battle)
        except StoreError:  # it is served all the same
            self._misnamed[listing.battle] = battle
        return listing

    def set_listing(self, battle: int, listing: Listing, changed: float) -> None:
        """Writes it, inside the caller's transaction."""
        query = "UPDATE battles SET finished = ?, changed = ?, listing = ? WHERE id = ?"
        self._db.rows(query, _is_over(listing), changed, pack_listing(listing), battle)

    def log(self, battle: int, listing: Listing | None) -> Log:
        """Reads a whole log at once. Raises `Damage`."""
        reader = LogReader()
        for number, packed in self.entries(battle):
            reader.add(number, packed)
        return reader.whole(listing)

    def entries(self, battle: int, after: float = -inf, most: int = -1) -> list[sqlite3.Row]:
        """Returns the numbered rows of a log, unchecked. Raises `Damage`."""
        query = "SELECT n, entry FROM entries WHERE battle = ? AND n > ? ORDER BY n LIMIT ?"
        try:
            return self._db.rows(query, battle, after, most)
        except StoreError as error:
            if getattr(error.__cause__, "sqlite_errorname", "").startswith("SQLITE_CORRUPT"):
                raise Damage("a page of its log is spoiled") from None
            raise

    @contextmanager
    def setting_aside(self, battle: int, name: str) -> Iterator[None]:
        """Turns `Damage` into `DamagedBattle`, and tells the host."""
        try:
            yield
        except Damage as cause:
            self._set_aside[battle] = name[:MAX_BATTLE_NAME], cause.with_traceback(None)
            damaged = DamagedBattle(*self._set_aside[battle])
            logger.error("%s", damaged)
            raise damaged from None

    def name_of(self, battle: int) -> str | None:
        """Returns the name by which `named` finds this row."""
        name = self._db.value("SELECT name FROM battles WHERE id = ?", battle)
        mended = (name for name, kept in self._misnamed.items() if kept == battle)
        return next(mended, None if name is None else str(name))

    def forget(self, battle: int) -> None:
        """Forgets what was known of a deleted battle, as its id may be used again."""
        self._set_aside.pop(battle, None)
        self._misnamed = {name: kept for name, kept in self._misnamed.items() if kept != battle}

    def forget_deleted(self) -> None:
        """Forgets the battles that another program has deleted."""
        for battle in {*self._set_aside, *self._misnamed.values()}:
            if not self._db.rows("SELECT 1 FROM battles WHERE id = ?", battle):
                self.forget(battle)


def _is_whole(listing: Listing, row: sqlite3.Row) -> bool:
    """A listing of format 1 does not say whose turn it is, so it is rebuilt too."""
    agrees = (row["name"], row["finished"]) == (listing.battle, _is_over(listing))
    return agrees and bool(listing.awaited) == (listing.status is Status.RUNNING)


def _is_over(listing: Listing) -> bool:
    return listing.status is Status.FINISHED


class NameIndex:
    """Finds a battle by its name in whatever case or encoding, which SQLite cannot do."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._by_folded: dict[str, tuple[str, ...]] | None = None  # the oldest first

    def oldest_like(self, name: str) -> str | None:
        if len(name) > _LONGEST_NAME:
            return None
        if self._by_folded is None:
            query = "SELECT name FROM battles WHERE typeof(name) = 'text' ORDER BY id"
            rows, self._by_folded = self._db.rows(query), {}
            for (stored,) in rows:
                self.add(stored)
        return next(iter(self._by_folded.get(folded(name), ())), None)

    def add(self, name: str) -> None:
        if self._by_folded is not None:
            key = folded(name)
            self._by_folded[key] = (*self._by_folded.get(key, ()), name)

    def remove(self, name: str) -> None:
        if self._by_folded is not None:
            alike = self._by_folded.pop(key := folded(name), ())
            if others := tuple(other for other in alike if other != name):
                self._by_folded[key] = others

    def forget(self) -> None:
        """Has the names read again, after another program has written to the file."""
        self._by_folded = None
