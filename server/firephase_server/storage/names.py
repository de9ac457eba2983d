"""Finding a battle by its name in whatever case or encoding, which SQLite cannot do."""

import sqlite3

from firephase.protocol.messages import MAX_BATTLE_NAME
from firephase.protocol.names import folded

_LONGEST_NAME = 10 * MAX_BATTLE_NAME  # in any encoding; a longer one would be slow to fold


class NameIndex:
    """The names of one open database's battles. They are read when they are first needed."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._by_folded: dict[str, tuple[str, ...]] | None = None  # the oldest first

    def oldest_like(self, name: str) -> str | None:
        if len(name) > _LONGEST_NAME:
            return None
        if self._by_folded is None:
            query = "SELECT name FROM battles WHERE typeof(name) = 'text' ORDER BY id"
            rows, self._by_folded = self._db.execute(query).fetchall(), {}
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
