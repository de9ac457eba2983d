"""What an imagined turn is worth, by the turns that are likely to follow it."""

from collections.abc import Iterator

from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.worth import Worth, condition, worths
from firephase.analysis.win_chance.hand_over import ceased_fire, ground_held
from firephase.analysis.win_chance.model import WEIGHTS, Assessment
from firephase.bots.master.imagined_turn import ImaginedTurn
from firephase.bots.weights import MANNERS, MASTER, Weights
from firephase.rules.model.units import Side

_OURS_NEXT = WEIGHTS._replace(strike=MASTER.next_strike)  # for a position that we are to move in


def look_ahead(turn: ImaginedTurn, worth: Worth, enemy: Weights) -> Iterator[float]:
    """Yields the mover's log odds after this turn, the enemy's reply, and the turn after that.

    A later turn counts only in part, because the dice seldom follow what was imagined. The master
    expects to gain in the turns that are left, so it declines an even gamble.
    """
    mean, last = MASTER.skill * (1 - turn.battle.turn / turn.battle.scenario.turns), 0.0
    trusts = (1, MASTER.reply, MASTER.next_turn)
    for trust, (later, advantage) in zip(trusts, _turns(turn, worth, enemy), strict=False):
        mean, last = mean + trust * (advantage - last), advantage
        yield mean / (1 + MASTER.gamble * _variance(later))


def _turns(
    turn: ImaginedTurn, worth: Worth, enemy: Weights
) -> Iterator[tuple[ImaginedTurn, float]]:
    """Yields this turn and the next ones, each after its fire, with the mover's log odds then."""
    side, by_type = turn.battle.side, cache_of(turn.battle.scenario).type_worths
    turn, due = turn.fired(worth), dict.fromkeys(Side, 0.0)
    while True:
        assessment, is_own = Assessment(ceased_fire(turn.battle)), turn.battle.side is side
        weights = WEIGHTS if is_own else _OURS_NEXT
        yield turn, assessment.advantage(side, turn.casualties.shares, due, weights)
        if turn.battle.has_last_word:
            return
        for scorer, points, chance in ground_held(turn.battle, turn.casualties.able):
            due[scorer] += points * chance
        turn = turn.answered(enemy if is_own else MANNERS.usual)
        plain = worths(turn.battle, by_type)
        turn = turn.fired(plain if is_own else plain | worth)


def _variance(turn: ImaginedTurn) -> float:
    """Returns the variance of the losses, as shares of a force. It pulls any odds towards even."""
    costs, shares = cache_of(turn.battle.scenario).type_costs, turn.casualties.shares
    units = [
        (costs[unit.type.id] * condition(unit), min(1, shares[unit.id]))
        for unit in turn.battle.units.values()
        if unit.active
    ]
    one_side = sum(cost for cost, _ in units) / 2 or 1
    return sum((cost / one_side) ** 2 * share * (1 - share) for cost, share in units)
