"""Whatever takes long shows a sign of work."""

import threading

import pytest
from textual import events

from firephase import load_ruleset
from firephase.bots import make_bot
from firephase_client.hosting.embedded import Embedded
from firephase_client.ui.flows import files
from firephase_client.ui.flows.menu import main_menu
from firephase_client.ui.pages.result import LuckCount
from tests.support.screen import playing, position, running

DUEL = position("R steel-smg-gunner B5", "r empire-rifleman K5")


@pytest.fixture
def hold(monkeypatch):
    """Makes a function wait in its thread until the event that this returns is set."""
    go = threading.Event()

    def held(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: go.wait(60) and real(*given))
        return go

    yield held
    go.set()


async def test_a_spinner_turns_while_the_bot_thinks(hold):
    go = hold(type(make_bot("regular", 0)), "choose")
    async with playing(DUEL, bot="regular", dice=[1] * 9) as game:
        assert "thinking" not in game.lines[0]
        await game.keys("space y space enter")
        await game.sees("thinking /")
        await game.sees("thinking -")
        go.set()
        await game.sees("Turn 2/20  STEEL moves (you)")
        assert "thinking" not in game.lines[0]


@pytest.mark.parametrize("patient", [True, False])
async def test_a_long_log_is_read_under_a_dialog(hold, patient):
    async with playing(DUEL) as game:
        go = hold(game.controller.journal, "earlier_lines")
        game.app.post_message(events.Key("l", "l"))
        await game.sees("Reading the log…")
        go.set() if patient else await game.keys("escape")
        await game.sees("With dice" if patient else "Arrows pick")
        go.set()  # The loop waits for its threads as it closes.


async def test_the_result_is_shown_while_its_luck_is_counted(hold):
    go = hold(LuckCount, "count_on")
    async with playing(DUEL) as game:
        await game.keys("escape")
        await game.click("resign")
        await game.keys("enter")
        await game.sees("Counting the luck: 0%")
        assert "Steel resigned" in game.text
        go.set()
        await game.sees("The dice were even.")


async def test_a_large_shelf_is_read_under_a_dialog(hold):
    go = hold(files, "read_shelf")
    async with Embedded(load_ruleset()) as hosting, running(main_menu, hosting) as game:
        await game.click("Hot-seat")
        await game.sees("Reading your missions…")
        go.set()
        await game.sees("Pick a mission")
