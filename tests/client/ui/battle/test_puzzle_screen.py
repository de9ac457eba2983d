"""A puzzle on the battle screen, from the list of themes."""

import json
from contextlib import asynccontextmanager
from functools import partial

import pytest

from firephase import EndPhase, best_turn, load_ruleset
from firephase.puzzles import load_puzzles
from firephase.puzzles.mining import as_puzzle
from firephase_client.hosting.embedded import Embedded
from firephase_client.puzzles.progress import Progress, record
from firephase_client.ui.flows.lobby import lobby
from firephase_client.ui.flows.puzzles import puzzles, solve_puzzles
from firephase_client.user.home import home
from tests.support.drawn import Drawn
from tests.support.screen import running


async def test_he_fails_sees_the_answer_takes_hints_and_solves_it():
    async with Embedded(load_ruleset()) as hosting, running(puzzles, hosting) as game:
        await game.keys("enter")
        await game.sees("out of action")
        puzzle = game.controller.puzzle
        await game.keys("space space y")
        await game.sees("Yours 0%, the best")
        await game.keys("v")
        await game.sees("The answer")
        await game.keys("a n n n")
        await game.sees("goes to")
        best = game.controller.best
        await game.keys("g")
        await game.type(str(best.moves[0].to))
        await game.keys("enter")
        assert game.controller.cursor.cell == best.moves[0].to
        for order in (*best.moves, EndPhase(), best.shot):
            await game.until(lambda: game.controller.ready)
            game.controller.give(game.controller.start.side, order)
        await game.sees("Solved.")
        await game.keys("c")
        await game.until(lambda: game.controller.puzzle != puzzle)
        await game.keys("q")
        await game.sees(f" 1/{len(Progress().puzzles)}")


@asynccontextmanager
async def solving(drawing):
    battle = Drawn(drawing).battle
    puzzle = as_puzzle("1", battle.scenario, "m", best_turn(battle, "m"), None)
    flow = partial(solve_puzzles, puzzle=puzzle)
    async with Embedded(load_ruleset()) as hosting, running(flow, hosting) as game:
        await game.sees("out of action")
        yield game


@pytest.mark.parametrize("keys", ["right right right right", "t", "* right", "w x", "right enter"])
async def test_nothing_shows_odds_or_finds_a_cell_while_he_moves(keys):
    async with solving("M . . . . . . m") as game:
        assert "target" not in game.text.partition("──")[0]
        await game.keys(keys)
        assert game.text.count("%") == 1  # the best chance
        assert not game.controller.cursor.group
        assert keys != "t" or game.controller.cursor.pointed.id == "M"


async def test_a_miss_is_shown_beside_the_best_plan_with_the_difference():
    async with solving("M . . . . . . m") as game:
        await game.keys("right enter space t enter")
        await game.sees("Best first shot")
        text = " ".join(game.text.split())
        assert "M A1 B1 E1" in text
        assert "Best, on E1: Universal machine gun, always hits: close range." in text
        assert "Yours, on B1: Universal machine gun, hits on 4+" in text


async def test_starting_again_after_a_look_at_the_odds_is_no_first_try():
    async with solving("M . . . . . . m") as game:
        await game.keys("space t a")
        await game.sees("Space goes on to firing")
        await game.keys("right right right right enter space t enter")
        await game.sees("Solved.")
        assert Progress().level == 0


async def test_a_guest_reaches_them_and_the_daily_battle_from_the_lobby():
    async with (
        Embedded(load_ruleset()) as host,
        running(partial(lobby, server=host.solo(kept=False)), guest=True) as game,
    ):
        await game.sees("p puzzles")
        await game.keys("p enter")
        await game.sees("out of action")
        await game.keys("q escape")
        await game.sees("s settings")
        await game.keys("d")
        await game.sees("Only your first try counts")


async def test_hints_that_were_taken_before_quitting_still_count():
    flow = partial(solve_puzzles, puzzle=(puzzle := load_puzzles()[0]))
    async with Embedded(load_ruleset()) as hosting, running(flow, hosting) as game:
        await game.keys("n n ctrl+q")
    record(puzzle, solved=True, aided=False)
    assert json.loads((home() / "puzzles.json").read_text())["unaided"] == {puzzle.key: False}
