"""Buying an army, and keeping it from the enemy until his own is fixed."""

import re
from random import Random

import pytest

from firephase import (
    ChooseArmy,
    EndPhase,
    FileError,
    Phase,
    SealArmy,
    Side,
    Why,
    legal_orders,
    load_ruleset,
    parse_ruleset,
    parse_scenario,
    why_not,
)
from firephase.rules.model.events import Ended, Ending
from firephase.rules.setup.armies import Allowance, ArmyFault, Flaw, army_hash, cost_of, on_sale
from firephase.rules.setup.recruiting import random_army
from firephase.words.armies import fault_words
from tests.support.armies import EMPIRE_ARMY, FIELD, STEEL_ARMY, after, field

STEEL, EMPIRE = Side.STEEL, Side.EMPIRE
RULES = load_ruleset()


def sealed_by_empire(army):
    battle = after(field(), EMPIRE, SealArmy(army_hash(EMPIRE, army, "salt")))
    return after(battle, STEEL, ChooseArmy(STEEL_ARMY))


def test_an_army_is_told_every_fault_at_once():
    allowance = Allowance.of(field().scenario, STEEL)
    army = {"khsal": 1, "dakhsa": 1, "ensar-shail": 2, "goblin": -1}
    cost = RULES.types["dakhsa"].cost + 2 * RULES.types["ensar-shail"].cost
    assert allowance.faults(army) == [
        ArmyFault(Flaw.UNKNOWN_TYPE, "khsal"),
        ArmyFault(Flaw.WRONG_SIDE, "dakhsa"),
        ArmyFault(Flaw.OVER_LIMIT, "ensar-shail", 2, 1),
        ArmyFault(Flaw.BAD_COUNT, "goblin", -1),
        ArmyFault(Flaw.OVER_BUDGET, "", cost, 120),
    ]
    assert "Did you mean khshal?" in fault_words(allowance.faults(army)[0], allowance)
    assert allowance.faults({}) == [ArmyFault(Flaw.EMPTY)]


def test_an_army_must_fit_in_its_zone():
    scenario = field(FIELD.replace('"A1:C6"', '"A1:C1", "B3"')).scenario
    faults = Allowance.of(scenario, STEEL)._replace(points=999).faults({"goblin": 4})
    assert [(f.flaw, f.most) for f in faults] == [
        (Flaw.TOO_MANY_UNITS, 3),
        (Flaw.TOO_MANY_VEHICLES, 2),
    ]


def test_only_commanders_and_the_main_tank_have_a_limit():
    limited = {kind.id for kind in RULES.types.values() if kind.limit}
    assert limited == {"empire-commander", "steel-commander", "ensar-shail"}
    assert all(kind.cost and kind.side for kind in RULES.types.values())


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("points", [30, 120, 400])
def test_a_random_army_is_sound_and_spends_its_points(side, points):
    allowance, random = Allowance(RULES, side, points), Random(1)
    armies = [random_army(allowance, random) for _ in range(20)]
    dearest_soldier = max(kind.cost for kind in on_sale(RULES, side) if not kind.is_vehicle)
    for army in armies:
        assert not allowance.faults(army)
        assert cost_of(RULES, army) > points - dearest_soldier
    assert len({tuple(sorted(army.items())) for army in armies}) > (1 if points < 100 else 10)


def test_a_random_army_can_be_built_round_a_given_unit():
    assert random_army(Allowance(RULES, EMPIRE, 100), Random(1), {"amolo": 1})["amolo"] == 1


def test_both_sides_choose_at_once_and_the_first_reveals_last():
    battle = field()
    assert (battle.turn, battle.phase, battle.choosing) == (0, Phase.ARMY, (STEEL, EMPIRE))
    battle = after(battle, EMPIRE, SealArmy(army_hash(EMPIRE, EMPIRE_ARMY, "salt")))
    reveal = ChooseArmy(EMPIRE_ARMY, "salt")
    assert why_not(battle, EMPIRE, reveal).why is Why.NOT_YOUR_TURN
    assert why_not(battle, STEEL, SealArmy("0" * 64)).why is Why.NOTHING_TO_HIDE
    battle = after(battle, STEEL, ChooseArmy(STEEL_ARMY))
    assert battle.to_act is battle.revealing is EMPIRE
    assert why_not(battle, STEEL, ChooseArmy({"khshal": 1})).why is Why.NOT_YOUR_TURN
    battle = after(battle, EMPIRE, reveal)
    assert (battle.phase, battle.to_act, battle.result) == (Phase.DEPLOY, STEEL, None)
    assert battle.armies == {STEEL: STEEL_ARMY, EMPIRE: EMPIRE_ARMY}


@pytest.mark.parametrize("order", [ChooseArmy({"dakhsa": 1}, "salt"), ChooseArmy(EMPIRE_ARMY)])
def test_a_sealed_army_cannot_be_changed(order):
    assert why_not(sealed_by_empire(EMPIRE_ARMY), EMPIRE, order).why is Why.NOT_AS_SEALED


def test_an_illegal_army_is_refused_if_open_and_forfeits_if_sealed():
    assert why_not(field(), EMPIRE, ChooseArmy({"dakhsa": 9})).why is Why.ILLEGAL_ARMY
    battle = after(sealed_by_empire({"dakhsa": 9}), EMPIRE, ChooseArmy({"dakhsa": 9}, "salt"))
    assert battle.result == Ended(STEEL, Ending.ILLEGAL_ARMY)


def test_no_order_of_a_turn_is_given_before_turn_1():
    assert why_not(field(), STEEL, EndPhase()).why is Why.WRONG_PHASE
    for side in Side:
        (order,) = legal_orders(field(), side)
        assert why_not(field(), side, order) is None


def test_a_ruleset_with_no_costs_says_that_it_cannot_build_armies():
    rules = parse_ruleset(re.sub(r"(?m)^(cost|limit) = .*\n", "", RULES.source))
    with pytest.raises(FileError, match="cannot build armies"):
        parse_scenario(FIELD, rules)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("points = 120", "points = 1", "no unit"), ('"A1:C6"', '"B3"', "no free cell")],
)
def test_a_scenario_in_which_a_side_can_field_nobody_is_refused(old, new, cause):
    with pytest.raises(FileError, match=cause):
        parse_scenario(FIELD.replace(old, new))
