"""The army that the master picks and places."""

from random import Random

import pytest
from msgspec import structs

from firephase import Battle, Side, load_mission, make_bot, resolve
from firephase.analysis.estimates.squads import SQUAD
from firephase.bots.base import next_order
from firephase.bots.master.army import army_value, best_army, closeness, type_values
from firephase.rules.model.grid import Map
from firephase.rules.setup.armies import Allowance, cost_of
from firephase.rules.setup.recruiting import random_army

RULES = load_mission("generated-small:1").ruleset
MAP = load_mission("generated-small:1").map


@pytest.mark.parametrize("points", [12, 160])
def test_it_picks_and_places_a_sound_army(points):
    scenario = load_mission("generated-small:1")
    terms = structs.replace(scenario.deployment, points=points)
    battle, bot = Battle.start(structs.replace(scenario, deployment=terms)), make_bot("master", 1)
    while battle.preparing:
        battle = resolve(battle, battle.to_act, next_order(bot, battle, battle.to_act)).battle
    for side in Side:
        assert not Allowance.of(battle.scenario, side).faults(battle.armies[side])


@pytest.mark.parametrize("side", Side)
def test_its_armies_vary_and_are_worth_more_than_random_ones(side):
    allowance, values = Allowance(RULES, side, 160), type_values(RULES)
    picked = [best_army(allowance, MAP, Random(seed)) for seed in range(8)]
    drawn = [random_army(allowance, Random(seed)) for seed in range(8)]
    assert len({frozenset(army.items()) for army in picked}) >= 5
    own, usual = (sum(army_value(values, a, closeness(MAP)) for a in x) for x in (picked, drawn))
    assert own > usual


def test_the_map_changes_what_it_takes():
    allowance, values = Allowance(RULES, Side.STEEL, 160), type_values(RULES)

    def fit_for_cover(row):
        armies = (best_army(allowance, Map((row,)), Random(seed)) for seed in range(6))
        return sum(values[name].in_cover * n for army in armies for name, n in army.items())

    assert fit_for_cover("..%#") > fit_for_cover("....")


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("points", [20, 50, 160, 260, 400])
def test_any_budget_up_to_the_largest_is_spent_on_an_army_that_it_can_search(side, points):
    allowance = Allowance(RULES, side, points)
    army = best_army(allowance, MAP, Random(points))
    assert not allowance.faults(army)
    assert cost_of(RULES, army) > points - 15
    assert sum(army.values()) <= SQUAD


@pytest.mark.parametrize("side", Side)
def test_it_buys_no_more_vehicles_than_there_is_room_for(side):
    allowance = Allowance(RULES, side, 1000, vehicles=1)
    army = best_army(allowance, MAP, Random(1))
    assert not allowance.faults(army)
    assert sum(army.values()) > SQUAD


@pytest.mark.parametrize(("cost", "taken"), [(8, True), (60, False)])
def test_it_buys_a_home_made_type_that_is_worth_its_price(cost, taken):
    pikeman = structs.replace(RULES.types["steel-smg-gunner"], id="pikeman", cost=cost)
    rules = structs.replace(RULES, types=RULES.types | {"pikeman": pikeman})
    assert ("pikeman" in best_army(Allowance(rules, Side.STEEL, 160), MAP, Random(1))) is taken


def test_it_buys_home_made_types_when_ours_are_not_on_sale():
    pikeman = structs.replace(RULES.types["steel-smg-gunner"], id="pikeman", cost=20)
    rules = structs.replace(RULES, types={"pikeman": pikeman})
    assert best_army(Allowance(rules, Side.STEEL, 160), MAP, Random(1)) == {"pikeman": 8}
