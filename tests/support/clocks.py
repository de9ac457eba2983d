"""Moving the wall clock on, in this process or in a real one."""

import sys
import time

from firephase.protocol.terms import DAY

_SHIFTED = """
import pathlib, sys, time
shift, real = pathlib.Path(sys.argv.pop(1)), time.time
time.time = lambda: real() + float(shift.read_text())
from firephase_client.cli import main
main()
"""


class WallClock:
    """It runs ahead in this process's servers, and in any process that `program` starts."""

    def __init__(self, folder, monkeypatch):
        self._file, self._ahead = folder / "shift", 0
        self.program = (sys.executable, "-c", _SHIFTED, str(self._file))
        self.pass_days(0)
        real = time.time
        for name in ("time.time", "firephase_server.store.time"):
            monkeypatch.setattr(name, lambda: real() + self._ahead)

    def pass_days(self, days):
        self._ahead += days * DAY
        self._file.with_suffix(".new").write_text(str(self._ahead))
        self._file.with_suffix(".new").replace(self._file)
