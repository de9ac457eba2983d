"""A server's own clock, which runs only while it serves, and the deadlines that go by it.

The wall clock may be wrong, or leap.
"""

import sqlite3
import time

from firephase.protocol.terms import DAY
from firephase_server.timer import WakingClock

_LATEST = 1e11  # a stored time past the year 5000 is spoiled


class Uptime:
    """The clock of one open database. Each write belongs to its caller's transaction.

    Deadlines and the ages of battles are stored in its seconds. It began at some wall time, and
    falls behind by each stop and each sleep of the machine.
    """

    def __init__(self, db: sqlite3.Connection, waking: WakingClock) -> None:
        self._db, self._waking = db, waking
        self._origin: float | None = None  # its time less the waking clock's, while it runs

    def now(self) -> float:
        """Returns its time.

        A store that no server has opened, such as the solo one, goes by the wall.
        """
        if self._origin is not None:
            return self._origin + self._waking.now()
        return self._stopped_at() or time.time()

    def start(self) -> None:
        """Goes on from where it stopped."""
        now = self._stopped_at() or self._last_change() or time.time()
        self._origin = now - self._waking.now()
        # An earlier release may have stored a wall time that was far ahead.
        self._db.execute("UPDATE battles SET changed = ?1 WHERE changed > ?1", (now,))
        self.note()

    def note(self) -> None:
        """Stores the time, if it runs. After a crash it goes on from the last such note."""
        if self._origin is not None:
            self._db.execute("REPLACE INTO uptime VALUES (1, ?)", (self.now(),))

    def _stopped_at(self) -> float | None:
        return self._latest("SELECT max(until) FROM uptime WHERE until BETWEEN 1 AND ?", _LATEST)

    def _last_change(self) -> float | None:
        query = "SELECT max(changed) FROM battles WHERE changed BETWEEN 1 AND ?"
        return self._latest(query, time.time()) or self._latest(query, _LATEST)

    def _latest(self, query: str, bound: float) -> float | None:
        (moment,) = self._db.execute(query, (bound,)).fetchone()
        return None if moment is None else float(moment)


class Deadlines:
    """When each turn by correspondence falls due. A write belongs to its caller's transaction."""

    def __init__(self, db: sqlite3.Connection, uptime: Uptime) -> None:
        self._db, self._uptime = db, uptime

    def renew(self, battle: int, days: int) -> None:
        """Gives the side that must act so many days from now."""
        self._db.execute("REPLACE INTO deadlines VALUES (?, ?)", (battle, self._after(days)))

    def cap(self, battle: int, days: int) -> None:
        """Mends a deadline that is more than a turn away, which a wrong clock used to cause."""
        query = "UPDATE deadlines SET due = ?1 WHERE battle = ?2 AND due > ?1"
        self._db.execute(query, (self._after(days), battle))

    def drop(self, battle: int) -> None:
        """Removes the deadline of a battle that waits for nobody."""
        self._db.execute("DELETE FROM deadlines WHERE battle = ?", (battle,))

    def left(self, battle: str, days: int) -> float:
        """Returns the seconds left, or 0 once it has passed.

        A spoiled deadline gives a whole turn.
        """
        query = "SELECT due FROM deadlines JOIN battles ON battle = id WHERE name = ?"
        row, whole = self._db.execute(query, (battle,)).fetchone(), float(days * DAY)
        if not (row and isinstance(row["due"], float)):
            return whole
        return min(whole, max(0.0, row["due"] - self._uptime.now()))

    def _after(self, days: int) -> float:
        return self._uptime.now() + days * DAY
