"""Where a side's play went: its mistakes, the enemy's, and what kind of thing the rest was."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from firephase.analysis.review.decisions import Decision
from firephase.analysis.review.faults import LostGround, LostPoints
from firephase.analysis.review.mistakes import Mistake
from firephase.analysis.review.valuation import is_settled, raised
from firephase.analysis.win_chance.model import WEIGHTS, Assessment, win_chance
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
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
    """A change in a side's win chance, with its `mistakes`, or else the `turn` with most of it."""

    heading: Heading
    change: float
    turn: int = 0
    mistakes: Sequence[Mistake] = ()


def steels_play(
    phase: Sequence[Decision], began: float, ended: float, luck: float
) -> dict[Heading, float]:
    """Says what kind of thing changed Steel's chance in a phase, apart from its `luck`."""
    start, last, gain = phase[0].before, phase[-1], ended - began - luck
    if start.preparing or is_settled(start):
        return {Heading.ARMIES if start.preparing else Heading.SETTLED: gain}
    gave_up = last.after.result and isinstance(last.order, Resign | Withdraw | OfferDraw | ClaimWin)
    early = ended - win_chance(last.before, Side.STEEL) if gave_up else 0
    if start.phase is Phase.FIRE:
        return {Heading.FIREFIGHT: gain - early, Heading.EARLY_END: early}
    end = last.before if last.after.result else last.after
    fight = raised(began, _firefight(end) - _firefight(start)) - raised(began, 0) - luck
    ground = gain - early - fight
    return {Heading.FIREFIGHT: fight, Heading.OBJECTIVES: ground, Heading.EARLY_END: early}


def account(
    side: Side, play: Sequence[AccountPart], found: Sequence[Mistake], costliest: Sequence[Mistake]
) -> list[AccountPart]:
    """Divides Steel's `play` as the side sees it. A mistake's cost leaves the part that held it.

    The enemy's mistakes are set apart only where they explain a gain.
    """
    by_turn = defaultdict[Heading, defaultdict[int, float]](lambda: defaultdict(float))
    for part in play:
        by_turn[part.heading][part.turn] += part.change if side is Side.STEEL else -part.change
    if sum(sum(turns.values()) for turns in by_turn.values()) <= 0:
        found = [mistake for mistake in found if mistake.decision.side is side]

    def change(mistake: Mistake) -> float:
        return -mistake.cost if mistake.decision.side is side else mistake.cost

    for mistake in found:
        of_ground = isinstance(mistake.faults[0], LostPoints | LostGround)
        heading = Heading.OBJECTIVES if of_ground else Heading.FIREFIGHT
        by_turn[heading][mistake.decision.before.turn] -= change(mistake)
    rest = []
    for heading, turns in by_turn.items():
        most = max if sum(turns.values()) > 0 else min
        rest.append(AccountPart(heading, sum(turns.values()), most(turns, key=turns.__getitem__)))
    listed = {id(mistake) for mistake in costliest}
    smaller = [m for m in found if m.decision.side is side and id(m) not in listed]
    groups = [
        *((Heading.MISTAKE, [mistake]) for mistake in costliest),
        (Heading.SMALLER_MISTAKES, smaller),
        (Heading.ENEMY_MISTAKES, [m for m in found if m.decision.side is not side]),
    ]
    parts = [
        AccountPart(heading, sum(map(change, group)), mistakes=group) for heading, group in groups
    ]
    return [part for part in (*parts, *sorted(rest, key=lambda part: part.change)) if part.change]


def _firefight(battle: Battle) -> float:
    """Returns Steel's log odds by the forces and their fire alone, whatever the points."""
    positions = Assessment(battle).prospect().positions
    names = ("endurance", "worth", "strike", "breaking", "on_move")
    odds = (p * getattr(each, n) * getattr(WEIGHTS, n) for p, each in positions for n in names)
    return float(sum(odds)) / (sum(p for p, _ in positions) or 1)
