"""The core and the bots, beside the first release's in the same run."""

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
from scripts.releases import FIRST, Release, install

_RUNS = 3
_HERE = Path(__file__).parent


def verifying() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        release, record = install(Path(folder), FIRST), f"{folder}/long.jsonl"
        subprocess.run([release.python, _HERE / "random_moves.py", record], check=True)
        today, then = _both(release, "verify", record)
    yield Row("`verify` of 6,000 moves, against the first release", today, "s", then, goal=0.333)


def simulating() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        release = install(Path(folder), FIRST)
        for mission, games in (("skirmish", 100), ("offensive", 10)):
            command = f"simulate {mission} --games {games} --seed 1 --jobs 1 --json"
            today, then = _both(release, *command.split())
            work = f"`simulate` of {games} `{mission}`, against the first release"
            yield Row(work, today, "s", then, goal=0.5)


def thinking() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        release = install(Path(folder), FIRST)
        phase = _thinking(release.python, "veteran", "offensive")["phase"]
        battle = _thinking(release.python, "veteran", "skirmish")["battle"]
    longest = _thinking(sys.executable, "master", "offensive")["phase"]
    yield Row("`master`, a phase of `offensive`, longest", longest, "s", phase, goal=5)
    whole = _thinking(sys.executable, "master", "skirmish")["battle"]
    yield Row("`master`, one side of `skirmish`, longest", whole, "s", battle, goal=15)
    for level in LEVELS:
        order = _thinking(sys.executable, level, "huge")["order"]
        yield Row(f"`{level}`, an order among 400 units, longest", order, "s", phase, goal=2)


def _thinking(python: str | Path, level: str, case: str) -> dict[str, float]:
    command = [python, _HERE / "thinking.py", level, case]
    seconds: dict[str, float] = json.loads(subprocess.check_output(command))
    return seconds


def _both(release: Release, *arguments: str) -> tuple[float, float]:
    """The least processor time of today's command and of the release's, run turn about."""
    commands = (FIREPHASE, release.firephase)
    runs = [[_seconds(command, *arguments) for command in commands] for _ in range(_RUNS)]
    today, then = map(min, zip(*runs, strict=True))
    return today, then


def _seconds(*command: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
