"""Bot against bot."""

import subprocess
from collections.abc import Iterator
from time import perf_counter

from benchmarks.rows import Row
from benchmarks.terminal import FIREPHASE


def two_hundred_battles() -> Iterator[Row]:
    command = "simulate skirmish --empire regular --steel regular --games 200 --seed 1 --json"
    began = perf_counter()
    subprocess.run([FIREPHASE, *command.split()], check=True, capture_output=True)
    yield Row("200 `regular` battles of `skirmish`", perf_counter() - began, "s", goal=60)
