"""Guests who come by the OpenSSH client, beside the last release's in the same run."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from benchmarks.release import last_release
from benchmarks.rows import Row
from benchmarks.terminal import FIREPHASE, Terminal

_GUESTS = 8
_WATCH_DELAY = 1.2  # seconds, after which a guest's game has begun to look at his other battles


def guests() -> Iterator[Row]:
    with last_release() as both:
        yield from against(both.release.firephase)


def against(release: str | Path) -> Iterator[Row]:
    """The guests of both servers log in turn about, and stay in the lobby."""
    with ExitStack() as stack:
        today, then = servers = [stack.enter_context(_serving(f)) for f in (FIREPHASE, release)]
        for server in servers:
            stack.enter_context(server.log_in())  # it pays for what a server loads once
        sleep(_WATCH_DELAY)
        before = [server.memory() for server in servers]
        waits = [[stack.enter_context(s.log_in()).start for s in servers] for _ in range(_GUESTS)]
        sleep(_WATCH_DELAY)
        each = [(s.memory() - kb) / 1000 / _GUESTS for s, kb in zip(servers, before, strict=True)]
        stop = today.stop()
        then.stop()
    wait, waited = map(median, zip(*waits, strict=True))
    yield Row("An ssh guest's wait for the lobby, against the release", wait, "ms", waited, 1)
    yield Row("Memory for each further guest, against the release", each[0], "MB", each[1], 1)
    yield Row(f"Stopping with {_GUESTS + 1} ssh guests", stop, "ms", goal=2000)


class _Server:
    def __init__(self, process: subprocess.Popen[str], folder: Path) -> None:
        assert process.stdout
        ports = (re.search(r"ssh -p (\d+)", line) for line in process.stdout)
        self._process, self._folder, self._port = process, folder, next(filter(None, ports))[1]

    def log_in(self) -> Terminal:
        settings = {
            "Port": self._port,
            "UserKnownHostsFile": self._folder / "known_hosts",
            "StrictHostKeyChecking": "accept-new",
            "PreferredAuthentications": "keyboard-interactive",
        }
        options = (f"-o{name}={value}" for name, value in settings.items())
        return Terminal("ssh", "-F", os.devnull, *options, "ann@127.0.0.1", ready=b"No battles yet")

    def memory(self) -> int:
        """Returns the KB of the server and all of its processes. A shared page counts once."""
        return sum(map(_proportional_size, _family(self._process.pid)))

    def stop(self) -> float:
        """Returns the ms from SIGTERM until the server and all of its processes have ended."""
        family, began = _family(self._process.pid), perf_counter()
        self._process.terminate()
        self._process.wait()
        while any(map(_proportional_size, family)):
            sleep(0.005)
        return 1000 * (perf_counter() - began)


@contextmanager
def _serving(firephase: str | Path) -> Iterator[_Server]:
    with TemporaryDirectory() as folder:
        command = [firephase, "serve", "--port", "0", "--ssh-port", "0", "--data", folder]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, text=True, **pipes) as process:
            try:
                yield _Server(process, Path(folder))
            finally:
                process.kill()


def _family(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for file in lists for child in file.read_text().split()]
    return [pid, *(member for child in children for member in _family(child))]


def _proportional_size(pid: int) -> int:
    try:
        return int(Path(f"/proc/{pid}/smaps_rollup").read_text().partition("Pss:")[2].split()[0])
    except (OSError, IndexError):  # it has ended
        return 0
