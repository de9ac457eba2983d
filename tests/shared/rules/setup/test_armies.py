"""Buying an army, and keeping it from the enemy until his own is fixed."""

import re
from collections import Counter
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
from firephase.files.named_armies import named_armies
from firephase.generator.sizes import SIZES
from firephase.rules.model.events import Ended, Ending
from firephase.rules.setup.armies import Allowance, ArmyFault, ArmyFlaw, army_hash, cost_of, on_sale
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
    cost = allowance.rules.types["dakhsa"].cost + 2 * allowance.rules.types["ensar-shail"].cost
    assert allowance.faults(army) == [
        ArmyFault(ArmyFlaw.UNKNOWN_TYPE, "khsal"),
        ArmyFault(ArmyFlaw.WRONG_SIDE, "dakhsa"),
        ArmyFault(ArmyFlaw.OVER_LIMIT, "ensar-shail", 2, 1),
        ArmyFault(ArmyFlaw.BAD_COUNT, "goblin", -1),
        ArmyFault(ArmyFlaw.OVER_BUDGET, "", cost, 120),
    ]
    assert "Did you mean khshal?" in fault_words(allowance.faults(army)[0], allowance)
    assert allowance.faults({}) == [ArmyFault(ArmyFlaw.EMPTY)]


def test_an_army_must_fit_in_its_zone():
    scenario = field(FIELD.replace('"A1:C6"', '"A1:C1", "B3"')).scenario
    faults = Allowance.of(scenario, STEEL)._replace(points=999).faults({"goblin": 4})
    assert [(f.flaw, f.most) for f in faults] == [
        (ArmyFlaw.TOO_MANY_UNITS, 3),
        (ArmyFlaw.TOO_MANY_VEHICLES, 2),
    ]


def test_only_the_line_infantry_has_no_limit():
    line = {kind.id for kind in RULES.types.values() if kind.is_line}
    assert line == {"empire-rifleman", "steel-smg-gunner"}
    for kind in RULES.types.values():
        most = Allowance(RULES, Side(kind.side), 400).limit({}, kind)
        assert (most is None) is kind.is_line


@pytest.mark.parametrize("kind", RULES.types.values(), ids=RULES.types)
def test_one_of_a_type_is_allowed_if_it_can_be_paid_for_and_its_job_is_a_line(kind):
    assert not Allowance(RULES, Side(kind.side), kind.cost).faults({kind.id: 1})
    assert kind.job.keys() == {"en", "ru"}
    assert max(map(len, kind.job.values())) <= 76


@pytest.mark.parametrize(("riflemen", "most"), [(0, 1), (2, 1), (3, 2), (6, 3)])
def test_specialists_are_limited_by_the_line_infantry(riflemen, most):
    allowance = Allowance(RULES, EMPIRE, 400)
    army = +Counter({"empire-sniper": 4, "empire-medic": 1, "empire-rifleman": riflemen})
    (fault,) = allowance.faults(army)
    assert fault == ArmyFault(ArmyFlaw.OVER_LIMIT, "empire-sniper", 4, most)
    assert "one more for every 3 line soldiers" in fault_words(fault, allowance)


@pytest.mark.parametrize(("points", "most"), [(100, 1), (259, 1), (260, 2), (400, 3)])
def test_vehicles_are_limited_by_the_budget(points, most):
    assert Allowance(RULES, STEEL, points).limit({}, RULES.types["khshal"]) == most


def test_an_extending_ruleset_takes_our_prices_and_limits_and_can_lift_one():
    rules = parse_ruleset('format = 2\nextends = "built-in"\n[vehicles.goblin]\nper_points = 0')
    assert rules.types["steel-medic"] == RULES.types["steel-medic"]
    faults = Allowance(rules, STEEL, 160).faults({"goblin": 5, "steel-medic": 2})
    assert [fault.type for fault in faults] == ["steel-medic"]


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
def test_each_side_has_four_named_armies_that_differ_and_spend_the_budget(side, size):
    allowance = Allowance(RULES, side, size.points)
    armies = [army.units for army in named_armies(allowance)]
    assert len({frozenset(army) for army in armies}) == 4
    for army in armies:
        assert not allowance.faults(army)
        assert cost_of(RULES, army) >= size.points - 10


def test_a_named_army_is_left_out_if_the_ruleset_does_not_sell_its_types():
    rules = parse_ruleset('extends = "built-in"\n[vehicles.goblin]\nside = "empire"')
    assert len(named_armies(Allowance(rules, STEEL, 160))) == 3
    assert not named_armies(Allowance(RULES, STEEL, 1))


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


def test_every_flaw_has_words_of_its_own():
    allowance = Allowance(load_ruleset(), Side.STEEL, points=100)
    told = {fault_words(ArmyFault(flaw, "khshal", 2, 1), allowance) for flaw in ArmyFlaw}
    assert len(told) == len(ArmyFlaw)
