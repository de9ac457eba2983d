"""A program on a pty, timed from a key going in to the last byte coming out."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
from pathlib import Path
from time import perf_counter
from typing import Self

FIREPHASE = str(Path(sys.executable).with_name("firephase"))
_QUIET = 0.04  # seconds of silence that end a frame: more than two of Textual's
_BETWEEN_FRAMES = 0.015
_PATIENCE = 30


class Terminal:
    def __init__(self, *command: str, ready: bytes, size: tuple[int, int] = (120, 40)) -> None:
        """Returns once `ready` has been drawn; `start` is how long that took, in ms."""
        self._pty, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANGUAGE": "en"}
        began = perf_counter()
        self.process = subprocess.Popen(
            command, stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | terminal
        )
        os.close(theirs)
        drawn = b""
        while ready not in drawn:
            if not select.select([self._pty], [], [], _PATIENCE)[0]:
                self.process.kill()
                raise TimeoutError(f"{command} never drew {ready!r}")
            drawn += os.read(self._pty, 1 << 16)
        self.start = 1000 * (perf_counter() - began)
        self.drain(0.3)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._pty)

    def press(self, key: str) -> tuple[float, int]:
        """The ms to the answer's last byte, and its size."""
        began = perf_counter()
        os.write(self._pty, key.encode())
        if not select.select([self._pty], [], [], _PATIENCE)[0]:
            raise TimeoutError(f"{key!r} drew nothing")
        size, last = self.drain(_QUIET)
        return 1000 * (last - began), size

    def press_for(self, key: str, *texts: bytes) -> list[float]:
        """The ms to the last byte of the frame that has each of these patterns, in turn."""
        began, times = perf_counter(), []
        os.write(self._pty, key.encode())
        drawn, last = b"", began
        for text in texts:
            while not (found := re.search(text, drawn)) or self._writes_within(_BETWEEN_FRAMES):
                if not (found or self._writes_within(_PATIENCE)):
                    raise TimeoutError(f"{key!r} never drew {text!r}")
                drawn, last = drawn + os.read(self._pty, 1 << 16), perf_counter()
            drawn = drawn[found.end() :]
            times.append(1000 * (last - began))
        return times

    def _writes_within(self, seconds: float) -> bool:
        return bool(select.select([self._pty], [], [], seconds)[0])

    def drain(self, quiet: float) -> tuple[int, float]:
        """The bytes that come before so long a silence, and when the last one came."""
        size, last = 0, perf_counter()
        while select.select([self._pty], [], [], quiet)[0]:
            size += len(os.read(self._pty, 1 << 16))
            last = perf_counter()
        return size, last

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
