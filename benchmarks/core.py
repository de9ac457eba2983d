"""The rules alone, beside the last release's in the same run."""

import subprocess
from collections.abc import Iterator

from benchmarks.release import PROGRAMS, last_release
from benchmarks.rows import Row

_RUNS = 3


def random_orders() -> Iterator[Row]:
    with last_release() as both:
        for mission, count in (("skirmish", 5000), ("offensive", 1000)):
            today, then = both.program("random_orders.py", mission, str(count), runs=_RUNS)
            work = f"{count:,} random legal orders in `{mission}`, against the last release"
            yield Row(work, today, "s", then, goal=1 / 1.5)


def verifying() -> Iterator[Row]:
    with last_release() as both:
        record = both.release.source / "long.jsonl"
        subprocess.run([both.release.python, PROGRAMS / "random_moves.py", record], check=True)
        today, then = both.command("verify", record, runs=_RUNS)
    yield Row("`verify` of 6,000 moves, against the last release", today, "s", then, goal=1 / 1.25)
