"""Battles between bots, with seeded dice, and what they add up to."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import sqrt
from random import Random

from firephase.bots import make_bot
from firephase.bots.base import Bot, next_order
from firephase.rules.armies import Army
from firephase.rules.battle import Battle
from firephase.rules.events import Ending
from firephase.rules.orders import Order
from firephase.rules.referee import resolve
from firephase.rules.resolution import rolled_by
from firephase.rules.scenario import Scenario
from firephase.rules.units import Side

_ORDERS_A_UNIT = 200  # in one phase: far more than any bot that means to end it needs
_Z = 1.96  # for 95% confidence


class BotError(Exception):
    """A bot crashed, broke the rules, or would not end its phase."""


def play(
    scenario: Scenario,
    bots: Mapping[Side, Bot],
    seed: int | None = None,
    armies: Mapping[Side, Army] = {},
) -> Battle:
    """A whole battle, as it stands at its end. Raises `BotError`."""
    battle, dice = Battle.start(scenario), rolled_by(Random(seed))
    orders = Counter[object]()
    while side := battle.to_act:
        who = f"{type(bots[side]).__name__} ({side}, turn {battle.turn})"
        orders[phase := (battle.turn, battle.side, battle.phase)] += 1
        if orders[phase] > _ORDERS_A_UNIT * (len(battle.began) + 1):
            raise BotError(f"{who} does not end its {battle.phase} phase")
        try:
            if not isinstance(
                order := next_order(bots[side], battle, side, armies.get(side)), Order
            ):
                raise TypeError(f"{order!r} is not an order")
            battle = resolve(battle, side, order, dice).battle
        except Exception as error:
            raise BotError(f"{who} failed with {type(error).__name__}: {error}") from error
    return battle


@dataclass
class Tally:
    """Sums over some battles. All are whole numbers, so the order of adding does not matter."""

    games: int = 0
    winners: Counter[Side | None] = field(default_factory=Counter)
    endings: Counter[Ending] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    fielded: Counter[tuple[Side, str]] = field(default_factory=Counter)
    losses: Counter[tuple[Side, str]] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        """Counts the other's battles in too."""
        self.games += other.games
        self.winners += other.winners
        self.endings += other.endings
        self.lengths += other.lengths
        self.fielded += other.fielded
        self.losses += other.losses

    def share(self, side: Side) -> float:
        """Of the points, at one for a win and a half for a draw."""
        return (self.winners[side] + self.winners[None] / 2) / self.games

    @property
    def mean_length(self) -> float:
        """In turns."""
        return sum(turns * games for turns, games in self.lengths.items()) / self.games


def run_game(scenario: Scenario, levels: Mapping[Side, str], seed: int, game: int) -> Tally:
    """It depends on `seed` and `game` alone, so it is the same in whichever process it runs."""
    seeds = Random(f"{seed}/{game}")
    bots = {side: make_bot(levels[side], seeds.getrandbits(64)) for side in Side}
    battle = play(scenario, bots, seeds.getrandbits(64))
    assert battle.result
    tally = Tally(games=1)
    tally.winners[battle.result.winner] += 1
    tally.endings[battle.result.ending] += 1
    tally.lengths[battle.turn] += 1
    for began in battle.began:
        if began.active:
            ended = battle.units[began.id]
            tally.fielded[began.side, began.type.id] += 1
            tally.losses[began.side, began.type.id] += not ended.active or ended.side != began.side
    return tally


def wilson(share: float, games: int) -> tuple[float, float]:
    """The 95% confidence interval of a share, which holds near 0 and 1 too."""
    widen = _Z * _Z / games
    centre = (share + widen / 2) / (1 + widen)
    half = sqrt(widen * share * (1 - share) + widen * widen / 4) / (1 + widen)
    return max(0.0, centre - half), min(1.0, centre + half)
