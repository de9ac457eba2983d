"""The Referee page, and choosing house rules, from the main menu."""

import pytest

from firephase import load_ruleset
from firephase.rules.model.scenario import USUAL_HOUSE_RULES, HouseRule
from firephase_client.hosting.embedded import Embedded
from firephase_client.paper.lengths import kept_scale
from firephase_client.ui.flows.menu import main_menu
from tests.support.screen import running


@pytest.fixture
async def menu():
    async with Embedded(load_ruleset()) as hosting, running(main_menu, hosting) as game:
        yield game


async def test_a_shot_is_refereed_roll_by_roll(menu):
    await menu.click("Referee")
    await menu.click("7.5, 30cm")
    await menu.type("20cm")
    assert "hits on 4+" in menu.text
    for typed in ("5", "13"):
        await menu.type(typed)
    assert "'13' is not two dice" in menu.text
    await menu.type("2")
    assert "Nobody is harmed." in menu.text
    await menu.keys("backspace")
    for typed in ("2 3", "8"):
        await menu.type(typed)
    assert "Submachine gunner: healthy > wounded" in menu.text
    await menu.keys("enter")
    assert "Next: accuracy" in menu.text


async def test_the_rows_follow_the_types_and_another_shot_drops_the_dice(menu):
    await menu.click("Referee")
    await menu.click("7.5, 30cm")
    await menu.type("2")
    await menu.type("5")
    assert "possible wound" in menu.text
    await menu.keys("down down down down enter")
    await menu.type("khshal")
    text = await menu.still()
    assert ("Anti-tank grenade" in text, "Off-sector" in text, "intact" in text) == (True,) * 3
    assert ("In cover" in text, "damage roll 5" in text) == (False, False)


async def test_the_scale_is_kept_and_the_sheet_has_it(menu):
    await menu.click("Referee")
    await menu.keys("up up up")
    await menu.type("2in")
    await menu.keys("f1 tab")
    await menu.sees("Lengths are for a scale of 2 in")
    assert str(kept_scale()) == "2 in"


@pytest.mark.parametrize("key", ["f1", "f2"])
async def test_a_look_at_another_page_keeps_the_place_and_what_is_half_typed(menu, key):
    await menu.click("Referee")
    await menu.click("7.5, 30cm")
    await menu.type("20cm")
    await menu.keys(f"5 {key} escape enter")
    assert "▸ Dice" in menu.text
    assert "possible wound" in menu.text


async def test_other_rules_are_picked(menu):
    await menu.click("Referee")
    await menu.keys("f2 down enter")
    await menu.sees("▸ Attacker")
    assert menu.screen._fields.rules != load_ruleset()


@pytest.mark.parametrize(
    ("keys", "rules"), [("h", USUAL_HOUSE_RULES), ("h h", ()), ("up left down", tuple(HouseRule))]
)
async def test_one_key_changes_the_house_rules_before_a_battle(menu, keys, rules):
    await menu.click("Hot-seat")
    await menu.keys("enter")
    await menu.sees("none: by the book")
    await menu.keys(keys)
    await menu.click("Start")
    await menu.sees("Turn 1")
    assert menu.controller.battle.scenario.house_rules == rules
