"""The rules alone, beside the last release's in the same run."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.release import timed
from benchmarks.rows import Row
from benchmarks.terminal import FIREPHASE
from scripts.releases import LAST, install

_RUNS = 3
_PROGRAMS = Path(__file__).with_name("programs")

_Command = list[str | Path]


def random_orders() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        release = install(Path(folder), LAST)
        for mission, count in (("skirmish", 5000), ("offensive", 1000)):
            script: _Command = [_PROGRAMS / "random_orders.py", mission, str(count)]
            times = _least(_reported, [sys.executable, *script], [release.python, *script])
            work = f"{count:,} random legal orders in `{mission}`, against the last release"
            yield Row(work, times[0], "s", times[1], goal=0.25)


def verifying() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        release, record = install(Path(folder), LAST), f"{folder}/long.jsonl"
        subprocess.run([release.python, _PROGRAMS / "random_moves.py", record], check=True)
        today, then = _least(
            _processor_seconds, [FIREPHASE, "verify", record], [release.firephase, "verify", record]
        )
    yield Row("`verify` of 6,000 moves, against the last release", today, "s", then, goal=1)


def _least(seconds: Callable[[_Command], float], *commands: _Command) -> list[float]:
    """Runs the commands turn about, and gives the least time of each."""
    runs = [[seconds(command) for command in commands] for _ in range(_RUNS)]
    return [min(times) for times in zip(*runs, strict=True)]


def _reported(command: _Command) -> float:
    return float(subprocess.check_output(command))


def _processor_seconds(command: _Command) -> float:
    return timed(command)[0]
