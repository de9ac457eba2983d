"""What a draft is worth, by the turns that are likely to follow it."""

from collections.abc import Iterator

from firephase.bots.drafts import Draft
from firephase.bots.outlook import WEIGHTS, Outlook
from firephase.bots.scenario_cache import cache_of
from firephase.bots.weights import MANNERS, MASTER, Weights
from firephase.bots.worth import Worth, condition, worths
from firephase.rules.model.units import Side

_OURS_NEXT = WEIGHTS._replace(answer=MASTER.next_strike)  # for a position that we are to move in


def verdicts(draft: Draft, worth: Worth, enemy: Weights) -> Iterator[float]:
    """The mover's log odds, each better founded than the last, for as long as the battle lasts.

    An imagined turn counts only in part, since the dice seldom let it come true.
    It expects to gain in the turns that are left, so it declines an even gamble.
    """
    mean, last = MASTER.skill * (1 - draft.battle.turn / draft.battle.scenario.turns), 0.0
    trusts = (1, MASTER.reply, MASTER.next_turn)
    for trust, (turn, advantage) in zip(trusts, _turns(draft, worth, enemy), strict=False):
        mean, last = mean + trust * (advantage - last), advantage
        yield mean / (1 + MASTER.gamble * _variance(turn))


def _turns(draft: Draft, worth: Worth, enemy: Weights) -> Iterator[tuple[Draft, float]]:
    """This turn and those that follow, each after its fire, with the mover's log odds then."""
    side, by_type = draft.battle.side, cache_of(draft.battle.scenario).type_worths
    turn, due = draft.fired(worth), dict.fromkeys(Side, 0.0)
    while True:
        outlook, is_own = _outlook(turn), turn.battle.side is side
        yield turn, outlook.advantage(side, turn.toll.shares, due, None if is_own else _OURS_NEXT)
        scenario = turn.battle.scenario
        if turn.battle.side is not scenario.first and turn.battle.turn >= scenario.turns:
            return
        for scorer, points in outlook.race.holdings(turn.toll.able).items():
            due[scorer] += points
        turn = turn.answered(enemy if is_own else MANNERS.usual)
        plain = worths(turn.battle, by_type)
        turn = turn.fired(plain if is_own else plain | worth)


def _outlook(turn: Draft) -> Outlook:
    """After the fire phase, so it must not guess at attacks that the rules did not allow."""
    done = [unit.but(attack_spent=True) for unit in turn.battle.force(turn.battle.side)]
    return Outlook(turn.battle.with_units(*done))


def _variance(turn: Draft) -> float:
    """Of what the dice will take, as a share of one side's force. It pulls any odds to even."""
    costs, shares = cache_of(turn.battle.scenario).type_costs, turn.toll.shares
    units = [
        (costs[unit.type.id] * condition(unit), min(1, shares[unit.id]))
        for unit in turn.battle.units.values()
        if unit.active
    ]
    one_side = sum(cost for cost, _ in units) / 2 or 1
    return sum((cost / one_side) ** 2 * share * (1 - share) for cost, share in units)
