"""When each turn by correspondence falls due: by the wall clock, less the server's downtime."""

import sqlite3
import sys
import time

from firephase.protocol.terms import DAY


class Deadlines:
    """The deadlines of one open database. Each write belongs to its caller's transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._slept: float | None = None  # the machine's sleep that is made up for; None if down

    def start(self) -> None:
        """The server is up. Deadlines that had not passed are put back by its time away."""
        if (stopped := self._up_until()) is not None:
            self._put_back(stopped, time.time() - stopped)
        self._slept = _time_asleep()
        self.note_uptime()

    def note_uptime(self) -> None:
        """Stores that the server was still up now. With no deadlines, it writes nothing."""
        if self._slept is None:
            return
        if (sleep := self._new_sleep()) and (stopped := self._up_until()) is not None:
            self._put_back(stopped, sleep)
        query = "REPLACE INTO uptime SELECT 1, ? FROM deadlines LIMIT 1"
        self._db.execute(query, (time.time(),))
        self._slept += sleep

    def renew(self, battle: int, days: int) -> None:
        """The side that must act has this long from now."""
        self.note_uptime()  # first, or an earlier sleep would put this one back too
        self._db.execute("REPLACE INTO deadlines VALUES (?, ?)", (battle, time.time() + days * DAY))
        self.note_uptime()

    def drop(self, battle: int) -> None:
        """The battle waits for nobody."""
        self._db.execute("DELETE FROM deadlines WHERE battle = ?", (battle,))

    def left(self, battle: str, days: int) -> float:
        """In seconds, and 0 once it has passed. A spoiled deadline gives a whole turn."""
        query = "SELECT due FROM deadlines JOIN battles ON battle = id WHERE name = ?"
        row, whole = self._db.execute(query, (battle,)).fetchone(), float(days * DAY)
        if not (row and isinstance(row["due"], float)):
            return whole
        return min(whole, max(0.0, row["due"] - self._now()))

    def _now(self) -> float:
        """While the server is down, its time stands where it stopped."""
        if self._slept is None:
            return self._up_until() or time.time()
        return time.time() - self._new_sleep()

    def _new_sleep(self) -> float:
        sleep = _time_asleep() - (self._slept or 0)
        return sleep if sleep > 1 else 0  # the two clocks are not read at the same instant

    def _up_until(self) -> float | None:
        row = self._db.execute("SELECT until FROM uptime WHERE typeof(until) = 'real'").fetchone()
        return float(row[0]) if row else None

    def _put_back(self, stopped: float, seconds: float) -> None:
        query = "UPDATE deadlines SET due = due + ? WHERE due > ?"
        self._db.execute(query, (max(0, seconds), stopped))


def _time_asleep() -> float:
    """Since the machine started. A laptop with its lid shut serves nobody."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME) - time.monotonic()
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC) - time.monotonic()
    return 0.0
