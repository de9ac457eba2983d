"""`format-3/own` is a user's folder, as commit 5ae2491 wrote it: his progress, and work in hand."""

import re
import shutil
from datetime import date
from functools import partial

import pytest

from firephase import Battle, Cell, best_turn, load_ruleset
from firephase.puzzles.ideas import Theme
from firephase_client.connection.joining import read_log
from firephase_client.hosting.embedded import Embedded
from firephase_client.my_battles.battle import WinOrLoss, local_battles
from firephase_client.my_battles.daily import first_tries, streak
from firephase_client.play.notes import hints_taken
from firephase_client.puzzles.progress import Progress
from firephase_client.ui.flows.my_battles import go_on
from firephase_client.ui.flows.puzzles import puzzles
from firephase_client.user.home import home
from firephase_client.user.settings import Settings
from tests.support.drawn import RULES as THIRD
from tests.support.formats import FORMATS
from tests.support.screen import running


@pytest.fixture(autouse=True)
def own(clean_user):
    shutil.copytree(FORMATS / "format-3" / "own", home())


@pytest.fixture
async def hosting(own):
    async with Embedded(load_ruleset()) as opened:
        yield opened


def resumed(hosting, name):
    (battle,) = (one for one in local_battles(hosting.solo_battles()) if one.name == name)
    return running(partial(go_on, battle=battle), hosting)


def test_its_settings():
    settings = Settings.load()
    assert (settings.name, settings.animations, settings.ignored) == ("Ann", False, [])
    assert (settings.lessons_done, settings.keys) == (
        ["first-steps", "groups"],
        {"undo": ["ctrl+u"]},
    )


def test_its_puzzles():
    progress = Progress()
    (own,) = progress.by_theme()[None]
    assert progress.is_solved(own)
    assert own.scenario().ruleset.weapons == THIRD.weapons
    assert best_turn(Battle.start(own.scenario()), own.target).chance == own.chance
    assert [one.id for one in progress.puzzles if progress.is_solved(one)] == ["own-1"]
    assert (progress.solved_earlier, progress.level) == ({Theme.GAP: 1, Theme.MELEE: 1}, 6)


async def test_the_list_of_themes_counts_the_puzzles_that_have_gone(hosting):
    async with running(puzzles, hosting) as game:
        await game.sees("Find the gap")
        assert re.search(r"Find the gap +1/1\b", game.text)
        assert re.search(r"Next puzzle +3/", game.text)


async def test_its_daily_streak(hosting):
    tries = first_tries(local_battles(hosting.solo_battles()))
    assert [tried.outcome for tried in tries.values()] == [*[WinOrLoss.LOST] * 3, None]
    assert tries[date(2026, 12, 31)].unfinished.name == "daily-31"
    assert streak(tries, date(2026, 12, 31)) == 2  # The first day was resigned before any move.


async def test_each_of_its_battles_is_read(hosting):
    names = [listing.battle for listing in hosting.solo_battles()]
    logs = {name: await read_log(hosting.solo(), name) for name in names}
    assert len(logs) == 7
    assert {name for name, log in logs.items() if hints_taken(log)} == {"march"}


async def test_its_march_goes_on(hosting):
    async with resumed(hosting, "march") as game:
        await game.sees("Turn 2")
        cursor = game.controller.cursor
        assert (len(cursor.group), cursor.cell) == (3, Cell.named("Z3"))


async def test_the_battle_that_was_played_on_from_a_sealed_army_can_be_played(hosting):
    async with resumed(hosting, "played-on") as game:
        await game.keys("enter enter space space")
        await game.sees("Turn 1/")


async def test_its_muster_is_as_it_was_left(hosting):
    async with resumed(hosting, "muster") as game:
        await game.sees("1: now")
        await game.keys("enter enter")
        await game.sees("Tom     Commander")
