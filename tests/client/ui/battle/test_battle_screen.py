"""The battle screen itself: remapped keys, the log, colours, and a mode that it has never met."""

import asyncio
from functools import partial

import pytest
from textual import events

from firephase import Cell, Move, Resign, Side, Undo, load_ruleset, parse_scenario
from firephase.rules.model.grid import Map
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.keys import LAYOUTS, Action, Where
from firephase_client.play.journal import Journal
from firephase_client.ui.battle.mode import KeyAction, Mode
from firephase_client.ui.flows.battle import fight, show_replay
from firephase_client.ui.flows.menu import main_menu
from firephase_client.ui.flows.modes import run_mode
from firephase_client.ui.map.backdrop import Backdrop
from firephase_client.ui.palette import PALETTES
from firephase_client.ui.text import Span, fit
from tests.support.logs import played
from tests.support.screen import playing, position, running

at = Cell.named
DUEL = position("R steel-smg-gunner B5", 'T khshal B2 facing = "E"', "r empire-rifleman K5")


async def test_the_vi_keys_play_and_are_the_ones_named():
    async with playing(DUEL, keys=LAYOUTS["vi"]) as game:
        await game.keys("l д n enter")
        assert game.unit("R").at == at("E6")
        assert " U undo " in game.lines[-1]
        await game.keys("U")
        assert game.unit("R").at == at("B5")
        await game.keys("escape")
        assert any(
            line.split("│")[1].split() == ["g", "log"] for line in game.lines if " log " in line
        )


async def test_a_hint_names_a_remapped_key_and_the_menu_keeps_an_action_with_none():
    async with playing(DUEL, keys={"turn-right": ["x"], "danger": []}) as game:
        await game.keys("tab right d")
        assert "x and e turn it" in game.hint
        assert "danger" not in game.lines[-1]
        await game.keys("escape")
        await game.click("danger")
        assert "Esc → danger hides it" in game.hint


async def test_leaving_from_the_menu_as_the_result_opens_leads_on_to_the_next_screen():
    async def flow(app):
        seats = await start_solo(app.hosting, parse_scenario(DUEL), Side.STEEL, "Ann", None)
        await fight(app, seats)
        await main_menu(app)

    async with Embedded(load_ruleset()) as hosting, running(flow, hosting) as game:
        await game.keys("escape")
        controller = game.controller
        controller.give(Side.STEEL, Resign())
        await game.until(lambda: controller.battle.result and not controller.playing)
        await game.keys("q")
        await game.sees("Hot-seat")
        assert len(game.app.screen_stack) == 2


async def test_a_long_battle_opens_on_the_end_of_its_log_and_scrolls_to_the_start():
    async with Embedded(load_ruleset()) as hosting:
        scenario = parse_scenario(DUEL)
        seats = await start_solo(hosting, scenario, Side.STEEL, "T", None, kept=False)
        following = asyncio.create_task(seats.run())
        for order in [Move("R", at("C5")), Undo()] * 110:
            await seats.order(Side.STEEL, order)
        for session in seats.sessions:
            session.follow = asyncio.Event().wait  # they are followed already
        async with running(partial(fight, seats=seats)) as game:
            await game.sees("takes the move back")
            log, journal = game.screen.log_view, game.controller.journal
            assert log.show_vertical_scrollbar
            assert not journal.whole
            await game.keys("pageup pageup")
            assert "Played by revision" not in game.text
            before = game.lines[-6:-2]
            journal.warn("news")
            await game.keys("right")
            assert [line[:-1] for line in game.lines[-6:-2]] == [line[:-1] for line in before]
            log.scroll_by(-1000)
            await game.until(lambda: journal.whole and log.scroll_y > 0)
            log.scroll_by(-1000)
            await game.sees("takes the seat")
            await game.keys("tab")
            await game.sees("news")
        following.cancel()
        await asyncio.wait([following])


async def test_a_replay_steps_by_keys():
    log = played()
    async with running(partial(show_replay, log=log)) as game:
        assert " 0/" in game.lines[0]
        await game.keys("n space p")
        assert " 1/" in game.lines[0]
        await game.keys("end")
        assert game.controller.battle == log.battle
        assert "BATTLE OVER" in game.lines[0]


@pytest.mark.parametrize("palette", PALETTES)
async def test_the_colours_of_a_shot(palette, snapshot):
    """Each run of text with its style, in the header, the shot's row and the key line."""
    async with playing(DUEL, palette=palette) as game:
        await game.keys("space y")
        row = next(y for y, line in enumerate(game.lines) if line.lstrip().startswith("5 "))
        strips = [game.strips[y].simplify() for y in (0, row, -1)]
        runs = (f"{run.text!r}: {run.style}" for strip in strips for run in strip)
        assert "\n".join(runs) == snapshot


class Painting(Mode):
    """No battle at all: a drag paints walls, and its last cell is the hint."""

    where = Where.REPLAY
    cursor_cell = Cell(0, 0)
    journal = Journal()

    def __init__(self):
        self.rows, self.dragged_to = [["."] * 8 for _ in range(4)], None

    def actions(self):
        return [KeyAction(Action.CONFIRM, lambda: self.rows.append(["~"] * 8), "grow")]

    def move_cursor(self, dx, dy, *, far):
        self.cursor_cell = self.cursor_cell.shifted(dx, dy)

    def drag(self, start, cell, *, done):
        self.rows[cell.y][cell.x] = "#"
        self.dragged_to = cell

    def backdrop(self):
        return Backdrop(Map(tuple(map("".join, self.rows))))

    def header(self, notes, width):
        return fit([Span("Painting")], width)

    def panel(self, width, height):
        return [[Span(f"cursor {self.cursor_cell}")]]

    def hint(self):
        return [Span(f"over {self.dragged_to}")]


async def test_a_mode_with_no_battle_gets_keys_a_drag_and_a_map_that_changes():
    async with running(partial(run_mode, mode=Painting())) as game:
        await game.keys("right down")
        await game.click("grow")
        assert "cursor B2" in game.text
        assert "~~~~" in game.text
        y = next(y for y, line in enumerate(game.lines) if line.lstrip().startswith("3 "))
        x = game.lines[y].index(".")
        for kind, dx in ((events.MouseDown, 0), (events.MouseMove, 4), (events.MouseUp, 4)):
            game.app.post_message(kind(None, x + dx, y, 0, 0, 1, False, False, False, x + dx, y))
        await game.sees("over B3")
        await game.sees("####")
