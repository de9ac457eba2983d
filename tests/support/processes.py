"""The real `firephase` command, in processes that end with the test."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import AbstractContextManager
from pathlib import Path

FIREPHASE = (sys.executable, "-m", "firephase_client.cli")
PATIENCE = 60  # seconds: only a test that fails waits this long
# As for a user: a missing flush shows, and no module is compiled a second time.
_USUAL = {"PYTHONUNBUFFERED": "", "PYTHONDONTWRITEBYTECODE": ""}


def wait_for(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


def heeding(*signals):
    """A `preexec_fn`, if one is needed: under `nohup` or `&`, a child inherits ignored signals."""
    ignored = [number for number in signals if signal.getsignal(number) == signal.SIG_IGN]

    def heed():
        for number in ignored:
            signal.signal(number, signal.SIG_DFL)

    return heed if ignored else None


def firephase(*arguments, **variables):
    return subprocess.run(
        [*FIREPHASE, *map(str, arguments)],
        env=os.environ | _USUAL | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def one_line(done):
    """What a command said as it failed."""
    assert (done.returncode, done.stdout) == (1, ""), done
    (line,) = done.stderr.splitlines()
    return line


def children(pid):
    stats = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            stats[int(path.parent.name)] = path.read_text().rpartition(")")[2].split()
        except OSError:
            continue
    return [child for child, stat in stats.items() if stat[1] == str(pid) and stat[0] != "Z"]


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class Process:
    def __init__(self, stem, command, variables):
        self._out, self._err = stem.with_suffix(".out"), stem.with_suffix(".err")
        with self._out.open("wb") as out, self._err.open("wb") as err:
            self.popen = subprocess.Popen(
                command,
                env=os.environ | _USUAL | variables,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                preexec_fn=heeding(signal.SIGINT),
            )
        self.pid = self.popen.pid

    @property
    def out(self):
        return self._out.read_text("utf-8", "replace")

    @property
    def err(self):
        return self._err.read_text("utf-8", "replace")

    def says(self, pattern):
        def said():
            ended = self.popen.poll() is not None
            found = re.search(pattern, self.out + self.err)
            assert found or not ended, f"it ended without {pattern!r}: {self.err}"
            return found

        return wait_for(said, pattern)

    def wait(self):
        return self.popen.wait(PATIENCE)

    def kill(self):
        self.popen.kill()
        self.wait()


class Processes(AbstractContextManager):
    def __init__(self, folder):
        self.data = folder / "data"
        self._folder, self._started = folder, []

    def __exit__(self, *_):
        for process in self._started:
            process.kill()

    def start(self, *arguments, inside=(), program=FIREPHASE, **variables):
        """`inside` is a command that runs it, such as nsenter."""
        command = [*inside, *program, *map(str, arguments)]
        self._started.append(Process(self._folder / str(len(self._started)), command, variables))
        return self._started[-1]

    def serve(self, *options, port=0, **more):
        """Returns once it listens, with its `address` and `port`."""
        server = self.start("serve", "--port", port, "--data", self.data, *options, **more)
        found = server.says(r"firephase watch (\S+:(\d+))\n")
        server.address, server.port = found[1], int(found[2])
        return server
