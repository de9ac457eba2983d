"""The editor on the screen, from the menu to a battle and back."""

from contextlib import asynccontextmanager
from functools import partial

import pytest
from textual import events

from firephase import Battle, Cell, load_ruleset, load_scenario
from firephase.bots.maps import sight_map
from firephase.files.missions import built_in_mission
from firephase_client.editor.document import Document
from firephase_client.hosting.embedded import Embedded
from firephase_client.ui.flows.making.editor.entering import editor_alone
from firephase_client.ui.flows.menu import main_menu
from firephase_client.user.shelf import shelf_folder
from tests.support.own_files import spare_files
from tests.support.screen import position, running

DUEL = "# Mine.\n" + position("R steel-smg-gunner B5", "r empire-rifleman K5", extra="turns = 2")


@asynccontextmanager
async def editing(path, text=DUEL):
    if text:
        path.write_text(text)
    flow = partial(editor_alone, document=Document.read(path))
    async with Embedded(load_ruleset()) as hosting, running(flow, hosting) as game:
        yield game


def scenario(game):
    return game.screen.mode.editor.scenario


async def test_a_mission_with_a_type_of_ones_own_by_keys_alone():
    async with Embedded(load_ruleset()) as hosting, running(main_menu, hosting) as game:
        await game.click("Make your own")
        await game.keys("enter enter")
        assert "2 faults" in game.text
        assert "…" not in game.text
        await game.keys("w c left up enter shift+left a n enter")
        await game.type("Scout")
        await game.keys("ctrl+s enter shift+right shift+right a tab enter enter o")
        await game.type("hill")
        await game.keys("ctrl+s")
        assert "The objective “hill” has no cells." in game.text
        await game.keys("up enter i")
        await game.type("Farm")
        await game.type("Hold the hill.")
        await game.keys("ctrl+s ctrl+s enter")
        assert "It can be played." in game.text
        assert "not saved" not in game.lines[0]
        await game.keys("q")
        assert "▸ farm  Farm" in game.text
    saved = load_scenario(shelf_folder() / "farm.toml")
    assert (saved.briefing, saved.ruleset_file) == ({"en": "Hold the hill."}, "my-units.toml")
    assert "scout" in [unit.type.id for unit in saved.units]
    assert len({unit.side for unit in saved.units}) == len(saved.objectives[0].cells) == 2


async def test_one_key_plays_it_and_another_shows_the_balance(tmp_path, monkeypatch):
    monkeypatch.setattr("firephase_client.ui.flows.making.editor.visit._GAMES", 4)
    async with editing(tmp_path / "duel.toml") as game:
        await game.keys("enter p")
        await game.sees("STEEL moves")
        assert game.controller.battle.map.rows[4][9] == "%"
        await game.keys("q")
        assert "only a trial" in game.text
        await game.keys("enter")
        await game.sees("EDITOR")
        await game.keys("s")
        await game.sees("Length in turns")
        assert "After 4 battles: Steel" in game.text


async def test_a_number_is_checked_and_left_empty_is_the_one_that_stands_in_it(tmp_path):
    goal = '\n[[objectives]]\nkind = "hold"\ncells = ["A1"]\npoints = 3'
    async with editing(tmp_path / "duel.toml", DUEL + goal) as game:
        await game.keys("o c down down down 0 ctrl+s")
        assert "Points: type a whole number from 1 to 999." in game.text
        await game.keys("backspace ctrl+s")
        assert scenario(game).objectives[0].points == 3


async def test_a_fault_leads_to_its_cell_and_keeps_it_from_being_played(tmp_path):
    async with editing(tmp_path / "duel.toml", DUEL.replace("K5", "M2")) as game:
        await game.click("Rifleman M2 stands in a wall.")
        assert game.screen.mode.editor.cell == Cell.named("M2")
        await game.keys("down p")
        assert "First mend this" in game.hint
        await game.keys("enter left enter")
        assert "It can be played." in game.text


async def test_dragging_paints_and_the_forms_change_a_unit_and_the_size(tmp_path):
    async with editing(tmp_path / "duel.toml") as game:
        view = game.screen.map_view
        spots = {view.cell_at(x, y): (x, y + 1) for x in range(50) for y in range(17)}
        await game.click("water")
        drag = ((events.MouseDown, "A1"), (events.MouseMove, "D1"), (events.MouseUp, "D1"))
        for kind, name in drag:
            await game.mouse(kind, *spots[Cell.named(name)])
        assert scenario(game).map.rows[0].startswith("~~~~.")
        await game.keys("g")
        await game.type("b5")
        await game.keys("t")
        await game.type("2")
        await game.keys("ctrl+s b")
        await game.type("5")
        await game.keys("ctrl+s")
        assert [(unit.id, unit.arrives) for unit in scenario(game).units] == [("R", 2)]
        assert "fell off the map: 1" in game.hint
        await game.keys("u u u")
        assert "not saved" not in game.lines[0]


async def test_leaving_with_changes_asks_first(tmp_path):
    async with editing(path := tmp_path / "duel.toml") as game:
        await game.keys("enter ctrl+q")
        await game.sees("The changes are not saved")
        await game.keys("escape q d")
        await game.until(lambda: game.over)
    assert (path.read_text(), spare_files()) == (DUEL, [])
    async with editing(path) as game:
        await game.keys("enter ctrl+q")
        await game.sees("The changes are not saved")
        await game.keys("s")
        await game.until(lambda: game.over)
    assert path.read_text().startswith("# Mine.\n")
    assert load_scenario(path).map.rows[4][9] == "%"


async def test_work_that_was_cut_short_is_offered_again(tmp_path):
    async with editing(path := tmp_path / "duel.toml") as game:
        await game.keys("enter")
        await game.until(spare_files)
    async with editing(path, None) as game:
        assert "has unsaved changes" in game.text
        await game.keys("enter")
        assert (scenario(game).map.rows[4][9], path.read_text()) == ("%", DUEL)


async def test_a_failed_save_names_its_cause_and_keeps_the_work(tmp_path):
    async with editing(path := tmp_path / "duel.toml") as game:
        path.unlink()
        path.mkdir()
        await game.keys("enter ctrl+s")
        assert "changed by another program" in game.dialog
        await game.keys("enter")
        assert "cannot be written" in game.dialog
        await game.keys("escape")
        assert "not saved" in game.lines[0]


async def test_the_terms_of_victory_are_typed_in_and_saved(tmp_path):
    async with editing(path := tmp_path / "duel.toml") as game:
        await game.keys("i down down down down down down space down")
        await game.type("6; 4")
        await game.type("30")
        await game.keys("h ctrl+s ctrl+s")
        await game.sees("Saved")
    saved = load_scenario(path)
    assert (saved.only_soldiers_hold, saved.stakes_rise, saved.breaks_below) == (True, (4, 6), 30)
    assert saved.house_rules == ("cover", "mutual-lines")


async def test_a_copy_shows_its_briefing_and_its_file_and_is_told_from_the_original():
    async with Embedded(load_ruleset()) as hosting, running(main_menu, hosting) as game:
        await game.click("Make your own")
        await game.keys("enter down enter enter i down end left x")
        briefing = built_in_mission("skirmish").briefing["en"].strip()
        await game.sees(f"{briefing[-20:-1]}x.")
        await game.keys("ctrl+s ctrl+s enter")
        assert game.hint.endswith("Saved: skirmish-at-the-crossroads.toml")
        await game.keys("q escape")
        await game.click("Against a bot")
        await game.sees("▸ yours  Skirmish at the")


@pytest.mark.parametrize("house_rules", ["", 'house_rules = ["mutual-lines"]'])
async def test_the_sight_shown_is_that_of_the_rules(tmp_path, house_rules):
    text = position("R steel-sniper H5", "r empire-rifleman R1", extra=house_rules)
    async with editing(tmp_path / "duel.toml", text) as game:
        battle, mode = Battle.start(scenario(game)), game.screen.mode
        await game.keys("v g")
        await game.type("h5")
        seen = set(mode.marks())
        assert seen == sight_map(battle, battle.units["R"])
        await game.keys("x")
        assert not mode.editor.here
        assert set(mode.marks()) >= seen
