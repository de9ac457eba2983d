"""The battle on the smallest screen: whole maps, shots where they fall, and chat that waits."""

import pytest

from firephase import Cell, Side, load_mission
from firephase.rules.model.grid import column_name
from firephase.words.narration import Line, Tone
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
            if not hasattr(game.screen, "map_view"):
                await game.keys("enter")  # The army, or a question, is accepted.
                continue
            await game.still()
            assert_whole(game)
            await game.keys("space")
        await game.still()
        assert_whole(game)


@pytest.mark.parametrize(
    ("dice", "word"), [([1], "missed"), ([6, 6, 6, 1, 1], "dead"), ([6, 2, 3, 1, 1], "wounded")]
)
async def test_what_came_of_a_shot_is_written_beside_its_target(dice, word):
    async with playing(DUEL, dice=dice) as game:
        await game.keys("space y enter")
        mark = game.screen.mode.marks()[Cell.named("H5")]
        assert mark.label.text.strip() == word
        drawn = ["".join(span.text for span in line) for line in game.screen.map_view.lines]
        assert any(word in line and line.split()[0] == "4" for line in drawn)
        await game.keys("left")
        assert not any(mark.label for mark in game.screen.mode.marks().values())


async def test_chat_waits_through_the_opponents_turn_until_it_is_read():
    async with playing(DUEL, bot="random", side=Side.EMPIRE) as game:
        journal, said = game.controller.journal, Line("<Ben> your go", Tone.CHAT, Side.STEEL)
        journal.chat.append(said)
        journal.add(said, *[Line("A move")] * 9)
        await game.keys("left down")
        assert "unread: 1  <Ben> your go" in await game.still()
        await game.keys("l escape")
        assert "unread" not in await game.still()
