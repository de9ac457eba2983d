"""Settings that were edited by hand."""

import json

import pytest

from firephase_client.home import home
from firephase_client.settings import Settings


@pytest.mark.parametrize(("typed", "meant"), [("RU", "ru"), (" en ", "en"), ("Klingon", "")])
def test_a_language_is_one_that_we_speak_or_else_the_systems(typed, meant):
    home().mkdir()
    (home() / "settings.json").write_text(json.dumps({"language": typed}))
    assert Settings.load().language == meant
