"""Drawing a new map."""

import subprocess
import sys
from collections.abc import Iterator
from statistics import median

from benchmarks.rows import Row
from benchmarks.screen import game

_SEEDS = 40
_TIMED = """
import sys, time, firephase
began = time.perf_counter()
firephase.load_mission(sys.argv[1])
print(1000 * (time.perf_counter() - began))
"""


def largest_map() -> Iterator[Row]:
    """Each in a new process, so that the generator's imports and caches count too."""
    maps, starts = [], []
    for seed in range(_SEEDS):
        command = [sys.executable, "-c", _TIMED, f"generated-large:{seed}"]
        maps.append(float(subprocess.run(command, check=True, capture_output=True).stdout))
        if seed % 4 == 0:
            with game("skirmish") as started:
                starts.append(started.start)
    yield Row("Generating the largest map, median", median(maps), "ms", median(starts), 1)
    yield Row(f"The same, slowest of {_SEEDS}", max(maps), "ms", median(starts), 1)
