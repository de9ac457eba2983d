"""docs/api.md is true, and leaves no public name out."""

import doctest
import re
from pathlib import Path

import pytest

import firephase
from firephase.bots import LEVELS
from tests.support.drawn import Drawn, at
from tests.support.wars import after, war_start

PAGE = Path(__file__).parents[2] / "docs" / "api.md"


def test_its_examples_run():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 10) == (0, True)


def test_it_names_everything_public():
    assert set(firephase.__all__) <= set(re.findall(r"\w+", PAGE.read_text("utf-8")))


def test_every_public_name_is_there_though_some_are_loaded_late():
    assert set(firephase.__all__) <= set(dir(firephase))
    assert all(getattr(firephase, name) for name in firephase.__all__)
    assert not hasattr(firephase, "nonsense")


def test_a_bare_string_means_what_its_member_does():
    battle = firephase.Battle.start(firephase.load_mission("duel"))
    side, name = battle.side, battle.side.value
    assert list(battle.force(name)) == list(battle.force(side)) != []
    assert firephase.EndPhase() in firephase.legal_orders(battle, name)
    assert firephase.resolve(battle, name, firephase.Resign()).battle.result.winner is side.enemy
    assert firephase.fire_phase(battle, name).side is side


def test_a_face_given_as_a_string_is_no_off_sector_shot():
    battle = Drawn("a . . . . . . T").battle
    (plan,) = firephase.legal_attacks(battle, battle.units["a"])
    named = firephase.Attack("a", plan.weapon.id, ("T",), plan.order.face.value)
    assert firephase.plan_attack(battle, named).shots == plan.shots


def test_a_facing_given_as_a_string_is_the_units_facing():
    field = 'map = "....."\ndeployment = { points = 999, steel = ["A1"], empire = ["E1"] }'
    battle = firephase.Battle.start(firephase.parse_scenario(field))
    for side, order in (
        ("steel", firephase.ChooseArmy({"steel-sniper": 1})),
        ("empire", firephase.ChooseArmy({"khara": 1})),
        ("steel", firephase.Deploy((firephase.Placement("steel-1", at("A1")),))),
        ("empire", firephase.Deploy((firephase.Placement("empire-1", at("E1"), "W"),))),
    ):
        battle = firephase.resolve(battle, side, order).battle
    assert battle.units["empire-1"].facing is firephase.Facing.W
    assert list(firephase.legal_attacks(battle, battle.units["empire-1"]))
    turned = firephase.Move("empire-1", at("E1"), "NW")
    battle = firephase.resolve(battle.but(side=firephase.Side.EMPIRE), "empire", turned).battle
    assert battle.units["empire-1"].facing is firephase.Facing.NW


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_takes_its_side_as_a_string_in_every_phase(level):
    battle = war_start()
    for ask in ("pick_sector", "pick_fighters", "place_army", None, None, "choose"):
        sides = (battle.to_act, battle.to_act.value) if ask else ()
        answers = [getattr(firephase.make_bot(level, 1), ask)(battle, side) for side in sides]
        assert answers[:1] == answers[1:]
        battle = after(battle, firephase.default_order(battle))
