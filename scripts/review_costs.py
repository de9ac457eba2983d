"""Measures whether the review's costs come true: `python -m scripts.review_costs`.

`regular` bots play the battles. They then play each listed mistake to the end many times, with the
order that was given and with the better one, and the difference in wins is what it really cost.
"""

from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from statistics import fmean, stdev

from benchmarks.reviewing import SeededLog
from firephase import Battle, EndPhase, Order, Phase, Side, load_mission, make_bot, resolve, why_not
from firephase.analysis.review.analysis import Analysis
from firephase.analysis.review.decisions import kept_orders
from firephase.analysis.review.mistakes import Mistake
from firephase.rules.resolution import rolled_by

MISSIONS = "skirmish", "monastery", "generated-small:{game}"
ENDINGS = 30  # for each of the two orders


def reviews(seed: int, battles: int) -> Iterator[Analysis]:
    for game, mission in zip(range(1, battles + 1), cycle(MISSIONS), strict=False):
        log = SeededLog(load_mission(mission.format(game=game)), f"{seed}-{game}")
        log.play_out({side: make_bot("regular", seed + game) for side in Side})
        yield Analysis(log).finished()


def played_out(start: Battle, orders: Sequence[Order], random: Random) -> float:
    """Returns what the side on turn wins if it gives these orders, and bots do the rest."""
    battle, ahead, dice = start, list(orders), rolled_by(random)
    bots = {side: make_bot("regular", random.getrandbits(32)) for side in Side}
    while side := battle.to_act:
        order = ahead.pop(0) if ahead and not battle.choice else bots[side].choose(battle, side)
        if not why_not(battle, side, order):
            battle = resolve(battle, side, order, dice).battle
    winner = battle.result and battle.result.winner
    return float(winner is start.side) if winner else 0.5


def real_cost(analysis: Analysis, mistake: Mistake) -> float:
    """Both lines keep the other units' moves, and have the same seeds."""
    first, own = mistake.decision, {decision.entry for decision in mistake.orders}
    phase = analysis.phase_of(first) if first.before.phase is Phase.MOVE else [first]
    rest = [decision for decision in kept_orders(phase) if decision.entry >= first.entry]
    played = [decision.order for decision in rest]
    better = [] if mistake.better == EndPhase() else [mistake.better]
    better += (d.order for d in rest if d.entry not in own or d.order == EndPhase())
    seeds = [f"{analysis.log.last.hash} {first.entry} {n}" for n in range(ENDINGS)]
    was, would_be = (
        fmean(played_out(first.before, line, Random(seed)) for seed in seeds)
        for line in (played, better)
    )
    return would_be - was


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=3512)
    parser.add_argument("--battles", type=int, default=48)
    asked = parser.parse_args()
    costs = defaultdict[str, list[tuple[float, float]]](list)
    for analysis in reviews(asked.seed, asked.battles):
        for mistake in analysis.mistakes:
            pair = mistake.cost - mistake.shared, real_cost(analysis, mistake)
            for kind in ("all", mistake.kind):
                costs[kind].append(pair)
    for kind, pairs in costs.items():
        told, real = zip(*pairs, strict=True)
        error = 2 * stdev(real) / len(real) ** 0.5 if len(real) > 1 else 1
        print(f"{kind}: {len(pairs)}, told {fmean(told):.1%}, real {fmean(real):.1%} ±{error:.1%}")


if __name__ == "__main__":
    main()
