"""Whatever the position, a bot gives legal orders and ends the battle."""

from random import Random

import pytest
from msgspec import structs

from firephase import (
    BailOut,
    Battle,
    Cell,
    EndPhase,
    Side,
    Undo,
    legal_orders,
    load_mission,
    make_bot,
    resolve,
    rolled_by,
)
from firephase.analysis.estimates.squads import SQUAD
from firephase.bots import LEVELS
from firephase.bots.master.bot import MasterBot
from firephase.bots.regular.planner import Planner
from firephase.bots.simulation import play
from firephase.bots.weights import MASTER
from scripts import plans
from tests.support.drawn import Drawn
from tests.support.seeded import varied_battle


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(MasterBot, "weights", structs.replace(MASTER, turns=3))


def seeds(level, count):
    return range(count // 3 if level == "master" else count)


def bots(level, seed=0):
    return {side: make_bot(level, seed) for side in Side}


@pytest.mark.parametrize("level", LEVELS)
def test_any_position_and_ruleset(level):
    for seed in seeds(level, 15):
        assert play(varied_battle(seed).scenario, bots(level, seed), seed).result


@pytest.mark.parametrize("level", LEVELS)
def test_a_new_bot_for_each_order(level):
    battle, dice = varied_battle(4), rolled_by(Random(1))
    for order in range(300):
        if side := battle.to_act:
            battle = resolve(battle, side, make_bot(level, order).choose(battle, side), dice).battle
    assert battle.result


@pytest.mark.parametrize("level", LEVELS)
def test_orders_are_lost_and_the_battle_changes_behind_its_back(level):
    for seed in seeds(level, 8):
        battle, random, players = varied_battle(seed), Random(seed), bots(level)
        while side := battle.to_act:
            order = players[side].choose(battle, side)
            if random.random() < 0.15:
                side = random.choice(list(Side))
                upsets = [o for o in legal_orders(battle, side) if isinstance(o, BailOut | Undo)]
                if not upsets:
                    continue
                order = random.choice(upsets)
            battle = resolve(battle, side, order, rolled_by(random)).battle


@pytest.mark.parametrize("level", LEVELS)
def test_with_nothing_left_to_do_the_battle_still_ends(level):
    drawn = Drawn("T!! R!! L? # j!! r!! d?", turns=3)
    assert play(drawn.battle.scenario, bots(level)).turn == 3


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_fixes_its_play_and_another_changes_it(level):
    def opening(seed):
        battle, bot = Battle.start(load_mission("monastery")), make_bot(level, seed)
        while (order := bot.choose(battle, battle.side)) != EndPhase():
            battle = resolve(battle, battle.side, order).battle
        return battle.units

    assert opening(1) == opening(1) != opening(2)


def test_regular_beats_random_with_either_side():
    for side in Side:
        players = {side: make_bot("regular", 1), side.enemy: make_bot("random", 1)}
        assert play(load_mission("skirmish"), players, 1).result.winner is side


@pytest.mark.parametrize("level", LEVELS[1:])
def test_in_a_huge_army_one_order_weighs_few_units(level, monkeypatch):
    drawn, weighed = Drawn(f"R {'. ' * 6 * SQUAD} ~ # r"), []
    men = (drawn["R"].but(id=f"R{n}", at=Cell(2 * n, 0)) for n in range(1, 3 * SQUAD))
    drawn.battle = drawn.battle.with_units(*men)
    best_route = Planner.best_route

    def counted(planner, battle, unit, **terms):
        weighed.append(unit.id)
        assert len(planner.squad.friends) <= 2 * SQUAD + 1
        return best_route(planner, battle, unit, **terms)

    monkeypatch.setattr(Planner, "best_route", counted)
    drawn.give(make_bot(level, 1).choose(drawn.battle, Side.STEEL))
    assert 0 < len(weighed) <= SQUAD + 1


@pytest.mark.parametrize("plan", ["Rush", "Camp", "Reckless", "GrabLate", "Overrun", "Sitter"])
def test_the_simple_plans_finish_a_battle(plan):
    players = bots("regular") | {Side.STEEL: getattr(plans, plan)(1)}
    assert play(load_mission("skirmish"), players, 1).result
