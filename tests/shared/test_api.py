"""docs/api.md is true, and leaves no public name out."""

import doctest
import re
from pathlib import Path

import firephase
from tests.support.drawn import Drawn

PAGE = Path(__file__).parents[2] / "docs" / "api.md"


def test_its_examples_run():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 10) == (0, True)


def test_it_names_everything_public():
    assert set(firephase.__all__) <= set(re.findall(r"\w+", PAGE.read_text("utf-8")))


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
