"""No screen replaces or deletes somebody's work unasked, and each says when a save fails."""

import errno
import os
from functools import partial

import pytest
from msgspec.structs import replace

from firephase import load_scenario
from firephase.locales import LANGUAGES, _, set_language
from firephase.protocol.records import verify_record
from firephase_client.editor.document import Document, left_unsaved
from firephase_client.ui.flows.afterwards import save
from firephase_client.ui.flows.making.editor.entering import editor_alone
from firephase_client.ui.flows.settings import edit_settings
from firephase_client.user.saving import save_battle
from firephase_client.user.settings import Settings
from tests.support.logs import aimed
from tests.support.own_files import spare_files
from tests.support.screen import playing, position, running

DUEL = position("R steel-smg-gunner B5", "r empire-rifleman K5", extra="turns = 2")


@pytest.fixture
def duel(tmp_path):
    (path := tmp_path / "duel.toml").write_text(DUEL)
    return path


def fill_the_disk(monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)


def editing(path):
    return running(partial(editor_alone, document=path and Document.read(path)))


def other_editor(path, turns):
    """In another window, with unsaved work."""
    document = Document.read(path)
    document.change(replace(document.scenario, turns=turns))
    document.keep_spare()
    return document


@pytest.mark.parametrize("code", LANGUAGES)
async def test_settings_that_cannot_be_saved_say_why(code, monkeypatch):
    set_language(code)
    async with running(edit_settings) as game:
        fill_the_disk(monkeypatch)
        await game.keys("ctrl+s")
        await game.sees(_("The settings are not saved"))
        assert _("Your changes hold until you quit.") in game.dialog
        assert _("No space left on device") in game.dialog


async def test_the_settings_page_shows_and_keeps_what_another_window_saved():
    other = Settings.load()
    other.name = "Annabel"
    other.save()
    async with running(edit_settings, name="") as game:
        assert "Annabel" in game.text
        other.name = "Bernadette"
        other.save()
        await game.keys("ctrl+s")
    assert (Settings.load().name, Settings.load().animations) == ("Bernadette", False)


async def test_the_result_screen_asks_before_it_replaces_another_battle(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with playing(DUEL) as game:
        log = game.controller.session.log
    save_battle(aimed(), file := tmp_path / f"{log.opened.battle}.jsonl")
    async with running(partial(save, log=log, as_page=False)) as game:
        await game.keys("enter")
        await game.sees("It holds another battle")
        await game.keys("escape")
        await game.sees("Save the record as")
        assert verify_record(file).last == aimed().last
        await game.keys("enter")
        await game.sees("It holds another battle")
        await game.keys("enter")
        await game.sees("The record is saved")
    assert verify_record(file).last == log.last


async def test_one_editor_saves_and_the_killed_ones_work_is_offered_back(duel):
    other = other_editor(duel, turns=9)
    async with editing(duel) as game:
        assert "unsaved changes" not in game.text  # its editor is still running
        await game.keys("enter")
        await game.until(lambda: len(spare_files()) == 2)
        await game.keys("ctrl+s")
    saved = duel.read_text()
    assert (saved != DUEL, left_unsaved()) == (True, [])
    other.spare.release()
    async with editing(duel) as game:
        await game.sees("unsaved changes")
        await game.keys("enter ctrl+s")
        await game.sees("Replace it?")
        assert duel.read_text() == saved
        await game.keys("enter")
    assert (load_scenario(duel).turns, spare_files()) == (9, [])


async def test_each_killed_editors_work_is_offered_and_goes_only_when_thrown_away(duel):
    for turns in (8, 9):
        other_editor(duel, turns).spare.release()
    async with editing(duel) as game:
        await game.click("Keep them for later")
        await game.click("Throw them away")
        await game.keys("enter ctrl+s")
    assert len(spare_files()) == 1


async def test_work_that_cannot_be_opened_again_is_named_and_kept(duel):
    (spare := other_editor(duel, turns=9).spare).release()
    spare.file.write_text(spare.file.read_text().replace("turns = 9", "turns = = 9"))
    for path in (duel, None):
        async with editing(path) as game:
            await game.keys("enter")
            await game.sees("That did not work")
            await game.keys("escape")
        assert spare.file.exists()


async def test_an_editor_that_is_cut_short_on_a_full_disk_says_so(duel, monkeypatch):
    async with editing(duel) as game:
        fill_the_disk(monkeypatch)
        await game.keys("enter")
    assert "could not be kept: cannot be written: No space" in game.app.exit_message
