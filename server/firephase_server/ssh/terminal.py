"""A guest's client process, on a pseudo-terminal."""

import asyncio
import fcntl
import os
import re
import signal
import struct
import termios
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from firephase_server.children import GuestConfig
from firephase_server.ssh.forks import ForkServer, GuestProcess

MAX_COLUMNS, MAX_ROWS = 500, 200

_LOCALE = ("LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES")
_FROM_GUEST = ("TERM", "COLORTERM", "NO_COLOR", *_LOCALE)
_HARMLESS = re.compile(rb"[\w.@:+-]{1,40}")  # and so no path


def environment(home: Path, asked: Mapping[bytes, bytes]) -> dict[str, str]:
    """Returns a guest's environment: the few of his variables that are harmless, and his home."""
    guests = {name: asked.get(name.encode(), b"") for name in _FROM_GUEST}
    return {
        **{name: value.decode() for name, value in guests.items() if _HARMLESS.fullmatch(value)},
        "HOME": str(home),
        "FIREPHASE_HOME": str(home),
    }


class Terminal:
    """A guest's pseudo-terminal. It controls no process, so no key that he presses is a signal."""

    def __init__(self, show: Callable[[bytes], None]) -> None:
        self._show = show
        self._size = (24, 80)
        self._master: int | None = None
        self._process: GuestProcess | None = None

    async def run(self, forks: ForkServer, config: GuestConfig) -> tuple[int, str]:
        """Runs a guest's game, and returns its exit status and its errors. Cancelling ends it."""
        with ExitStack() as files:
            master, slave = os.openpty()
            files.callback(os.close, master)
            files.callback(os.close, slave)
            os.set_blocking(master, False)
            _pass_keys_as_typed(slave)
            self._master = master
            files.callback(self._detach)
            self._apply_size()
            self.resume()
            async with forks.forked(slave, config) as self._process:
                outcome = await self._process.wait()
            while self._read():
                pass
            return outcome

    def type(self, keys: bytes) -> None:
        """Passes keys to the game. What it is too far behind to take is dropped."""
        if self._master is not None:
            with suppress(OSError):
                os.write(self._master, keys)

    def resize(self, columns: int, rows: int) -> None:
        """Takes the size of the guest's window, within the limits."""
        self._size = (min(rows or 24, MAX_ROWS), min(columns or 80, MAX_COLUMNS))
        self._apply_size()

    def pause(self) -> None:
        """Stops reading the game's output, so that it waits for a slow guest."""
        if self._master is not None:
            asyncio.get_running_loop().remove_reader(self._master)

    def resume(self) -> None:
        """Passes on the process's output, at the start and after a pause."""
        if self._master is not None:
            asyncio.get_running_loop().add_reader(self._master, self._read)

    def _apply_size(self) -> None:
        if self._master is not None:
            fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", *self._size, 0, 0))
            if self._process:
                self._process.send_signal(signal.SIGWINCH)

    def _read(self) -> bool:
        assert self._master is not None
        try:
            output = os.read(self._master, 65536)
        except OSError:
            return False
        self._show(output)
        return bool(output)

    def _detach(self) -> None:
        self.pause()
        self._master = self._process = None


def _pass_keys_as_typed(terminal: int) -> None:
    """Turns off echo and line editing, also for the keys that come before the game has started."""
    input_modes, output_modes, control_modes, local_modes, *rest = termios.tcgetattr(terminal)
    input_modes &= ~(termios.ICRNL | termios.IXON)
    local_modes &= ~(termios.ECHO | termios.ICANON | termios.ISIG)
    modes = [input_modes, output_modes, control_modes, local_modes, *rest]
    termios.tcsetattr(terminal, termios.TCSANOW, modes)
