"""Battles between bots, with seeded dice."""

from collections.abc import Callable, Mapping
from random import Random

from firephase.bots import make_bot
from firephase.bots.base import Bot, next_order
from firephase.bots.tally import Tallier, Tally, WarTallier
from firephase.locales import _
from firephase.rules.aftermath import carried_on
from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.events import Event
from firephase.rules.model.orders import Order
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.rules.referee import resolve
from firephase.rules.resolution import rolled_by
from firephase.rules.setup.armies import Army

_ORDERS_A_UNIT = 200  # in one phase: far more than any bot that means to end it needs


class BotError(Exception):
    """A bot crashed, broke the rules, or would not end its phase."""


def play(
    scenario: Scenario,
    bots: Mapping[Side, Bot],
    seed: int | None = None,
    armies: Mapping[Side, Army] = {},
    follow: Callable[[Battle, list[Event]], None] | None = None,
) -> Battle:
    """Plays a whole battle or war, and returns it as it ends. A bot's fault raises `BotError`.

    `follow` is given the events of each order, and the battle before them.
    """
    battle, dice = Battle.start(scenario), rolled_by(Random(seed))
    phase, orders = None, 0
    while side := battle.to_act:
        before, phase = phase, (battle.turn, battle.side, battle.phase)
        orders = orders + 1 if phase == before else 1
        if orders > _ORDERS_A_UNIT * (len(battle.began) + 1):
            words = _("{who} does not end its {phase} phase")
            raise BotError(words.format(who=_who(bots[side], side, battle), phase=battle.phase))
        try:
            order = next_order(bots[side], battle, side, armies.get(side))
            if not isinstance(order, Order):
                raise TypeError(_("{order!r} is not an order").format(order=order))
            resolution = carried_on(resolve(battle, side, order, dice))
        except Exception as error:
            who, words = _who(bots[side], side, battle), _("{who} failed with {kind}: {cause}")
            raise BotError(words.format(who=who, kind=type(error).__name__, cause=error)) from error
        if follow:
            follow(battle, resolution.events)
        battle = resolution.battle
    return battle


def _who(bot: Bot, side: Side, battle: Battle) -> str:
    words = _("{bot} ({side}, turn {turn})")
    return words.format(bot=type(bot).__name__, side=side, turn=battle.turn)


def play_game(
    scenario: Scenario,
    levels: Mapping[Side, str],
    seed: int,
    game: int,
    armies: Mapping[Side, Army] = {},
    follow: Callable[[Battle, list[Event]], None] | None = None,
) -> Battle:
    """Plays one battle of a simulation. It depends on `seed` and `game` alone, in any process."""
    seeds = Random(f"{seed}/{game}")
    bots = {side: make_bot(levels[side], seeds.getrandbits(64)) for side in Side}
    return play(scenario, bots, seeds.getrandbits(64), armies, follow)


def run_game(
    scenario: Scenario,
    levels: Mapping[Side, str],
    seed: int,
    game: int,
    armies: Mapping[Side, Army] = {},
) -> Tally:
    """Plays one battle or war of a simulation, and returns its tally."""
    tallier = WarTallier() if isinstance(scenario, Campaign) else Tallier()
    return tallier.tally(play_game(scenario, levels, seed, game, armies, tallier.follow))
