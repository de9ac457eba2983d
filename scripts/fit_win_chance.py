"""Fits the win chance on battles between bots, and tests it on others.

    python -m scripts.fit_win_chance fit --battles 4400 --seed 1      # writes data/win_chance.toml
    python -m scripts.fit_win_chance test --battles 4400 --seed 2026  # prints the calibration

With `--keep FILE` the positions are added to that file, and a stopped run goes on from it.
"""

import argparse
import gc
import json
from collections.abc import Iterator, Sequence
from functools import partial
from math import log, sqrt
from multiprocessing import Pool
from operator import mul
from pathlib import Path
from random import Random
from typing import NamedTuple

from firephase import Battle, Side, fold
from firephase.analysis.win_chance.model import (
    WEIGHTS,
    WEIGHTS_FILE,
    Assessment,
    Features,
    Prospect,
    logistic,
    win_chance,
)
from firephase.bots.simulation import play_game
from firephase.rules.model.events import Event, PhaseBegun
from scripts.fitting import MISSIONS, scenario_of, solve, write_numbers

_LEVELS = ("regular", "veteran")
_MID_PHASE = 0.05  # the chance that a position within a phase may be drawn too
_POSITIONS = 10  # from one battle
_RIDGE = 5.0  # a pull towards 0, since several features say nearly the same
_STEPS = 7
_SETTLED = 0.9


class Sample(NamedTuple):
    """Some positions of one battle, and Steel's share of its result."""

    mission: str
    level: str
    result: float
    positions: list[Prospect]


def sample(seed: int, number: int) -> Sample:
    """The battles take the seven missions and four generated ones in turn.

    Those of one mission and level are the ones that `simulate` plays with the same seed.
    """
    rounds, place = divmod(number, len(MISSIONS))
    name, random = MISSIONS[place], Random(f"{seed}/{number}")
    scenario = scenario_of(name, random)
    game, step = divmod(rounds, len(_LEVELS))
    level = _LEVELS[step]
    seen = []

    def follow(before: Battle, events: list[Event]) -> None:
        new_phase = any(isinstance(event, PhaseBegun) for event in events)
        if new_phase or random.random() < _MID_PHASE:
            after = fold(before, events)
            if not (after.preparing or after.result):
                seen.append(after)

    battle = play_game(scenario, dict.fromkeys(Side, level), seed, game, follow=follow)
    kept = random.sample(seen, min(len(seen), _POSITIONS))
    return Sample(
        name, level, win_chance(battle, Side.STEEL), [Assessment(b).prospect() for b in kept]
    )


def samples(
    seed: int, battles: int, keep: Path | None, jobs: int | None = None
) -> Iterator[Sample]:
    """Yields the samples that `keep` holds already, and then new ones."""
    kept = keep.read_text().splitlines()[:battles] if keep and keep.exists() else []
    for mission, level, result, positions in map(json.loads, kept):
        yield Sample(mission, level, result, [Prospect(*each) for each in positions])
    with Pool(jobs, initializer=gc.set_threshold, initargs=(50_000,)) as pool:
        for new in pool.imap(partial(sample, seed), range(len(kept), battles)):
            yield new
            if keep:
                with keep.open("a") as file:
                    print(json.dumps(new), file=file)


def fit(battles: Sequence[Sample]) -> list[float]:
    """Fits a logistic regression by Newton's method, where the next count will hardly end it."""
    rows, results = [], []
    for battle in battles:
        for part, features in (each for p in battle.positions for each in p.positions):
            if part > _SETTLED:
                rows.append(features)
                results.append(battle.result)
    columns, weights = list(zip(*rows, strict=True)), [0.0] * len(Features._fields)
    for _ in range(_STEPS):
        chances = [logistic(_dot(weights, row)) for row in rows]
        errors = [result - p for result, p in zip(results, chances, strict=True)]
        spreads = [p * (1 - p) for p in chances]
        equations = []
        for n, column in enumerate(columns):
            weighted = list(map(mul, column, spreads))
            curvature = [_dot(weighted, other) for other in columns]
            curvature[n] += _RIDGE
            slope = _dot(column, errors) - _RIDGE * weights[n]
            equations.append([*curvature, slope])
        weights = [weight + step for weight, step in zip(weights, solve(equations), strict=True)]
    return weights


def calibration(battles: Sequence[Sample], weights: Sequence[float]) -> Iterator[str]:
    """Makes a table of the tenths. An interval counts a battle's positions as one draw."""
    yield "| Predicted | Positions | Battles | Mean prediction | Steel's share | Gap, ± 95% |"
    yield "|---|--:|--:|--:|--:|--:|"
    chances = [[p.chance(Features(*weights)) for p in battle.positions] for battle in battles]
    for tenth in range(10):
        found = [
            (within, battle.result)
            for battle, predicted in zip(battles, chances, strict=True)
            if (within := [p for p in predicted if min(9, int(p * 10)) == tenth])
        ]
        if not (count := sum(len(within) for within, _ in found)):
            continue
        mean = sum(sum(within) for within, _ in found) / count
        share = sum(result * len(within) for within, result in found) / count
        misses = (sum(result - p - (share - mean) for p in within) for within, result in found)
        interval = 1.96 * sqrt(sum(miss**2 for miss in misses)) / count
        gap = f"{100 * (share - mean):+.1f} ± {100 * interval:.1f}"
        span = f"{10 * tenth}–{10 * tenth + 10}%"
        yield f"| {span} | {count:,} | {len(found):,} | {mean:.1%} | {share:.1%} | {gap} |"
    losses = [
        -log(p) * battle.result - log(1 - p) * (1 - battle.result)
        for battle, predicted in zip(battles, chances, strict=True)
        for p in (min(max(p, 0.002), 0.998) for p in predicted)
    ]
    yield f"\nLog loss {sum(losses) / len(losses):.3f}, against {log(2):.3f} for a coin."


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    return sum(map(mul, a, b))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["fit", "test"])
    parser.add_argument("--battles", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    battles = list(samples(options.seed, options.battles, options.keep, options.jobs))
    weights: Sequence[float] = WEIGHTS
    if options.task == "fit":
        weights = fit(battles)
        write_numbers(WEIGHTS_FILE, Features(*weights)._asdict(), 2)
    print("\n".join(calibration(battles, weights)))


if __name__ == "__main__":
    main()
