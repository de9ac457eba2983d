"""The recap of the enemy's turn, its marks, playing it again, and the log's dice."""

from contextlib import asynccontextmanager

import pytest

from firephase import Cell, Side
from firephase.locales import LANGUAGES, set_language
from firephase.rules.model.grid import Map
from firephase_client.play.recap import Recap
from firephase_client.ui.battle.last_turn import recap_lines, with_recap
from firephase_client.ui.map.backdrop import Backdrop
from firephase_client.ui.map.marks import BANDS
from tests.support.last_turn import FIELD, ROUND
from tests.support.playing import HELD, controlling
from tests.support.screen import playing

at = Cell.named
BARE = Backdrop(Map((".",)))


@asynccontextmanager
async def after_a_round(dice=(6, 6, 6), **options):
    async with playing(FIELD, dice=dice, **options) as game:
        for side, order in ROUND:
            await game.controller.seats.order(side, order)
            await game.settle()
        await game.sees("Last turn, Empire")
        yield game


def marked(game):
    zone = game.screen.mode.backdrop().zone
    return {str(cell): mark.sign for cell, mark in zone.items() if mark.sign in ("∴", "†")}


async def test_a_turn_begins_with_a_recap_and_marks_that_last_until_the_first_move():
    async with after_a_round() as game:
        assert "Last turn, Empire: 1 move (∴), 1 attack. Points: Empire +1" in game.lines[-4]
        assert "Steel — dead: Commander B5 ← Rifleman K5" in game.lines[-3]
        assert marked(game) == {"L5": "∴", "B5": "†"}
        await game.keys("right")
        assert "†" in game.text
        await game.keys("enter")
        assert "Last turn" not in game.text
        assert "†" not in marked(game).values()


async def test_the_tracks_are_named_only_if_the_map_has_room_to_show_them():
    async with after_a_round() as game:
        battle, recap = game.controller.battle, game.controller.recap
    for bands, room in ((BANDS[:2], True), (BANDS, False)):
        graded = Backdrop(battle.map, zone={Cell(n, 0): band for n, band in enumerate(bands)})
        shown = with_recap(graded, recap, battle)
        heading = "".join(span.text for span in recap_lines(recap, shown, "p", 80)[0])
        assert (at("L5") in shown.zone, "∴" in heading) == (room, room)


def test_the_key_never_runs_into_the_points():
    recap = Recap(Side.EMPIRE, {}, set(), 0, 0, [], {}, [], {Side.STEEL: 2})
    texts = [
        "".join(s.text for s in recap_lines(recap, BARE, "p", width)[0]) for width in range(50, 80)
    ]
    assert {"   p again" in text for text in texts if "again" in text} == {True}


async def test_a_turn_that_harmed_nobody_says_so():
    async with after_a_round(dice=[1]) as game:
        assert "1 attack, no harm done" in game.lines[-3]


async def test_one_key_plays_his_turn_again_with_animations_off_and_tells_nothing_twice():
    async with after_a_round() as game:
        game.controller.playback.slowness = HELD
        lines, entries = len(game.controller.journal.lines), len(game.controller.entries)
        await game.keys("p")
        assert "last turn again" in game.hint
        assert (game.unit("C").state, game.unit("r").at) == ("wounded", at("L5"))
        await game.keys("space")  # it only skips
        assert game.unit("C").state == "dead"
        assert (len(game.controller.journal.lines), len(game.controller.entries)) == (
            lines,
            entries,
        )
        await game.sees("Last turn")
        assert game.controller.cursor.unit.id == "R"


async def test_a_click_on_an_attack_shows_its_dice_and_the_whole_log_has_them_in_a_tab():
    async with after_a_round(size=(120, 40)) as game:
        assert "[6][6]" not in game.text
        await game.click("Dead: Commander")
        assert "accuracy [6] needs 4+: hit" in game.text
        await game.click("accuracy [6]")
        assert "[6][6]" not in game.text
        await game.keys("l")
        assert "[6][6]" not in game.text
        await game.keys("tab")
        assert "[6][6]" in game.text


async def test_a_typed_cell_takes_the_cursor():
    async with playing(FIELD) as game:
        await game.type("gq2")
        assert "Q2 is too far" in game.hint
        await game.keys("x")
        assert "Enter selects Rifleman L5." in game.hint


@pytest.mark.parametrize("code", LANGUAGES)
async def test_a_bloody_turn_still_takes_three_lines_and_loses_no_state(code):
    async with controlling(FIELD) as game:
        soldier = game.battle.units["R"]
    harmed = [
        soldier.but(id=f"{side}{n}", side=side, damage=1 + n % 3, at=Cell(n, 10))
        for side in Side
        for n in range(30)
    ]
    set_language(code)
    lines = recap_lines(Recap(Side.EMPIRE, {}, set(), 40, 0, harmed, {}, [], {}), BARE, "p", 80)
    texts = ["".join(span.text for span in line) for line in lines]
    assert [len(text) for text in texts] == [80] * 3
    assert all(text.count(":") == 3 and "…" not in text for text in texts[1:])


async def test_a_named_man_keeps_his_name_when_the_line_is_short():
    async with controlling(FIELD) as game:
        soldier = game.battle.units["R"]
    harmed = [soldier.but(id=str(n), damage=3, at=Cell(n, 6)) for n in range(5)]
    harmed[0] = harmed[0].but(name={"en": "Orlov"})
    lines = recap_lines(Recap(Side.EMPIRE, {}, set(), 5, 0, harmed, {}, [], {}), BARE, "p", 80)
    assert "dead: Orlov, B7, C7, D7, E7" in "".join(span.text for span in lines[1])
