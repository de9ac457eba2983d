"""Which names are taken, and how they are drawn."""

import pytest
from rich.cells import cell_len

from firephase.plain import plain
from firephase.protocol.names import folded, require_name
from firephase.protocol.problems import Denied

SCOTLAND = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")


@pytest.mark.parametrize(
    ("name", "drawn", "width"),
    [
        ("⚔\ufe0f Ben", "⚔ Ben", 5),
        ("👩🏽\u200d🚀 Ann", "👩🚀 Ann", 8),
        ("❤\ufe0f\u200d🔥", "❤🔥", 3),
        ("1\ufe0f\u20e3", "1\u20e3", 1),
        (SCOTLAND, "🏴", 2),
        ("\U0001fa77", "\U0001fa77", 2),
        ("علی\u200cرضا", "علیرضا", 6),
    ],
)
def test_an_emoji_is_taken_and_drawn_in_parts_whose_width_is_sure(name, drawn, width):
    assert require_name(name, 24) == name
    assert (plain(name), cell_len(plain(name))) == (drawn, width)
    assert folded(name) == folded(drawn)


@pytest.mark.parametrize(
    ("name", "character"),
    [
        ("a\u202eb", "U+202E RIGHT-TO-LEFT OVERRIDE"),
        ("Be\u200dn", "U+200D ZERO WIDTH JOINER"),
        ("Ben\u200b", "U+200B ZERO WIDTH SPACE"),
        ("🙂\U000e0041", "U+E0041 TAG LATIN CAPITAL LETTER A"),
        ("a\tb", "U+0009"),
    ],
)
def test_a_refused_character_is_named(name, character):
    with pytest.raises(Denied) as denied:
        require_name(name, 24)
    assert denied.value.refused.details["character"] == character


@pytest.mark.parametrize("name", ["", " Ben", "\u3164\ufe0f", "\u0301", "x" * 25])
def test_a_name_must_show_and_fit(name):
    with pytest.raises(Denied, match="1 to 24"):
        require_name(name, 24)
