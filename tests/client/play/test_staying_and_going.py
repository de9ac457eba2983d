"""Ticking units off, and the quick ways to a cell."""

import pytest

from firephase import Cell, EndPhase, Move, Phase, Side
from firephase.rules.model.refusals import Refusal
from firephase.rules.referee import why_not
from firephase_client.play.picking import next_enemy
from tests.support.playing import answered, controlling
from tests.support.screen import position

at = Cell.named
SQUAD = position(
    "R steel-smg-gunner B5",
    "S steel-smg-gunner B7",
    'T khshal A1 facing = "E"',
    "far empire-rifleman R1",
    "near empire-rifleman K5",
)


def waiting(game):
    return [unit.id for unit in game.cursor.to_act]


async def test_to_stay_ticks_a_unit_off_for_the_phase():
    async with controlling(SQUAD) as game:
        game.stay()
        assert (waiting(game), game.cursor.unit.id) == (["S", "T"], "S")
        game.stay()
        assert "1 unit has neither moved nor stayed: Khshal tank A1" in (
            game.propose(Side.STEEL, EndPhase()).text
        )
        game.stay()
        assert game.cursor.unit is None
        assert game.propose(Side.STEEL, EndPhase()) is None
        assert game.battle.phase is Phase.FIRE
        assert "R" in waiting(game)


async def test_undo_takes_moves_and_stays_back_in_their_order():
    async with controlling(SQUAD) as game:
        game.stay()
        game.give(Side.STEEL, Move("S", at("C7")))
        game.stay()
        for unit, left in (("T", ["T"]), ("S", ["S", "T"]), ("R", ["R", "S", "T"])):
            game.undo()
            assert (game.cursor.unit.id, waiting(game)) == (unit, left)


async def test_the_setting_ends_the_moves_unasked_but_not_the_turn():
    async with controlling(SQUAD) as game:
        game.settings.ask_unmoved = False
        assert game.propose(Side.STEEL, EndPhase()) is None
        await answered(game)
        assert game.propose(Side.STEEL, EndPhase()).heading == "End your turn?"


@pytest.mark.parametrize("unit", "RT")
async def test_any_far_cell_gives_a_legal_move_that_runs_nobody_over(unit):
    async with controlling(SQUAD) as game:
        battle, cursor = game.battle, game.cursor
        game.select(battle.units[unit])
        for goal in (Cell(x, y) for x in (12, 17) for y in range(3, 8)):
            cursor.point(goal)
            walk = cursor.intent
            assert not why_not(battle, Side.STEEL, walk.order)
            assert not walk.route.overruns
            assert battle.units[unit].allowance - walk.route.cost < 2000  # less than a step or two


async def test_a_far_cell_is_approached_round_a_wall_and_not_at_all_if_there_is_no_way():
    yard = "\n" + "\n".join(
        ["..#.........#.", "..#.........##", "..#...........", ".............."]
    )
    units = position("R steel-smg-gunner B1", "r empire-rifleman M4", map_=yard + "\n")
    async with controlling(units) as game:
        game.cursor.point(at("G1"))
        assert game.cursor.intent.route.cell == at("D4")
        game.cursor.point(at("N1"))
        assert isinstance(game.cursor.intent, Refusal)


async def test_the_cursor_goes_through_the_enemies_nearest_first():
    async with controlling(SQUAD) as game:
        for cell in ("K5", "R1", "K5"):
            game.look(next_enemy, game.cursor)
            assert (game.cursor.cell, game.cursor.unit.id) == (at(cell), "R")


@pytest.mark.parametrize("typed", ["g7", " G 7", "п7"])
async def test_a_typed_cell_is_gone_to(typed):
    async with controlling(SQUAD) as game:
        game.go_to(typed)
        assert (game.cursor.cell, game.notice) == (at("G7"), "")


@pytest.mark.parametrize("typed", ["Z99", "A0", "7", "[/]{x}"])
async def test_a_cell_that_is_not_there_is_named_with_the_maps_extent(typed):
    async with controlling(SQUAD) as game:
        game.go_to(typed)
        assert game.notice == f"There is no cell {typed}. The map goes from A1 to R8."
        assert game.cursor.cell == at("B5")
