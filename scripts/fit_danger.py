"""Fits danger on battles between bots, and tests it on others.

    python -m scripts.fit_danger fit --battles 55 --seed 1       # writes data/danger.toml
    python -m scripts.fit_danger test --battles 200 --seed 3401  # prints the calibration

Each case is a soldier on foot as his side ends its turn, and whether the enemy's then fells him.
"""

import argparse
import gc
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import exp
from operator import mul
from random import Random
from statistics import fmean
from typing import NamedTuple

from msgspec import structs

from firephase import Battle, Side
from firephase.analysis.danger import HABITS, HABITS_FILE, Band, Danger, Habits, SharedFire
from firephase.analysis.estimates.squads import in_the_field
from firephase.analysis.threat import Threat, ThreatMap
from firephase.bots.simulation import play_game
from firephase.rules.model.events import Event, Phase
from firephase.rules.space.sweep import finish
from scripts.fitting import MISSIONS, scenario_of, solve, write_numbers

_STEPS = 3
_NUDGE = 0.02  # of a number's logarithm, to find its slope
_DAMPING = 3.0  # It keeps a step short where the cases say little.


class Case(NamedTuple):
    """One soldier before the enemy's turn, and whether he `fell` in it."""

    threats: ThreatMap
    worst: Threat
    fell: bool


def turns(seed: int, number: int, level: str) -> Iterator[list[Case]]:
    """Yields the cases of each turn. Battles take the missions and four generated ones in turn."""
    scenario = scenario_of(MISSIONS[number % len(MISSIONS)], Random(f"{seed}/{number}"))
    ends: dict[tuple[int, Side], Battle] = {}

    def follow(before: Battle, _events: list[Event]) -> None:
        if before.phase in (Phase.MOVE, Phase.FIRE):
            ends[before.turn, before.side] = before

    last = play_game(scenario, dict.fromkeys(Side, level), seed, number, follow=follow)
    for before, after in pairwise([*list(ends.values())[:-1], last]):
        cases = []
        for man in in_the_field(before, before.side):
            if not man.is_vehicle:
                threats = ThreatMap(before, man, in_place=True)
                finish(threats.steps())
                fell = after.units[man.id].is_out_since(man)
                cases.append(Case(threats, threats.where_it_stands(), fell))
        yield cases


def dangers(cases: Sequence[Case], habits: Habits) -> list[Danger]:
    """Returns what `danger` says of each case of one turn, with these habits."""
    if not cases:
        return []
    battle, side = cases[0].threats.enemys_turn, cases[0].threats.victim.side
    fire = SharedFire(cases[0].threats, habits)
    finish(fire.aim_at(battle.force(side)))
    men = ((threats, threats.victim, worst) for threats, worst, _fell in cases)
    return [fire.danger(threats, man, man.at, man.facing).under(w) for threats, man, w in men]


def fit(played: Sequence[list[Case]]) -> Habits:
    """Lessens the squared error by the steps of Gauss and Newton, in the numbers' logarithms."""
    habits, size = HABITS, len(HABITS.__struct_fields__)
    for _step in range(_STEPS):
        nudges = [[_NUDGE * (m == n) for m in range(size)] for n in range(size)]
        tried = [habits, *(_moved(habits, nudge) for nudge in nudges)]
        columns: list[list[float]] = [[] for _ in tried]
        for cases in played:
            for column, one in zip(columns, tried, strict=True):
                column += [danger.chance for danger in dangers(cases, one)]
        said, *nudged = columns
        fell = (case.fell for cases in played for case in cases)
        errors = [truth - chance for truth, chance in zip(fell, said, strict=True)]
        slopes = [[(b - a) / _NUDGE for a, b in zip(said, one, strict=True)] for one in nudged]
        rows = [[sum(map(mul, a, b)) for b in (*slopes, errors)] for a in slopes]
        for n, row in enumerate(rows):
            row[n] += _DAMPING
        print(f"{fmean(map(mul, errors, errors)):.5f}", habits, flush=True)
        habits = _moved(habits, solve(rows))
    return habits


def _moved(habits: Habits, logs: Sequence[float]) -> Habits:
    pairs = zip(structs.astuple(habits), logs, strict=True)
    moved = Habits(*(value * exp(log) for value, log in pairs))
    return structs.replace(moved, splash=min(moved.splash, 1), bold=min(moved.bold, 1))


def report(results: Sequence[tuple[Danger, bool]]) -> None:
    """Prints each band against what happened, and the squared errors."""
    print("| Band | Cases | Danger | Fell |\n|---|---|---|---|")
    for band in Band:
        if within := [(one.chance, fell) for one, fell in results if Band.of(one) is band]:
            said, fell = map(fmean, zip(*within, strict=True))
            print(f"| {band.name.lower()} | {len(within)} | {said:.1%} | {fell:.1%} |")
    ours = fmean((one.chance - fell) ** 2 for one, fell in results)
    best = _least_error([(float(one.worst.chance), fell) for one, fell in results if one.worst])
    print(f"\nMean squared error {ours:.4f}; the threat's at best {best:.4f}: {ours / best:.3f}×")


def _least_error(cases: Sequence[tuple[float, bool]]) -> float:
    """Returns the error of the rising function of the threat that fits these very cases best."""
    by_threat = defaultdict[float, list[bool]](list)
    for threat, fell in sorted(cases):
        by_threat[threat].append(fell)
    pools: list[tuple[int, int]] = []  # the falls and the cases, of threats that get one chance
    for outcomes in by_threat.values():
        falls, count = sum(outcomes), len(outcomes)
        while pools and pools[-1][0] * count >= falls * pools[-1][1]:
            more_falls, more = pools.pop()
            falls, count = falls + more_falls, count + more
        pools.append((falls, count))
    return sum(falls * (1 - falls / count) for falls, count in pools) / len(cases)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["fit", "test"])
    parser.add_argument("--battles", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--level", default="veteran")
    asked = parser.parse_args()
    gc.set_threshold(200_000, 10, 10_000)  # A fit keeps millions of small objects.
    played = (c for n in range(asked.battles) for c in turns(asked.seed, n, asked.level))
    habits = HABITS
    if asked.task == "fit":
        kept = list(played)
        habits = fit(kept)
        write_numbers(HABITS_FILE, structs.asdict(habits), 3)
        played = (cases for cases in kept)
    report(
        [
            (danger, case.fell)
            for cases in played
            for danger, case in zip(dangers(cases, habits), cases, strict=True)
        ]
    )


if __name__ == "__main__":
    main()
