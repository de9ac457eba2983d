"""The bots, beside the last release's in the same run."""

import json
import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rows import Row
from benchmarks.terminal import FIREPHASE
from firephase.bots import LEVELS
from scripts.releases import LAST, install

_PROGRAMS = Path(__file__).with_name("programs")
_DATA = "shared/firephase/data"  # Both versions play the release's missions, under its ruleset.
_SIMULATIONS = (
    ("regular", "skirmish", 60),
    ("regular", "offensive", 10),
    ("veteran", "skirmish", 25),
    ("veteran", "offensive", 4),
    ("master", "skirmish", 1),
    ("master", "offensive", 1),
)


def simulating() -> Iterator[Row]:
    """Times each level on a small and a large map, and checks that it plays as it did."""
    changed = 0
    with TemporaryDirectory() as folder:
        release = install(Path(folder), LAST)
        for command in (FIREPHASE, release.firephase):  # The first run compiles the modules.
            timed([command, "simulate", "duel", "--games", "1"])
        data = release.source / _DATA
        for level, mission, games in _SIMULATIONS:
            files = [data / f"missions/{mission}.toml", "--rules", data / "offensive.toml"]
            options = f"--empire {level} --steel {level} --games {games} --seed 1 --jobs 1 --json"
            arguments = ["simulate", *map(str, files), *options.split()]
            today, report = timed([FIREPHASE, *arguments])
            then, old_report = timed([release.firephase, *arguments])
            changed += not json.loads(old_report).items() <= json.loads(report).items()
            work = f"`simulate` of {games} `{mission}` by `{level}`, against the last release"
            yield Row(work, today, "s", then, goal=0.5)
    yield Row("Those simulations whose report is not the last release's", changed, "runs", goal=0)


def thinking() -> Iterator[Row]:
    cases = [("master", "offensive", "phase", "a phase of `offensive`", 0.5)]
    cases += [(level, "huge", "order", "an order among 400 units", 1) for level in LEVELS]
    with TemporaryDirectory() as folder:
        release = install(Path(folder), LAST)
        pythons, data = (sys.executable, release.python), release.source / _DATA
        for level, case, span, words, goal in cases:
            today, then = (_thinking(python, level, case, data)[span] for python in pythons)
            work = f"`{level}`, {words}, longest, against the last release"
            yield Row(work, today, "s", then, goal=goal)


def timed(command: list[str | Path]) -> tuple[float, bytes]:
    """Runs the command, and returns its processor time and its output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, check=True, capture_output=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def _thinking(python: str | Path, level: str, case: str, data: Path) -> dict[str, float]:
    command = [python, _PROGRAMS / "thinking.py", level, case, data]
    seconds: dict[str, float] = json.loads(subprocess.check_output(command))
    return seconds
