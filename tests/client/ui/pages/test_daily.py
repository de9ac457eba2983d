"""The daily battle, from its page."""

from datetime import date
from functools import partial
from time import time

import pytest

from firephase import load_ruleset
from firephase_client.hosting.embedded import Embedded
from firephase_client.my_battles.daily import first_tries
from firephase_client.seats.seat import saved_seats
from firephase_client.ui.flows import daily as flow
from firephase_client.user.home import home
from tests.support.screen import running


async def test_the_first_try_is_resumed_and_then_gives_a_line_to_copy(monkeypatch):
    monkeypatch.setattr(flow, "today", lambda: date(2027, 1, 31))
    async with (
        Embedded(load_ruleset()) as hosting,
        running(flow.daily, hosting=hosting) as game,
    ):
        await game.sees("Only your first try counts")
        await game.keys("enter")
        await game.sees("moves (you)")
        await game.keys("q enter")
        await game.sees("31?")
        await game.click("go on")
        await game.sees("moves (you)")
        await game.keys("escape")
        await game.click("resign")
        await game.keys("y")
        await game.sees("resigned")
        await game.keys("q")
        await game.sees("31-")
        await game.keys("c")
        assert game.app.clipboard.startswith("Firephase daily:2027-01-31, defeat, turn 1 of ")


async def test_a_guest_keeps_his_streak_but_only_the_first_try_of_the_last_day(monkeypatch):
    async def visits(app):
        await flow.guests_daily(app)
        async with Embedded() as hosting:
            stored.append(len(hosting.solo_battles()))
        monkeypatch.setattr(flow, "today", lambda: date(2027, 2, 1))
        monkeypatch.setattr(flow, "time", lambda: time() + flow.DAY + 1)
        await flow.guests_daily(app)

    stored = []
    monkeypatch.setattr(flow, "LEVEL", "regular")
    monkeypatch.setattr(flow, "today", lambda: date(2027, 1, 31))
    async with running(visits, guest=True) as game:
        for page in ("Only your first try counts", "31-"):
            await game.sees(page)
            await game.keys("enter")
            await game.sees("moves (you)")
            await game.keys("space y")
            await game.sees("fires (you)")
            await game.keys("space y")
            await game.sees("Turn 2")
            await game.sees("moves (you)")
            await game.keys("escape")
            await game.click("resign")
            await game.keys("y")
            await game.sees("resigned")
            await game.keys("q")
        await game.sees("31-")
        await game.keys("escape")
        await game.sees("Days in a row so far: 1")
        assert (stored, game.app.hosting.solo_battles()) == ([1], [])


async def test_a_page_that_was_left_open_past_midnight_begins_the_new_days_battle(monkeypatch):
    monkeypatch.setattr(flow, "today", lambda: date(2027, 1, 31))
    async with (
        Embedded(load_ruleset()) as hosting,
        running(flow.daily, hosting=hosting) as game,
    ):
        monkeypatch.setattr(flow, "today", lambda: date(2027, 2, 1))
        await game.keys("enter")
        await game.sees("moves (you)")
        assert "2027-02-01" in game.controller.battle.scenario.name["en"]
        assert list(first_tries([])) == [date(2027, 2, 1)]


@pytest.mark.parametrize("blocked", [".daily.json.lock", "seats/lock"])
async def test_a_try_that_cannot_be_written_leaves_no_battle(blocked):
    (home() / blocked).mkdir(parents=True)
    async with Embedded(load_ruleset()) as hosting:
        async with running(partial(flow.daily, at_once=True), hosting) as game:
            await game.until(lambda: game.over)
            assert "cannot be written" in game.app.exit_message
        assert (hosting.solo_battles(), saved_seats(), first_tries([])) == ([], [], {})
