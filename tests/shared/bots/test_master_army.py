"""The army that the master picks and places."""

from random import Random

import pytest
from msgspec import structs

from firephase import Battle, Side, load_mission, make_bot, resolve
from firephase.analysis.estimates.squads import SQUAD
from firephase.bots.base import next_order
from firephase.bots.master.army import best_army
from firephase.bots.weights import ARMIES
from firephase.rules.setup.armies import Allowance, cost_of

RULES = load_mission("generated-small:1").ruleset


@pytest.mark.parametrize("points", [12, 160])
def test_it_picks_and_places_a_sound_army(points):
    scenario = load_mission("generated-small:1")
    terms = structs.replace(scenario.deployment, points=points)
    battle, bot = Battle.start(structs.replace(scenario, deployment=terms)), make_bot("master", 1)
    while battle.preparing:
        battle = resolve(battle, battle.to_act, next_order(bot, battle, battle.to_act)).battle
    for side in Side:
        assert not Allowance.of(battle.scenario, side).faults(battle.armies[side])


@pytest.mark.parametrize("points", ARMIES)
def test_it_takes_every_favourite_of_a_budget_whole(points):
    picked = [
        best_army(Allowance(RULES, side, points), Random(seed))
        for side in Side
        for seed in range(20)
    ]
    for favourite in ARMIES[points]:
        assert any(favourite.items() <= army.items() for army in picked)


@pytest.mark.parametrize("side", Side)
def test_any_budget_up_to_the_largest_is_spent_on_an_army_that_it_can_search(side):
    for points in range(20, max(ARMIES) + 1, 10):
        allowance = Allowance(RULES, side, points)
        army = best_army(allowance, Random(points))
        assert not allowance.faults(army)
        assert cost_of(RULES, army) > points - 10
        assert sum(army.values()) <= SQUAD


@pytest.mark.parametrize("side", Side)
def test_it_buys_no_more_vehicles_than_there_is_room_for(side):
    allowance = Allowance(RULES, side, 1000, vehicles=1)
    army = best_army(allowance, Random(1))
    assert not allowance.faults(army)
    assert sum(army.values()) > SQUAD


def test_it_buys_home_made_types_when_its_favourites_are_not_on_sale():
    pikeman = structs.replace(RULES.types["steel-smg-gunner"], id="pikeman", cost=20)
    rules = structs.replace(RULES, types={"pikeman": pikeman})
    assert best_army(Allowance(rules, Side.STEEL, 160), Random(1)) == {"pikeman": 8}
