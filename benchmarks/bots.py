"""Bot against bot, mostly beside the last release's bots in the same run."""

import subprocess
from collections.abc import Iterator
from time import perf_counter

from benchmarks.release import last_release
from benchmarks.rows import Row
from benchmarks.terminal import FIREPHASE
from firephase.bots import LEVELS

_GOALS = {"regular": 1 / 1.5, "veteran": 1 / 1.5, "master": 1 / 2}
# The two versions play different battles, so each row needs several to even out their lengths.
_SIMULATIONS = (
    ("regular", "skirmish", 100),
    ("regular", "offensive", 16),
    ("veteran", "skirmish", 50),
    ("veteran", "offensive", 8),
    ("master", "skirmish", 6),
    ("master", "offensive", 3),
)


def simulating() -> Iterator[Row]:
    """Times each level on a small and a large map."""
    with last_release() as both:
        for level, mission, games in _SIMULATIONS:
            files = both.data / f"missions/{mission}.toml", "--rules", both.data / "offensive.toml"
            options = f"--empire {level} --steel {level} --games {games} --seed 1 --jobs 1 --json"
            today, then = both.command("simulate", *files, *options.split())
            work = f"`simulate` of {games} `{mission}` by `{level}`, against the last release"
            yield Row(work, today, "s", then, _GOALS[level])


def thinking() -> Iterator[Row]:
    with last_release() as both:
        today, then = both.program("thinking.py", "master", "phase")
        work = "`master`, a phase of `offensive`, longest, against the last release"
        yield Row(work, today, "s", then, _GOALS["master"])
        for level in LEVELS:
            today, then = both.program("thinking.py", level, "order", runs=2)
            work = f"`{level}`, an order among 400 units, longest, against the last release"
            yield Row(work, today, "s", then, goal=1)


def two_hundred_battles() -> Iterator[Row]:
    command = "simulate skirmish --empire regular --steel regular --games 200 --seed 1 --json"
    began = perf_counter()
    subprocess.run([FIREPHASE, *command.split()], check=True, capture_output=True)
    yield Row("200 `regular` battles of `skirmish`", perf_counter() - began, "s", goal=60)
