"""One bot's share of the points against others, on both sides of each mission.

    python -m scripts.strength master veteran --rounds 20 --seed 2026
    python -m scripts.strength master scripts/plans.py:Rush --missions skirmish generated-small

A round is one battle on each side of each mission. Each battle is printed as it ends, so a run can
be stopped, and `--first` goes on from a later round.
"""

import argparse
import gc
from collections import defaultdict
from functools import cache, partial
from multiprocessing import Pool
from random import Random

from firephase import Side, load_mission, mission_ids, win_chance
from firephase.bots.simulation import play_game
from firephase.bots.tally import wilson
from firephase.files.missions import is_generated, with_seed

_GENERATED = ("generated-small", "generated-small", "generated-medium", "generated-large")

_built_in = cache(load_mission)


def points(level: str, other: str, seed: int, battle: tuple[str, Side, int]) -> float:
    """Returns what `level` takes from one battle. Both sides of a round get the same map."""
    mission, side, game = battle
    if is_generated(mission):
        scenario = load_mission(with_seed(mission, Random(f"{seed}/{game}")))
    else:
        scenario = _built_in(mission)
    return win_chance(play_game(scenario, {side: level, side.enemy: other}, seed, game), side)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level")
    parser.add_argument("other")
    parser.add_argument("--missions", nargs="+", default=[*mission_ids(), *_GENERATED])
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    taken = defaultdict[str, list[float]](list)
    missions = options.missions
    games = range(options.first * len(missions), (options.first + options.rounds) * len(missions))
    battles = [(missions[game % len(missions)], side, game) for game in games for side in Side]
    play = partial(points, options.level, options.other, options.seed)
    with Pool(initializer=gc.set_threshold, initargs=(50_000,)) as pool:
        for (mission, side, game), got in zip(battles, pool.imap(play, battles), strict=True):
            print(options.level, options.other, mission, side, game, got, flush=True)
            for group in (mission, "all generated" if is_generated(mission) else "all fixed"):
                taken[group].append(got)
    print("| Missions | Battles | Share | 95% interval |\n|---|--:|--:|--:|")
    for group, results in sorted(taken.items()):
        share = sum(results) / len(results)
        low, high = wilson(share, len(results))
        print(f"| {group} | {len(results)} | {share:.0%} | {100 * low:.0f}–{high:.0%} |")


if __name__ == "__main__":
    main()
