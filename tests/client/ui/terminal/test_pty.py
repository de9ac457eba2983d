"""The real command on a real pty, read through a terminal emulator."""

import re

import pytest

from firephase_client.user.settings import Settings
from tests.support.processes import wait_for
from tests.support.pty import CTRL_Q, RIGHT, UP


def test_invalid_bytes_a_paste_and_a_held_key_do_not_kill_it(play):
    game = play()
    game.send(b"\xff\xc3\xfe\xe2\x82" + b"\x1b[200~q\r  \x07\x1b[201~" + RIGHT * 300 + UP)
    game.sees("R6 is too far")
    game.send(CTRL_Q)
    assert game.ends() == 0


def test_a_paste_into_a_field_stays_text(play):
    game = play()
    game.send(b"\x1b")
    game.sees("back to the map")
    game.send(b"\x1b[B\r")
    game.sees("Language")
    game.send(b"\x1b[B\x1b[B")
    game.sees("Enter next field")
    game.send(b"\x1b[200~[red]\x07\xe2\x80\xaex\x1b[201~")
    game.sees("[red]??x")
    assert "\u202e".encode() not in game.raw


def test_ctrl_q_works_on_a_russian_layout_under_the_kitty_protocol(play):
    game = play()
    game.send(f"\x1b[{ord('й')};5u".encode())
    assert game.ends() == 0


def test_redrawing_only_what_changed_leaves_the_same_picture_as_drawing_all(play):
    game = play()
    for keys, words in (
        (RIGHT, "D7: open ground  cost"),
        (UP, "D6: open ground  cost"),
        (b"\t", "gunner B5"),
        (b"w", "A preview"),
    ):
        game.send(keys)
        game.sees(words)
    game.send(RIGHT * 9 + UP * 3)
    game.sees("R2: open ground")
    wait_for(lambda: "…" not in game.text, "the last forecast")
    patched = game.picture
    game.send(b"?")
    game.sees("Basics")
    game.send(b"\r")
    wait_for(lambda: game.picture == patched, "the same picture")


def test_old_style_mouse_reports_click_and_broken_ones_do_nothing(play):
    game = play()
    game.send(RIGHT + b"\r")
    game.sees("gunner B5")
    game.send(b"\x1b[M \x84*\x1b[M#\x84*" + b"\x1b[32~\x1b[?62;4 q\x1b]11; \x07\x1b[<0; 1")
    y, line = next((y, line) for y, line in enumerate(game.screen.display) if " r " in line)
    place = bytes((33 + line.index(" r ") + 1, 33 + y))
    game.send(b"\x1b[M " + place + b"\x1b[M#" + place)
    game.sees("K5")
    assert "STEEL moves" in game.screen.display[0]
    assert b"End your moves?" not in game.raw  # which a Space would have asked


def test_a_report_of_the_windows_size_is_not_believed(play):
    game = play()
    game.send(b"\x1b[?2048;2$y\x1b[48;24;80;0;0t\x1b[<35;9;9M\x1b[48;3;20;0;0t" + RIGHT)
    game.sees("D7: open ground")
    assert b"This terminal" not in game.raw
    assert b"?2048h" not in game.raw


@pytest.mark.parametrize(("keys", "words"), [(b"", "Arrows pick"), (b"?", "Basics")])
def test_in_a_small_window_it_says_so_takes_no_input_and_then_recovers(play, keys, words):
    game = play()
    game.send(keys)
    game.sees(words)
    game.resize(120, 3)
    game.sees("This terminal is 120x3. Firephase needs 80x24")
    game.send(RIGHT + b"\r \x1b[<0;9;9M\x1b[<0;9;9m\x1b[27u")
    game.resize(1, 1)
    wait_for(lambda: game.text == "T")
    game.resize(20, 30)
    game.sees("20x30")
    assert game.text.split()[-1] == "larger."
    game.resize(80, 24)
    game.sees(words)
    game.send(b"\r" if keys else b"")
    game.sees("Arrows pick")
    game.send(RIGHT)
    game.sees("D7: open ground")
    game.resize(5, 5)
    game.sees("This")
    game.send(CTRL_Q)
    assert game.ends() == 0


def open_a_page(game):
    game.send(b"?")
    game.sees("Basics")


@pytest.mark.parametrize(
    ("options", "variables"),
    [
        (["--ascii"], {}),
        ([], {"LC_ALL": "en_US.ISO-8859-1"}),
        ([], {"LC_ALL": "ru_RU.KOI8-R"}),
        ([], {"PYTHONIOENCODING": "ascii"}),
    ],
)
def test_frames_are_ascii_when_asked_or_when_the_encoding_lacks_them(play, options, variables):
    game = play(*options, **variables)
    assert "|" in game.text
    open_a_page(game)
    assert game.raw.isascii()
    assert b"\\u" not in game.raw


def test_russian_is_written_in_the_terminals_encoding(window):
    game = window("--lang", "ru", LC_ALL="ru_RU.KOI8-R")
    wait_for(lambda: game.text and "Настройки".encode("koi8-r") in game.raw)


@pytest.mark.parametrize(
    ("variables", "setting", "most"),
    [
        ({"COLORTERM": "truecolor"}, "", "true"),
        ({"COLORTERM": "", "TERM": "xterm-256color"}, "", "256"),
        ({"COLORTERM": ""}, "", "16"),
        ({"NO_COLOR": "1"}, "", None),
        ({"COLORTERM": ""}, "truecolor", "true"),
        ({"COLORTERM": ""}, "256", "256"),
        ({"COLORTERM": "truecolor"}, "16", "16"),
        ({"COLORTERM": "truecolor"}, "mono", None),
    ],
)
def test_it_sends_the_colours_of_the_setting_or_the_terminal(play, variables, setting, most):
    Settings(palette=setting).save()
    game = play(**variables)
    open_a_page(game)
    codes = b";".join(re.findall(rb"\x1b\[([0-9;]*)m", game.raw))
    kinds = {
        "true": rb"\b[34]8;2;\d+;\d+;\d+",
        "256": rb"\b[34]8;5;\d+",
        "16": rb"\b([349]|10)[0-7]\b",
    }
    sent = set()
    for kind, pattern in kinds.items():
        codes, count = re.subn(pattern, b"", codes)
        sent |= {kind} if count else set()
    assert sent == {most} - {None}
