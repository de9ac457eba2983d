"""What decided a battle, and what its player should practise."""

from collections import defaultdict
from enum import Enum, auto
from typing import NamedTuple

from firephase.analysis.review.allowed import bot_levels
from firephase.analysis.review.analysis import BEGUN, Analysis
from firephase.analysis.review.faults import Kind
from firephase.analysis.review.stakes import DECIDED
from firephase.analysis.win_chance.model import win_chance
from firephase.rules.model.events import Ended, Ending
from firephase.rules.model.units import Side

_GAVE_UP_EARLY = 0.3  # the win chance from which a battle was still worth playing


class Cause(Enum):
    ODDS = auto()  # of the start
    GIVING_UP = auto()
    LUCK = auto()
    PLAY = auto()
    NOTHING = auto()  # in a draw


class Verdict(NamedTuple):
    """The `cause` of the `loser`'s defeat, and the win chance that it accounts for."""

    cause: Cause
    loser: Side
    chance: float


def verdict(analysis: Analysis) -> Verdict | None:
    """Returns what decided the battle, once it is over and the review is complete."""
    if not ((result := analysis.log.battle.result) and analysis.complete and analysis.decisions):
        return None
    if not result.winner:
        return Verdict(Cause.NOTHING, Side.STEEL, 0.5)
    loser, began = result.winner.enemy, analysis.chances[BEGUN]
    began = began if loser is Side.STEEL else 1 - began
    if began < DECIDED:
        return Verdict(Cause.ODDS, loser, began)
    if (
        _gave_up(result)
        and (left := win_chance(analysis.decisions[-1].before, loser)) > _GAVE_UP_EARLY
    ):
        return Verdict(Cause.GIVING_UP, loser, left)
    luck, play = analysis.luck(loser), analysis.play(loser)
    return Verdict(Cause.LUCK if luck < play else Cause.PLAY, loser, -min(luck, play))


def to_practise(analysis: Analysis) -> tuple[Side, Kind] | None:
    """Returns the kind of mistake that cost most among those that are listed.

    It is for the person who played a bot, or else for the loser.
    """
    bots, result = bot_levels(analysis.log), analysis.log.battle.result
    sides = [side for side in Side if side not in bots]
    if len(sides) != 1:
        sides = [result.winner.enemy] if result and result.winner else list(Side)
    costs = defaultdict[tuple[Side, Kind], float](float)
    for side in sides:
        for mistake in analysis.costliest(side):
            costs[side, mistake.kind] += mistake.cost
    return max(costs, key=costs.__getitem__, default=None)


def _gave_up(result: Ended) -> bool:
    return result.ending in (Ending.RESIGNED, Ending.WITHDREW, Ending.ABANDONED)
