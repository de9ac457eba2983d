"""The battle on the smallest screen: whole maps, shots where they fall, and chat that waits."""

import re

import pytest

from firephase import Battle, Cell, Side, load_mission
from firephase.locales import reading
from firephase.rules.model.events import Shot
from firephase.rules.model.grid import column_name
from firephase.rules.model.units import muster
from firephase.words.names import named
from firephase.words.narration import LogLine, Tone
from firephase_client.keys import Action
from firephase_client.lessons import LESSONS, load_lesson
from firephase_client.play.beats import beats
from firephase_client.ui.battle.modes.lesson import COACH_ROWS
from firephase_client.ui.battle.overlays import scene_marks
from firephase_client.ui.cards.mission import objective_lines
from firephase_client.ui.cards.units import headline
from firephase_client.ui.map.backdrop import backdrop_of
from firephase_client.ui.map.marks import BULLET, HIT
from firephase_client.ui.map.renderer import MapRenderer, Scale, size_needed
from tests.support.screen import playing, position

DUEL = position("R steel-smg-gunner B5", "r empire-rifleman H5", "m empire-medic R1")


def assert_whole(game):
    """Every cell is drawn, under its column's name and after its row's number."""
    view, map_, lines = game.screen.map_view, game.controller.battle.map, game.lines
    places = {view.cell_at(x, y): (x, y + 1) for y in range(view.size.height) for x in range(80)}
    assert set(map_.terrain) <= set(places)
    top = next(y for y, line in enumerate(lines) if line.split()[:2] == ["A", "B"])
    assert lines[top].split()[:24][: map_.width] == list(map(column_name, range(24)))[: map_.width]
    for y in range(map_.height):
        assert lines[places[Cell(0, y)][1]].split()[0] == str(y + 1)
    assert max(x for x, _y in (places[cell] for cell in map_.terrain)) < view.size.width
    assert lines[-2].startswith("▸")


@pytest.mark.parametrize("mission", ["skirmish", "generated-small:1", "generated-small:2"])
async def test_a_small_map_is_whole_from_deployment_to_the_recap(mission):
    async with playing(load_mission(mission).source, bot="random", ask_unmoved=False) as game:
        while not game.controller.recap:
            await game.still()
            await game.settle()  # The bot's army may have opened another screen meanwhile.
            if not hasattr(game.screen, "map_view"):
                await game.keys("enter")  # The army, or a question, is accepted.
                continue
            assert_whole(game)
            await game.keys("space")
        await game.still()
        assert_whole(game)


@pytest.mark.parametrize(
    ("dice", "word"), [([1], "missed"), ([6, 6, 6, 1, 1], "dead"), ([6, 2, 3, 6, 6], "wounded")]
)
async def test_a_shot_flies_and_what_came_of_it_is_written_beside_its_target(dice, word):
    async with playing(DUEL, dice=dice) as game:
        await game.keys("space y")
        before = game.controller.battle
        await game.keys("enter")
        entry = next(entry for entry in game.controller.entries if has_shot(entry))
    shown = [scene_marks(beat.scene) for beat in beats(entry, before) if beat.scene]
    flight = [cell.x for marks in shown for cell, mark in marks.items() if mark is BULLET]
    assert flight == sorted(set(flight)) and len(flight) > 2
    assert any(marks.get(Cell.named("H5")) is HIT for marks in shown) == (word != "missed")
    lines = MapRenderer().draw(backdrop_of(before), shown[-1], None, Scale.NORMAL, (39, 9))
    over_him = "".join(span.text for span in lines[4])
    assert over_him.index(word) <= 17 < over_him.index(word) + len(word)


def has_shot(entry):
    return any(isinstance(event, Shot) for event in entry.events)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lessons_map_fits_over_its_coach(name):
    columns, rows = size_needed(load_lesson(name).scenario.map, Scale.NORMAL)
    assert columns <= 57  # That is what the small generated maps are shown to have.
    assert rows + COACH_ROWS + 3 <= 24


async def test_chat_waits_through_the_opponents_turn_until_it_is_read():
    async with playing(DUEL, bot="regular", dice=[1] * 9, side=Side.EMPIRE) as game:
        journal, said = game.controller.journal, LogLine("<Ben> your go", Tone.CHAT, Side.STEEL)
        journal.chat.append(said)
        journal.add(said, *[LogLine("A move")] * 9)
        await game.sees("EMPIRE moves (you)")
        await game.keys("left down")
        assert "unread: 1  <Ben> your go" in await game.still()
        await game.keys("l escape")
        assert "unread" not in await game.still()


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
@pytest.mark.parametrize("mission", ["skirmish", "offensive"])
async def test_what_a_cursor_key_sends_straight_to_the_terminal_is_all_that_changed(mission, size):
    async with playing(load_mission(mission).source, size=size) as game:
        await game.still()
        sent = []
        game.app.write = sent.append
        for key in [Action.CURSOR_RIGHT] * 30 + [Action.CURSOR_UP_LEFT] * 6:
            shown = game.lines
            game.screen.perform(key)
            codes = re.sub(r"\x1b\[[\d;]*m", "", sent.pop() if sent else "")
            for row, column, text in re.findall(r"\x1b\[(\d+);(\d+)H([^\x1b]*)", codes):
                y, x = int(row) - 1, int(column) - 1
                shown[y] = shown[y][:x] + text + shown[y][x + len(text) :]
            assert shown == game.lines


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_narrowest_panel_cuts_no_name_and_gives_each_sides_strength_one_row(language):
    def rows(lines):
        told = ["".join(span.text for span in line) for line in lines]
        assert max(map(len, told)) <= 22
        return told

    battle = Battle.start(load_mission("skirmish"))
    with reading(language):
        for kind in battle.rules.types.values():
            unit = muster(battle.rules, "one", kind.id, Side.STEEL, Cell(30, 20))
            assert named(kind.name) in " ".join(" ".join(rows(headline(battle, unit, 22))).split())
        assert [row.count("%") for row in rows(objective_lines(battle, 22)) if "%" in row] == [2, 2]
