"""When each turn by correspondence falls due, on the server's clock of uptime."""

import sqlite3

from firephase.protocol.terms import DAY
from firephase_server.storage.uptime import Uptime


class Deadlines:
    """The deadlines of one open database. Each write belongs to its caller's transaction."""

    def __init__(self, db: sqlite3.Connection, uptime: Uptime) -> None:
        self._db, self._uptime = db, uptime

    def renew(self, battle: int, days: int) -> None:
        """The side that must act has this long from now."""
        self._db.execute("REPLACE INTO deadlines VALUES (?, ?)", (battle, self._after(days)))

    def cap(self, battle: int, days: int) -> None:
        """Mends a deadline that is more than a turn away, which a wrong clock used to cause."""
        query = "UPDATE deadlines SET due = ?1 WHERE battle = ?2 AND due > ?1"
        self._db.execute(query, (self._after(days), battle))

    def drop(self, battle: int) -> None:
        """The battle waits for nobody."""
        self._db.execute("DELETE FROM deadlines WHERE battle = ?", (battle,))

    def left(self, battle: str, days: int) -> float:
        """In seconds, and 0 once it has passed. A spoiled deadline gives a whole turn."""
        query = "SELECT due FROM deadlines JOIN battles ON battle = id WHERE name = ?"
        row, whole = self._db.execute(query, (battle,)).fetchone(), float(days * DAY)
        if not (row and isinstance(row["due"], float)):
            return whole
        return min(whole, max(0.0, row["due"] - self._uptime.now()))

    def _after(self, days: int) -> float:
        return self._uptime.now() + days * DAY
