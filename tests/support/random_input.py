"""Whatever a terminal might send, at random, and a fence that keeps its effects in the test."""

import os
import signal
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from textual import events
from textual.geometry import Size

from firephase_client.keys import hotkey
from firephase_client.ui.terminal.patches import InputParser
from firephase_client.ui.terminal.sequences import PATIENCE
from tests.support import processes

ARROWS = ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"]
NAMED = [
    *("\t", "\x1b[Z", "\x7f", "\x1b[3~", "\x1b[H", "\x1b[F", "\x1b[5~", "\x1b[6~", "\x1bOP"),
    *("\x1b[1;2A", "\x1b[1;2C", "\x1b[1;5D", "\x1b[57441u", "\x1b[0;;25126u", "\x1b[I", "\x1b[O"),
    *("\x01", "\x0b", "\x15", "\x16", "\x17", "\x18", "\x00", "\x1b[27u"),
]
CHARACTERS = "abcdefghijklmnopqrstuvwxyz" * 2 + "0123456789[]?,.<>+-=/\\:HJKLйцукф戦🙂\u202e"
PASTES = ["", "[/", "[red]x[@click=app.quit]", "a\r\nb\nc", "\x1b[2J\x9b\x07\x00", "戦車🙂" * 300]
BROKEN = ["\x1b[", "\x1b[M ", "\x1b[<0;5", "\x1b[48;3;9;0;0t", "\x1b]0; ", "\x1bO", "\x1b[32~"]
WIDTHS, HEIGHTS = (1, 2, 79, 80, 80, 81, 100, 131, 200), (1, 3, 23, 24, 24, 25, 33, 60)
_LEAVING = ("ctrl+q", "ctrl+c", "ctrl+z")


class RandomInput:
    """Sends a `Terminal` bytes, through the game's own parser, and sizes."""

    def __init__(self, terminal, chance):
        self.terminal, self.chance = terminal, chance
        self.sent = []
        self._parser, self._now = InputParser(), 0.0

    def resize(self, width, height):
        self.sent.append((width, height))
        self.terminal.app.post_message(events.Resize(Size(width, height), Size(width, height)))

    def send(self, data):
        self.sent.append(data)
        data = data if isinstance(data, bytes) else data.encode()
        found = list(self._parser.parse(data, self._now))
        self._now += PATIENCE + 1
        for event in (*found, *self._parser.parse(b"", self._now)):
            if not (isinstance(event, events.Key) and hotkey(event.key, None) in _LEAVING):
                self.terminal.app.post_message(event)

    def anything(self):
        chance = self.chance
        if chance.random() < (0.4 if self.terminal.app.too_small else 0.04):
            return self.resize(chance.choice(WIDTHS), chance.choice(HEIGHTS))
        kinds = {
            lambda: chance.choice(ARROWS) * chance.choice((1, 1, 1, 2, 3, 9)): 22,
            lambda: "\r": 14,
            lambda: " ": 3,
            lambda: "\x1b": 3,
            lambda: chance.choice(NAMED): 12,
            lambda: chance.choice(CHARACTERS): 22,
            lambda: f"\x1b[200~{chance.choice(PASTES)}\x1b[201~": 3,
            self._mouse: 18,
            lambda: chance.choice(BROKEN).encode() + chance.randbytes(chance.randrange(4)): 3,
        }
        return self.send(chance.choices(list(kinds), list(kinds.values()))[0]())

    def _mouse(self):
        """A click, a double one, a drag, a wheel or a stray report; in either style."""
        chance, here, there = self.chance, self._place(), self._place()
        button = chance.choice((0, 0, 0, 0, 1, 2))
        click = [(35, here, "M"), (button, here, "M"), (button, here, "m")]
        drag = [(0, here, "M"), (32, there, "M"), (0, there, "m")]
        wheel = [(chance.randrange(64, 68), here, "M")] * 3
        stray = [(chance.randrange(132), here, chance.choice("Mm"))]
        reports = chance.choice((click, click, click, click * 2, drag, wheel, stray))
        if chance.random() < 0.8:
            return "".join(f"\x1b[<{code};{x};{y}{end}" for code, (x, y), end in reports)
        return b"".join(
            b"\x1b[M" + bytes((n + 32) % 256 for n in (3 if end == "m" else code, x, y))
            for code, (x, y), end in reports
        )

    def _place(self):
        """Mostly where something is written, and now and then outside the window."""
        lines = self.terminal.lines
        for _ in range(self.chance.choice((1, 30, 30, 30))):
            x, y = self.chance.randrange(len(lines[0]) + 9), self.chance.randrange(len(lines) + 3)
            if y < len(lines) and lines[y][x : x + 1].isalnum():
                break
        return x + 1, y + 1


_NETWORK = ("socket.bind", "socket.connect", "socket.send", "socket.get", "subprocess.Popen")
_fences = []


@contextmanager
def fenced(folder):
    """No socket, no process and no file written outside this folder. Yields what was tried."""
    _watch()
    _fences.append((Path(folder).resolve(), tried := []))
    try:
        yield tried
    finally:
        _fences.pop()


@cache
def _watch():
    def refuse(event, arguments):
        for folder, tried in _fences:
            if event.startswith(_NETWORK):
                tried.append((event, arguments))
                raise PermissionError(event)
            if event == "open" and arguments[2] & os.O_CREAT:
                name = arguments[0]
                if not isinstance(name, int) and folder not in Path(name).resolve().parents:
                    raise PermissionError(13, os.strerror(13))

    sys.addaudithook(refuse)


@contextmanager
def hang_alarm():
    """Raises in code that never gives the event loop its turn."""

    def ring(*_):
        raise AssertionError("it hangs here")

    before = signal.signal(signal.SIGALRM, ring)
    signal.alarm(processes.PATIENCE + 5)  # after the wait that can show the screen
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, before)
