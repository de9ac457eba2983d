"""The real command on a real pty, read through a terminal emulator."""

import os
import select
import signal
import subprocess
import termios
from contextlib import AbstractContextManager, suppress

import pyte

from tests.support.processes import FIREPHASE, alive, children, heeding, wait_for

RIGHT, UP, CTRL_Q, CTRL_Z = b"\x1b[C", b"\x1b[A", b"\x11", b"\x1a"


class Emulated(AbstractContextManager):
    """With `controlling`, the pty is the process's own terminal, which can send it signals."""

    def __init__(self, *arguments, command=FIREPHASE, controlling=False, **variables):
        self.pty, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        self.modes_before = self.modes
        self.process = subprocess.Popen(
            [*(("setsid", "--ctty") if controlling else ()), *command, *map(str, arguments)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"} | variables,
            start_new_session=not controlling,
            preexec_fn=heeding(signal.SIGHUP, signal.SIGINT, signal.SIGQUIT),
        )
        os.close(theirs)
        self.screen = pyte.Screen(80, 24)
        self.stream, self.raw = pyte.ByteStream(self.screen), b""
        self._keys_unanswered = False

    def __exit__(self, *_):
        for child in children(self.process.pid):
            with suppress(ProcessLookupError):
                os.killpg(child, signal.SIGKILL)  # a shell's job
        self.process.kill()
        self.process.wait()
        self.close_window()

    @property
    def text(self):
        with suppress(OSError):  # the process has ended
            while self.pty and select.select([self.pty], [], [], 0)[0]:
                if not (data := os.read(self.pty, 1 << 16)):
                    break
                self.raw += data
                self.stream.feed(data)
        return "\n".join(self.screen.display)

    @property
    def picture(self):
        """With the colours."""
        rows, columns = range(self.screen.lines), range(self.screen.columns)
        return [[self.screen.buffer[y][x] for x in columns] for y in rows] if self.text else []

    @property
    def modes(self):
        return termios.tcgetattr(self.pty)

    @property
    def restored(self):
        """Whether it is as a shell needs it: the main screen, a cursor, no mouse, and echo."""
        assert self.text
        undone = {b"?1049l": b"?1049h", b"?1003l": b"?1003h", b"?25h": b"?25l", b"[<u": b"[>"}
        return self.modes == self.modes_before and all(
            self.raw.rfind(off) > self.raw.rfind(on) for off, on in undone.items()
        )

    def send(self, data):
        self._keys_unanswered = True
        os.write(self.pty, data)

    def click(self, words):
        assert not self._keys_unanswered, "a key may still move the words: see its effect first"
        self.sees(words)
        y, line = next((y, line) for y, line in enumerate(self.text.split("\n")) if words in line)
        place = f"{line.index(words) + 1};{y + 1}"
        os.write(self.pty, f"\x1b[<0;{place}M\x1b[<0;{place}m".encode())

    def sees(self, words):
        self._keys_unanswered = False
        try:
            wait_for(lambda: words in self.text, repr(words))
        except AssertionError as error:
            error.add_note(self.text)
            raise

    def resize(self, columns, rows):
        assert self.text
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self.pty, (rows, columns))
        self.process.send_signal(signal.SIGWINCH)

    def close_window(self):
        if self.pty:
            os.close(self.pty)
            self.pty = None

    def ends(self):
        wait_for(lambda: self.text and not alive(self.process.pid), "the game to end")
        assert self.text
        return self.process.wait()
