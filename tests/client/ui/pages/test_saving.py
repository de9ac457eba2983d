"""Saving a page from the result screen."""

import pytest

from firephase.locales import LANGUAGES, _, set_language
from firephase.page.document import is_replay_page
from tests.support.screen import playing, position

DUEL = position("R steel-smg-gunner B5", "r empire-rifleman Q5")


@pytest.mark.parametrize("code", LANGUAGES)
async def test_the_key_is_listed_and_writes_a_page_whatever_it_is_called(
    code, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    set_language(code)
    async with playing(DUEL) as game:
        await game.keys("escape")
        await game.click(_("resign"))
        await game.keys("enter")
        await game.sees("b HTML")
        for key in "rvxbaq":
            assert f" {key} " in game.lines[-1]
        await game.keys("b")
        await game.type("friday")
        await game.sees(_("The page is saved"))
    (file,) = tmp_path.glob("*friday.html")
    assert is_replay_page(file)
