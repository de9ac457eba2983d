"""Changing the keys in the settings, and the file that keeps them."""

import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from msgspec.structs import replace

from firephase import load_ruleset
from firephase.files.text import FileError
from firephase_client.keys import LAYOUTS, Action, Keymap
from firephase_client.ui.flows.settings import edit_settings
from firephase_client.ui.pages.help import editor_help_tabs, help_tabs
from firephase_client.user.home import home
from firephase_client.user.settings import Settings
from tests.support.screen import running

FORMATS = Path(__file__).parents[3] / "formats"


@asynccontextmanager
async def remapping(**settings):
    async with running(edit_settings, size=(100, 46), **settings) as game:
        while "▸ Keys" not in game.text:
            await game.keys("up")
        await game.keys("enter")
        yield game


async def kept(game):
    await game.keys("escape")
    return Settings.load().keys


def stored():
    return json.loads((home() / "settings.json").read_text(encoding="utf-8"))


async def test_a_key_is_changed_another_added_and_one_taken_away():
    async with remapping() as game:
        await game.click("show the danger on")
        await game.keys("enter Ч a f2")  # Shift and the key of x
        assert "X, F2 *" in game.text
        await game.click("the whole log")
        await game.keys("delete")
        assert await kept(game) == {"danger": ["X", "f2"], "log": []}
        assert "your own" in game.text


@pytest.mark.parametrize(
    ("answer", "keys"), [("enter", {"danger": ["z"], "zoom": []}), ("escape", {})]
)
async def test_a_key_in_use_is_named_and_taken_only_on_a_yes(answer, keys):
    async with remapping() as game:
        await game.click("show the danger on")
        await game.keys("enter z")
        assert "z is the key for “larger or smaller cells”" in game.text
        await game.keys(answer)
        assert await kept(game) == keys


async def test_a_fixed_key_is_refused():
    async with remapping() as game:
        await game.keys("enter tab")
        assert "Tab always keeps its use" in game.text
        await game.keys("escape")
        assert await kept(game) == {}


async def test_a_conflict_in_the_file_is_named_and_a_reset_mends_it():
    async with remapping(keys={"danger": ["z"]}) as game:
        assert "z is the key for both “show the danger on the whole map” and" in game.text
        await game.click("show the danger on the whole map  ")
        await game.keys("r")
        assert "for both" not in game.text
        assert await kept(game) == {}


async def test_the_vi_layout_is_taken_and_all_keys_are_reset():
    async with remapping() as game:
        await game.keys("v down enter")
        assert await kept(game) == Keymap(LAYOUTS["vi"]).overrides
        await game.click("vi: h j k l")
        await game.keys("v enter")
        assert await kept(game) == {}


def test_the_help_lists_every_key_as_the_user_has_it():
    tabs = help_tabs(load_ruleset(), Keymap({"danger": ["f2"]}))
    basics, keys = (
        ["".join(span.text for span in line) for line in tabs[tab](200)]
        for tab in ("Basics", "Keys")
    )
    assert any("F2 grades" in line for line in basics)
    assert "F2 show the danger on the whole map" in (" ".join(line.split()) for line in keys)
    editors = editor_help_tabs(load_ruleset(), Keymap())["Keys"](200)
    keys += ["".join(span.text for span in line) for line in editors]
    assert all(
        any(action.help in line for line in keys) for action in Action if action.default_keys
    )


@pytest.mark.parametrize("version", [1, 2])
def test_stored_settings_stay_whole_when_one_is_changed(version):
    home().mkdir()
    shutil.copy(FORMATS / f"format-{version}" / "settings.json", home())
    before, settings = stored(), Settings.load()
    settings.bell = True
    settings.save()
    assert stored().items() >= (before | {"format": 2, "bell": True}).items()


def test_settings_from_a_later_release_say_so_whatever_they_hold():
    home().mkdir()
    (home() / "settings.json").write_text('{"format": 3, "keys": "vi"}')
    with pytest.raises(FileError, match="format 3"):
        Settings.load()


def test_the_help_names_the_side_that_a_type_is_sold_to_whatever_its_id():
    rules = load_ruleset()
    kind = replace(rules.types["empire-rifleman"], id="steelhead")
    _heading, row = help_tabs(replace(rules, types={kind.id: kind}), Keymap())["Armour"](80)
    assert row[1].text.strip() == "Empire"
