"""What the scripts that fit the forecasts share."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from random import Random

from firephase import Scenario, load_mission, mission_ids

_GENERATED = ("generated-small", "generated-medium", "generated-small", "generated-large")

MISSIONS = (*mission_ids(), *_GENERATED)
"""The battles of a sample take these in turn."""

_built_in = cache(load_mission)


def scenario_of(mission: str, random: Random) -> Scenario:
    """Returns one of the `MISSIONS`. A generated one is new each time."""
    if mission in _GENERATED:
        return load_mission(f"{mission}:{random.randrange(10**6)}")
    return _built_in(mission)


def solve(rows: list[list[float]]) -> list[float]:
    """Solves by Gauss and Jordan. The matrix is positive definite, so it needs no pivoting."""
    for n in range(len(rows)):
        pivot = [value / rows[n][n] for value in rows[n]]
        rows = [[v - row[n] * p for v, p in zip(row, pivot, strict=True)] for row in rows]
        rows[n] = pivot
    return [row[-1] for row in rows]


def write_numbers(file: Path, numbers: Mapping[str, float], places: int) -> None:
    """Rewrites only these numbers of a TOML file, so that it keeps its comments."""
    text = file.read_text(encoding="utf-8")
    for name, number in numbers.items():
        text = re.sub(rf"(?m)^{name} = \S+", f"{name} = {number:.{places}f}", text)
    file.write_text(text, encoding="utf-8")
