"""The real command on a real pty, read through a terminal emulator."""

import os
import re
import select
import subprocess
import termios

import pyte
import pytest

from tests.support.processes import FIREPHASE, wait_for
from tests.support.screen import position

RIGHT, UP = b"\x1b[C", b"\x1b[A"


class Emulated:
    def __init__(self, *arguments, **variables):
        self.pty, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        self.process = subprocess.Popen(
            [*FIREPHASE, *map(str, arguments)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"} | variables,
        )
        os.close(theirs)
        self.screen = pyte.Screen(80, 24)
        self.stream, self.raw = pyte.ByteStream(self.screen), b""

    @property
    def text(self):
        while select.select([self.pty], [], [], 0)[0]:
            self.raw += (data := os.read(self.pty, 1 << 16))
            self.stream.feed(data)
        return "\n".join(self.screen.display)

    @property
    def picture(self):
        """With the colours."""
        return (
            [[self.screen.buffer[y][x] for x in range(80)] for y in range(24)] if self.text else []
        )

    def send(self, data):
        os.write(self.pty, data)

    def sees(self, words):
        wait_for(lambda: words in self.text, repr(words))


@pytest.fixture
def play(tmp_path):
    duel = tmp_path / "duel.toml"
    duel.write_text(position("R steel-smg-gunner B5", "M steel-medic C7", "r empire-rifleman K5"))
    started = []

    def start(**variables):
        started.append(Emulated("play", duel, "--against", "hotseat", **variables))
        started[-1].sees("Arrows pick")
        return started[-1]

    yield start
    for game in started:
        game.process.kill()
        game.process.wait()
        os.close(game.pty)


def test_invalid_bytes_a_paste_and_a_held_key_do_not_kill_it(play):
    game = play()
    game.send(b"\xff\xc3\xfe\xe2\x82" + b"\x1b[200~q\r  \x07\x1b[201~" + RIGHT * 300 + UP)
    game.sees("R4: road")
    game.send(b"\x11")
    wait_for(lambda: game.process.poll() is not None)
    assert game.process.returncode == 0


def test_a_paste_into_a_field_stays_text(play):
    game = play()
    game.send(b"\x1b")
    game.sees("back to the map")
    game.send(UP * 3 + b"\r")
    game.sees("Language")
    game.send(b"\x1b[B\x1b[B\r")
    game.sees("Enter done")
    game.send(b"\x1b[200~[red]\x07\xe2\x80\xaex\x1b[201~")
    game.sees("[red]??x")
    assert "\u202e".encode() not in game.raw


def test_ctrl_q_works_on_a_russian_layout_under_the_kitty_protocol(play):
    game = play()
    game.send(f"\x1b[{ord('й')};5u".encode())
    wait_for(lambda: game.process.poll() is not None)
    assert game.process.returncode == 0


def test_redrawing_only_what_changed_leaves_the_same_picture_as_drawing_all(play):
    game = play()
    for keys, words in (
        (RIGHT, "C5: open ground, cost"),
        (UP, "C4: road, cost"),
        (b"\t", "Medic C7"),
        (b"w", "A preview"),
    ):
        game.send(keys)
        game.sees(words)
    game.send(RIGHT * 9 + UP * 3)
    game.sees("R2: open ground")
    patched = game.picture
    game.send(b"?")
    game.sees("Basics")
    game.send(b"\r")
    wait_for(lambda: game.picture == patched, "the same picture")


@pytest.mark.parametrize(
    ("variables", "colours"),
    [
        ({"COLORTERM": "truecolor"}, {"true"}),
        ({"COLORTERM": "", "TERM": "xterm-256color"}, {"256"}),
        ({"COLORTERM": ""}, {"16"}),
        ({"NO_COLOR": "1"}, set()),
    ],
)
def test_it_sends_only_the_colours_that_the_terminal_has(play, variables, colours):
    codes = b";".join(re.findall(rb"\x1b\[([0-9;]*)m", play(**variables).raw))
    kinds = {
        "true": rb"\b[34]8;2;\d+;\d+;\d+",
        "256": rb"\b[34]8;5;\d+",
        "16": rb"\b([349]|10)[0-7]\b",
    }
    sent = set()
    for kind, pattern in kinds.items():
        codes, count = re.subn(pattern, b"", codes)
        sent |= {kind} if count else set()
    assert sent == colours
