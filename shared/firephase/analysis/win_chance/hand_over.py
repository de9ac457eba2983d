"""What is about to happen: the fire that is left, and the count as the turn is handed over.

No die is rolled. Each unit keeps its expected share, which also stands for its chance of being
in action. With no fire left, every chance here is 0 or 1, as the rules would have it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import prod, sqrt
from statistics import NormalDist
from typing import NamedTuple

from firephase.analysis.estimates.casualties import Shares
from firephase.analysis.estimates.fire import FireEstimate, Shooter, on_the_move
from firephase.analysis.estimates.squads import in_the_field
from firephase.analysis.estimates.worth import Worth, condition
from firephase.rules.combat.targeting import attacks_on
from firephase.rules.combat.weapons import has_attack_left
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase, Scored
from firephase.rules.model.objectives import Held
from firephase.rules.model.units import Side, Unit
from firephase.rules.victory import (
    breaking_point,
    due,
    fighting_cost,
    holders,
    income,
    loss_weight,
    next_count,
    strength,
    weight_lost,
    winner_on_points,
)

Points = dict[Side, float]

_ON_THE_MOVE = 0.7  # of an attack that needs a move first, since not every such move is made


def ceased_fire(battle: Battle) -> Battle:
    """Returns the battle with no attack left to the side on turn, so that none is guessed at."""
    return battle.with_units(*[unit.but(attack_spent=True) for unit in battle.force(battle.side)])


def after_fire(battle: Battle, worth: Worth, shares: Shares) -> Shares:
    """Returns the shares after the attacks that the side on turn has left.

    Each weapon slot in turn takes the target that has most to lose. Once the moves are over, the
    rules must allow the attack, since the estimate lets nobody block a line.
    """
    moving = battle.phase is Phase.MOVE
    shooters = [
        on_the_move(battle, unit) if moving and not unit.spent else Shooter(unit, 0)
        for unit in in_the_field(battle, battle.side)
        if has_attack_left(unit)
    ]
    if not shooters:
        return shares
    shares, fire = shares.copy(), FireEstimate(battle, shooters, _ON_THE_MOVE)
    in_sights: list[list[tuple[float, Unit]]] = [[] for _ in fire.owners]
    for target in in_the_field(battle, battle.side.enemy):
        for slot, loss in fire.losses(target).items():
            in_sights[slot].append((loss, target))
    for shooter, shots in zip(fire.owners, in_sights, strict=True):
        shots.sort(key=lambda s: s[0] * worth[s[1].id] * shares[s[1].id], reverse=True)
        for loss, target in shots:
            if moving or any(attacks_on(battle, battle.units[shooter], [target])):
                shares[target.id] *= 1 - loss / condition(target) * shares[shooter]
                break
    return shares


class Count(NamedTuple):
    """How a hand-over may go. Steel `wins` so much of it outright, with a draw as a half.

    The battle `goes_on` with that chance, and each side has then gained about these `points`.
    """

    wins: float
    goes_on: float
    points: Points


def feats_counted(battle: Battle) -> list[Scored]:
    """Lists what the units' feats will score when the side on turn has played."""
    counted = (due(battle, index, side) for index, side in next_count(battle))
    return [scored for scored in counted if scored and scored.units]


def ground_held(battle: Battle, shares: Shares) -> Iterator[tuple[Side, int, float]]:
    """Yields for each place or vehicle that is about to be counted: a side, points and a chance."""
    for index, side in next_count(battle):
        if isinstance(objective := battle.scenario.objectives[index], Held):
            there = holders(battle, objective)
            gone = {s: prod([1 - shares[u.id] for u in there if u.side is s]) for s in Side}
            if chance := (1 - gone[side]) * gone[side.enemy]:
                yield side, income(battle.scenario, objective, battle.turn), chance


def count(battle: Battle, shares: Shares, earlier: Points) -> Count:
    """Weighs each way that the count may go, with these points due from `earlier` ones."""
    breaks = {side: chance_to_break(battle, side, shares) for side in Side}
    stands = (1 - breaks[Side.STEEL]) * (1 - breaks[Side.EMPIRE])
    wins, goes_on, points = breaks[Side.EMPIRE] * (1 - breaks[Side.STEEL]), 0.0, earlier.copy()
    gained: Points = dict.fromkeys(Side, 0.0)
    for (steel, empire), chance in _gains(battle, shares).items():
        gains = {Side.STEEL: steel, Side.EMPIRE: empire}
        total = {side: battle.points(side) + earlier[side] + gains[side] for side in Side}
        if winner := winner_on_points(battle, total):
            wins += stands * chance * (winner is Side.STEEL)
        elif battle.has_last_word:
            wins += stands * chance * _steel_loses_less(battle, shares)
        else:
            goes_on += chance
            gained = {side: gained[side] + chance * gains[side] for side in Side}
    for side in Side if goes_on else ():
        points[side] += gained[side] / goes_on
    return Count(wins, stands * goes_on, points)


def chance_to_break(battle: Battle, side: Side, shares: Shares) -> float:
    """Returns the chance that these losses take the side to its breaking point."""
    if (point := breaking_point(battle, side)) is None:
        return 0
    lost, spread = _losses(battle, side, shares, fighting_cost)
    return _chance_above_zero(point + 0.5 - strength(battle, side).left + lost, spread)


def _gains(battle: Battle, shares: Shares) -> dict[tuple[int, int], float]:
    """Returns the chance of each pair of Steel's and the Empire's gains."""
    scores = list(ground_held(battle, shares))
    for feat in feats_counted(battle):
        alive = (shares[unit] for unit in feat.units if battle.units[unit].active)
        scores.append((feat.side, feat.points, prod(alive)))
    ways = {(0, 0): 1.0}
    for side, points, chance in scores:
        before, ways = ways, defaultdict(float)
        for (steel, empire), so_far in before.items():
            scored = (steel + points, empire) if side is Side.STEEL else (steel, empire + points)
            ways[scored] += so_far * chance
            if chance < 1:
                ways[steel, empire] += so_far * (1 - chance)
    return ways


def _steel_loses_less(battle: Battle, shares: Shares) -> float:
    def weight(unit: Unit) -> int:
        return unit.active * loss_weight(battle.scenario, unit.type)

    (steel, one), (empire, other) = (
        _losses(battle, s, shares, weight) for s in (Side.STEEL, Side.EMPIRE)
    )
    lead = weight_lost(battle, Side.EMPIRE) + empire - weight_lost(battle, Side.STEEL) - steel
    return _chance_above_zero(lead, one + other)


def _losses(
    battle: Battle, side: Side, shares: Shares, weight: Callable[[Unit], int]
) -> tuple[float, float]:
    """Returns the mean and the variance of the weight that the side is about to lose."""
    hit = [(weight(u), 1 - shares[u.id]) for u in battle.force(side) if shares[u.id] < 1]
    return sum([w * p for w, p in hit]), sum([w * w * p * (1 - p) for w, p in hit])


def _chance_above_zero(mean: float, variance: float) -> float:
    if variance > 0:
        return NormalDist().cdf(mean / sqrt(variance))
    return 0.5 if mean == 0 else float(mean > 0)
