"""What an order is worth before its dice fall: the mean win chance over all that it can lead to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from math import prod
from random import Random

from firephase.analysis.estimates.casualties import whole
from firephase.analysis.estimates.worth import condition, expected_loss
from firephase.analysis.review.decisions import Decision, by_phase
from firephase.analysis.win_chance.hand_over import ceased_fire
from firephase.analysis.win_chance.model import Assessment, logistic, win_chance
from firephase.rules.combat.odds import dice_for, effect_odds
from firephase.rules.combat.targeting import plan_attack
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import Attack, Order
from firephase.rules.model.units import Side
from firephase.rules.referee import judge
from firephase.rules.resolution import rolled_by

_MOST_OUTCOMES = 24  # beyond that many, so many throws stand for them all
_MOST_WORK = 60_000  # decisions times units


def is_huge(taken: Sequence[Decision]) -> bool:
    """Tells whether the battle is too large for each decision to be weighed by itself."""
    return bool(taken) and len(taken) * len(taken[-1].after.units) > _MOST_WORK


def steels_lucks(taken: Sequence[Decision]) -> Iterator[float]:
    """Yields what Steel's chance gained from each decision's dice, beyond their mean.

    In a huge battle, the last decision of each phase has an estimate for all of it.
    """
    for phase in by_phase(taken):
        for one in phase:
            if is_huge(taken):
                yield _estimated_luck(phase) if one is phase[-1] else 0
            elif one.dice:
                mean = expected_chance(one.before, one.side, one.order)
                yield win_chance(one.after, Side.STEEL) - mean
            else:
                yield 0


def expected_chance(battle: Battle, side: Side, order: Order) -> float:
    """Returns Steel's mean win chance once `side` has given this legal order, which rolls dice."""
    judged, distinct, weights = judge(battle, side, order), [], defaultdict[int, float](float)
    for chance, dice in _throws(battle, order):
        if (after := judged.resolve(dice).battle) not in distinct:
            distinct.append(after)
        weights[distinct.index(after)] += chance
    return sum(weights[n] * win_chance(after, Side.STEEL) for n, after in enumerate(distinct))


def _throws(battle: Battle, order: Order) -> list[tuple[float, Iterable[int]]]:
    """Lists dice for each way that an attack can go, after its chance.

    Where those are too many it throws some, and always the same, so that a review never varies.
    """
    plan = plan_attack(battle, order) if isinstance(order, Attack) else None
    shots = [
        [(float(p), dice_for(s.tables)[effect]) for effect, p in effect_odds(s.tables).items()]
        for s in (plan.shots if plan else ())
    ]
    if not plan or prod(map(len, shots)) > _MOST_OUTCOMES:
        return [(1 / _MOST_OUTCOMES, rolled_by(Random(0)))] * _MOST_OUTCOMES
    return [(prod(p for p, _ in way), chain(*(d for _, d in way))) for way in product(*shots)]


def _estimated_luck(phase: Sequence[Decision]) -> float:
    """Compares the harm that a phase's attacks did with the harm that they were expected to do."""
    attacks = [(d, d.order) for d in phase if isinstance(d.order, Attack)]
    if not attacks:
        return 0
    start, real, expected = attacks[0][0].before, whole(), whole()
    for decision, attack in attacks:
        for shot in plan_attack(decision.before, attack).shots:
            target = shot.target
            if target.id in start.units and (had := condition(start.units[target.id])):
                real[target.id] = condition(decision.after.units[target.id]) / had
                expected[target.id] = max(0, expected[target.id] - expected_loss(shot) / had)
    fired = Assessment(ceased_fire(start))
    got, due = (logistic(fired.advantage(Side.STEEL, shares)) for shares in (real, expected))
    return got - due
