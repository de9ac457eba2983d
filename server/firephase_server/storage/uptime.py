"""A server's own clock, which runs only while it serves.

The wall clock may be wrong, or leap.
"""

import time
from typing import cast

from firephase_server.storage.database import Database
from firephase_server.timer import WakingClock

_LATEST = 1e11  # a stored time past the year 5000 is spoiled


class Uptime:
    """The clock of one open database. Each write belongs to its caller's transaction.

    Deadlines and the ages of battles are stored in its seconds. It began at some wall time, and
    falls behind by each stop and each sleep of the machine.
    """

    def __init__(self, db: Database, waking: WakingClock) -> None:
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
        query = "SELECT max(until) FROM uptime WHERE until BETWEEN 1 AND ?"
        return cast(float | None, self._db.value(query, _LATEST))

    def _last_change(self) -> float | None:
        query = "SELECT max(changed) FROM battles WHERE changed BETWEEN 1 AND ?"
        moment = self._db.value(query, time.time()) or self._db.value(query, _LATEST)
        return cast(float | None, moment)
