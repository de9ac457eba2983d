"""What the real command loads before its first frame."""

import sys

import pytest

if sys.platform != "linux":
    pytest.skip("this needs Linux", allow_module_level=True)

TELLING_ITS_MODULES = """
import atexit, os, pathlib, sys
from firephase_client.cli import main

atexit.register(lambda: pathlib.Path(os.environ["LOADED"]).write_text(" ".join(sys.modules)))
main()
"""
WANTED_LATER = (
    "firephase.analysis.review.analysis",
    "firephase.analysis.solver",
    "firephase.analysis.win_chance",
    "firephase.bots.evaluation",
    "firephase.generator.battles",
    "firephase.page",
    "firephase.puzzles",
    "firephase_client.ui.kit",
    "firephase_client.ui.pages",
    "firephase_client.ui.war",
    "firephase_server.net",
)


def loaded_by(window, folder, words, *arguments):
    command, told = (sys.executable, "-c", TELLING_ITS_MODULES), folder / "loaded"
    game = window(*arguments, command=command, LOADED=str(told))
    game.sees(words)
    game.process.terminate()
    game.ends()
    return told.read_text().split()


def test_the_menu_starts_without_the_game_behind_it(window, tmp_path):
    loaded = loaded_by(window, tmp_path, "Tutorial")
    assert "firephase_client.ui.pages.title" in loaded
    behind = ("firephase_client.ui.battle", "firephase_client.play.controller", "zeroconf")
    assert [name for name in loaded if name.startswith(behind)] == []


def test_a_battle_starts_without_what_is_wanted_only_later(window, tmp_path):
    loaded = loaded_by(window, tmp_path, "Arrows pick", "play", "skirmish")
    assert "firephase_client.ui.battle.screen" in loaded
    assert [name for name in loaded if name.startswith(WANTED_LATER)] == []
