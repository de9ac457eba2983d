"""One line of the report."""

from collections.abc import Sequence
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    value: float
    unit: str
    floor: float | None = None
    goal: float | None = None  # the most times the floor, or with no floor the most in `unit`

    def __str__(self) -> str:
        measured = self.value / self.floor if self.floor else self.value
        floor = f"{_short(self.floor)} {self.unit}" if self.floor else ""
        ratio = f"{measured:.2f}×" if self.floor else ""
        goal = verdict = ""
        if self.goal is not None:
            goal = f"≤ {_short(self.goal)}" + ("×" if self.floor else f" {self.unit}")
            verdict = "met" if measured <= self.goal else "MISSED"
        cells = (self.work, f"{_short(self.value)} {self.unit}", floor, ratio, goal, verdict)
        return "| " + " | ".join(cells) + " |"


HEADER = "| Work | Measured | Floor | Ratio | Goal | |\n|---|---|---|---|---|---|"


def p99(samples: Sequence[float]) -> float:
    return sorted(samples)[min(len(samples) - 1, int(len(samples) * 0.99))]


def _short(number: float) -> str:
    return f"{number:.3g}" if number < 1000 else f"{number:,.0f}"
