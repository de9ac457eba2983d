"""Picking a generated map or war."""

import re

from firephase import load_mission
from firephase_client.ui.flows.missions import Wanted, pick_scenario
from tests.support.screen import running

DOWN_TO_SMALL = "down " * 7


def shown(game):
    found = re.search(r"(?:small|war):(\d+)", game.text)
    return found and found[1]


async def test_one_key_draws_another_and_the_one_shown_is_played():
    picked = []

    async def flow(app):
        picked.append(await pick_scenario(app))

    async with running(flow, size=(120, 40)) as game:
        assert "another map" not in game.text
        await game.keys(DOWN_TO_SMALL)
        await game.until(lambda: shown(game))
        first = shown(game)
        await game.click("another map")
        await game.until(lambda: shown(game) != first)
        second = shown(game)
        await game.keys("up down r escape")
        await game.until(lambda: shown(game) == second)
        await game.keys("enter")
        await game.until(lambda: picked)
    assert picked == [load_mission(f"generated-small:{second}")]


async def test_a_new_war_is_listed_with_the_campaigns_and_the_one_shown_is_played():
    picked = []

    async def flow(app):
        picked.append(await pick_scenario(app, Wanted.CAMPAIGN))

    async with running(flow) as game:
        assert "New map" not in game.text
        await game.keys("down down")
        await game.until(lambda: shown(game))
        first = shown(game)
        await game.click("another war")
        await game.until(lambda: shown(game) != first)
        second = shown(game)
        await game.keys("enter")
        await game.until(lambda: picked)
    assert picked == [load_mission(f"generated-war:{second}")]
