"""Whatever is spoilt in a user's folder, the menu opens, and each way from it works or says why."""

import os
import shutil
from pathlib import Path

import pytest

from firephase import FileError, load_ruleset
from firephase_client.cli.starting import choose_language
from firephase_client.hosting.embedded import Embedded
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.menu import main_menu
from firephase_client.ui.kit.dialogs import Confirm
from firephase_client.user.home import home
from firephase_client.user.settings import Settings
from tests.support.formats import FORMATS
from tests.support.screen import Terminal, running


def cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


@pytest.mark.parametrize(
    ("files", "spoil", "told"),
    [
        ("[dpr]*.json", cut_short, {"Puzzles", "Daily battle"}),
        ("goals/*", cut_short, set()),
        ("seats/*.json", Path.unlink, {"Continue"}),
        ("seats/*.seen", cut_short, set()),
        ("solo/*.sqlite", cut_short, {"Continue", "My battles", "Daily battle"}),
        ("solo/*.sqlite", Path.unlink, {"Continue"}),
    ],
)
async def test_each_way_from_the_menu_works_or_says_why_not(files, spoil, told):
    shutil.copytree(FORMATS / "format-3" / "own", home())
    for seen in home().glob("seats/*.seen"):  # Continue leads to the latest.
        os.utime(seen, (0, '"march"' in seen.with_suffix(".json").read_text()))
    for path in list(home().glob(files)):
        times = path.stat().st_atime, path.stat().st_mtime
        spoil(path)
        if path.exists():
            os.utime(path, times)
    async with Embedded(load_ruleset()) as hosting, running(main_menu, hosting) as game:
        menu = type(game.screen)
        for way in ("Continue", "My battles", "Puzzles", "Daily battle"):
            await (game.keys("enter") if way == "Continue" else game.click(way))
            assert type(game.screen) is not menu
            assert isinstance(game.screen, Confirm) == (way in told), game.text
            for _page in range(3):
                if type(game.screen) is not menu:
                    await game.keys("q y" if hasattr(game.screen, "mode") else "escape")
            assert type(game.screen) is menu


async def test_settings_that_cannot_be_read_are_named_and_left_alone_and_the_menu_opens():
    home().mkdir()
    (path := home() / "settings.json").write_text('{"discovery": fals}')
    with pytest.raises(FileError, match=r"settings\.json"):
        choose_language(["serve"])
    choose_language(["--lang", "en"])
    async with Embedded(load_ruleset()) as hosting:
        game = Terminal(Firephase(main_menu, Settings.load_or_stand_in(), hosting))
        async with game.app.run_test():
            await game.sees("mend the file")
            await game.keys("enter")
            await game.sees("Tutorial")
            assert not game.app.settings.discovery
    assert path.read_text() == '{"discovery": fals}'
