"""Where a side's play went: its mistakes, the enemy's, and what kind of thing the rest was."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from math import copysign
from typing import NamedTuple

from firephase.analysis.review.decisions import Decision
from firephase.analysis.review.mistakes import Mistake
from firephase.analysis.review.valuation import is_settled
from firephase.analysis.win_chance.model import win_chance
from firephase.analysis.win_chance.points import SIGN
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import ClaimWin, OfferDraw, Resign, Withdraw
from firephase.rules.model.units import Side


class Heading(StrEnum):
    """What a part of the play was, by the names that `analyse --json` gives them."""

    MISTAKE = "mistake"
    SMALLER_MISTAKES = "smaller-mistakes"
    ENEMY_MISTAKES = "enemy-mistakes"
    ARMIES = "armies"
    FIREFIGHT = "firefight"
    OBJECTIVES = "objectives"
    SETTLED = "settled"
    EARLY_END = "early-end"


class AccountPart(NamedTuple):
    """A change in a side's win chance, with the `turn` that had most of it, and its `mistakes`."""

    heading: Heading
    change: float
    turn: int = 0
    mistakes: Sequence[Mistake] = ()


class PhasePlay(NamedTuple):
    """Steel's gain in chance, luck apart, and in `points`, in the phase that began at `start`.

    It has a `heading` only if the gain was no part of the fighting.
    """

    start: Battle
    heading: Heading | None
    change: float
    points: int = 0


def steels_play(phase: Sequence[Decision], gain: float) -> Iterator[PhasePlay]:
    """Tells of Steel's `gain` in a phase, and sets apart what came of giving up."""
    start, last = phase[0].before, phase[-1]
    if start.preparing or is_settled(start):
        yield PhasePlay(start, Heading.ARMIES if start.preparing else Heading.SETTLED, gain)
        return
    if last.after.result and isinstance(last.order, Resign | Withdraw | OfferDraw | ClaimWin):
        early = win_chance(last.after, Side.STEEL) - win_chance(last.before, Side.STEEL)
        yield PhasePlay(start, Heading.EARLY_END, early)
        gain -= early
    points = sum(SIGN[side] * (last.after.points(side) - start.points(side)) for side in Side)
    yield PhasePlay(start, None, gain, points)


def account(
    side: Side, play: Sequence[PhasePlay], found: Sequence[Mistake], costliest: Sequence[Mistake]
) -> list[AccountPart]:
    """Divides the side's play by what each of its turns, with the enemy's reply, really changed.

    Costs are never taken from the play: each is what one other order might have gained, so they
    overlap. A turn's mistakes explain its loss, and the enemy's its gain, up to their costs.
    """

    def turn_of(battle: Battle) -> int:
        return max(1, battle.turn - (battle.side is not side and not battle.second_on_turn))

    sign, listed = SIGN[side], {id(mistake) for mistake in costliest}
    named, rest = [], [AccountPart(p.heading, sign * p.change) for p in play if p.heading]
    worst_first = sorted(found, key=lambda mistake: -mistake.cost)
    for turn, group in groupby((p for p in play if not p.heading), lambda p: turn_of(p.start)):
        phases = list(group)
        change, points = sign * sum(p.change for p in phases), sign * sum(p.points for p in phases)
        culprit = side if change < 0 else side.enemy
        his = (mistake for mistake in worst_first if mistake.decision.side is culprit)
        made = [mistake for mistake in his if turn_of(mistake.decision.before) == turn]
        blamed = copysign(min(abs(change), sum(mistake.cost for mistake in made)), change)
        if made and id(made[0]) in listed:
            named.append(AccountPart(Heading.MISTAKE, blamed, turn, made))
        else:
            whose = Heading.SMALLER_MISTAKES if culprit is side else Heading.ENEMY_MISTAKES
            rest.append(AccountPart(whose, blamed, turn, made))
        kind = Heading.OBJECTIVES if points * change > 0 else Heading.FIREFIGHT
        rest.append(AccountPart(kind, change - blamed, turn))
    joined = (_joined(parts) for h in Heading if (parts := [p for p in rest if p.heading is h]))
    return [p for ps in (named, joined) for p in sorted(ps, key=lambda p: p.change) if p.change]


def _joined(parts: list[AccountPart]) -> AccountPart:
    change = sum(part.change for part in parts)
    most = max(parts, key=lambda part: part.change * change)
    return most._replace(change=change, mistakes=[m for part in parts for m in part.mistakes])
