"""Timing today's code beside the last release's, steadily, on cores whose speed comes and goes."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.terminal import FIREPHASE
from scripts.releases import LAST, Release, install

PROGRAMS = Path(__file__).with_name("programs")

Command = list[str | Path]


class Rivals(NamedTuple):
    """Today's code and the release. Each method returns today's seconds, and then the release's."""

    release: Release

    @property
    def data(self) -> Path:
        """The release's missions and ruleset, which both play."""
        return self.release.source / "shared/firephase/data"

    def command(self, *arguments: str | Path, runs: int = 1) -> list[float]:
        """The processor time of this `firephase` command."""
        commands = [[firephase, *arguments] for firephase in (FIREPHASE, self.release.firephase)]
        return _side_by_side(_processor_seconds, commands, runs)

    def program(self, name: str, *arguments: str, runs: int = 1) -> list[float]:
        """The time that one of `programs/` prints. Its first argument is `data`."""
        pythons = (sys.executable, self.release.python)
        commands = [[python, PROGRAMS / name, self.data, *arguments] for python in pythons]
        return _side_by_side(_printed_seconds, commands, runs)


@contextmanager
def last_release() -> Iterator[Rivals]:
    """Installs the release, and has both compile their modules before anything is timed."""
    with TemporaryDirectory() as folder:
        release = install(Path(folder), LAST)
        for root in (release.source, PROGRAMS.parents[1]):
            packages = [root / name for name in ("shared", "server", "client")]
            subprocess.run([sys.executable, "-m", "compileall", "-q", *packages], check=True)
        yield Rivals(release)


def _side_by_side(
    seconds: Callable[[Command], float], commands: list[Command], runs: int
) -> list[float]:
    """Runs the commands at once on one core, which gives each a few milliseconds in turn.

    So a slow spell slows them alike. Each is run again until the slowest has had its `runs`.
    """
    core, times = {min(os.sched_getaffinity(0))}, [list[float]() for _ in commands]

    def repeat(command: Command, taken: list[float]) -> None:
        os.sched_setaffinity(0, core)  # of this thread, and of what it starts
        while min(map(len, times)) < runs:
            taken.append(seconds(command))

    with ThreadPoolExecutor(len(commands)) as threads:
        jobs = [threads.submit(repeat, *pair) for pair in zip(commands, times, strict=True)]
        try:
            for job in as_completed(jobs):
                job.result()
        finally:
            runs = 0  # After a failure, the other must not wait for it.
    return [mean(taken) for taken in times]


def _printed_seconds(command: Command) -> float:
    return float(subprocess.check_output(command))


def _processor_seconds(command: Command) -> float:
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return usage.ru_utime + usage.ru_stime
