"""Moving a server's clocks on, in this process or in a real one."""

import sys
import time

from firephase.protocol.entries import DAY
from firephase_server.timer import WakingClock

_SHIFTED = """
import pathlib, sys, time
shifts, wall = pathlib.Path(sys.argv.pop(1)), time.time
time.time = lambda: wall() + float(shifts.read_text().split()[0])
from firephase_server.timer import WakingClock
waking = WakingClock.now
WakingClock.now = lambda clock: waking(clock) + float(shifts.read_text().split()[1])
from firephase_client.cli import main
main()
"""


class WallClock:
    """It runs ahead in this process's servers, and in any process that `program` starts."""

    def __init__(self, folder, monkeypatch):
        self._file, self._ahead, self._passed = folder / "shift", 0, 0
        self.program = (sys.executable, "-c", _SHIFTED, str(self._file))
        self.pass_days(0)
        wall = time.time
        monkeypatch.setattr("time.time", lambda: wall() + self._ahead)
        waking = WakingClock.now
        monkeypatch.setattr(WakingClock, "now", lambda clock: waking(clock) + self._passed)

    def pass_days(self, days):
        """The days really pass."""
        self._passed += days * DAY
        self.leap_days(days)

    def leap_days(self, days):
        """Only the wall clock moves, as when it is set, or the machine has slept."""
        self._ahead += days * DAY
        self._file.with_suffix(".new").write_text(f"{self._ahead} {self._passed}")
        self._file.with_suffix(".new").replace(self._file)
