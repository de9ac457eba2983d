"""Every use of Textual's internals, each with its reason.

Each has a test in tests/client/ui/terminal/test_patches.py, which fails once it is not needed.
"""

import asyncio
import os
import select
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from io import TextIOWrapper
from typing import Any, TypeVar

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen

from firephase_client.ui.terminal.encoding import respelled, terminal_encoding
from firephase_client.ui.terminal.sequences import ESCAPE_DELAY, Splitter
from firephase_client.ui.terminal.signals import signals_handled

T = TypeVar("T")

UNIX_DRIVER = "textual.drivers.linux_driver"  # the module that Textual imports as an app starts


class InputParser:
    """Textual's parser, given only what it understands.

    By itself it types out any other sequence as keys, ignores old-style mouse reports, and
    believes any report of the window's size.
    """

    def __init__(self, encoding: str = "utf-8", debug: bool = False) -> None:
        self._splitter, self._parser = Splitter(encoding), XTermParser(debug)

    def parse(self, data: bytes, now: float) -> Iterator[Message]:
        """The events that are whole by `now`. Call it with no data too, as time passes."""
        for piece in self._splitter.feed(data, now):
            if isinstance(piece, events.Paste):
                yield piece
            elif piece == "\x1b":
                yield events.Key("escape", piece)
            else:
                yield from self._parser.feed(piece)

    def feed(self, text: str) -> Iterator[Message]:
        """Textual's Windows driver calls this."""
        return self.parse(text.encode(errors="ignore"), time.monotonic())

    def tick(self) -> Iterator[Message]:
        """Textual's Windows driver calls this."""
        return self.feed("")


class PatchedApp(App[None], inherit_bindings=False, inherit_css=False):
    """An app on our driver, whose faults all end in `panic`."""

    def __init__(self, *, ansi_color: bool) -> None:
        super().__init__(ansi_color=ansi_color)
        # It has no public way to leave out the two widgets that every screen gets for these.
        self._disable_tooltips = self._disable_notifications = True

    @property
    def ascii(self) -> bool:
        """Whether frames, bars and signs are drawn in ASCII."""
        return False

    def get_driver_class(self) -> type[Driver]:
        """Textual's driver for this system, under ours."""
        if sys.platform == "win32":
            from textual.drivers import win32

            vars(win32)["XTermParser"] = InputParser
        ours = _AnyDriver if sys.platform == "win32" else _UnixDriver
        return type("Driver", (ours, super().get_driver_class()), {})

    async def push_screen_wait(self, screen: Screen[T]) -> T:  # type: ignore[override]
        """Textual's own first does the app's chores, and the app dies if the worker is stopped."""
        return await asyncio.shield(self.push_screen(screen, wait_for_dismiss=True))

    def write(self, output: str) -> None:
        """Straight to the terminal, for which Textual has no public way."""
        if self._driver:
            self._driver.write(output)

    def _fatal_error(self) -> None:
        """Textual's own report shows local variables, and a seat's token may be among them."""
        error = getattr(self._exception, "error", self._exception)
        self.panic("".join(traceback.format_exception(error)))


class _Output(TextIOWrapper):
    """An error would end Textual's writing thread, and the app would wait for it for ever."""

    def write(self, text: str, /) -> int:
        with suppress(OSError):
            return super().write(text)
        return 0

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


class _AnyDriver(Driver):
    """Goes before the system's driver, and adds only to its public methods."""

    def __init__(self, app: PatchedApp, **options: Any) -> None:
        super().__init__(app, **options)
        self._game, self._encoding, self._signals = app, terminal_encoding(), ExitStack()
        for stale in ("COLUMNS", "LINES"):  # Textual would believe them after any resize
            os.environ.pop(stale, None)

    def start_application_mode(self) -> None:
        self._signals.enter_context(signals_handled(self._game))
        super().start_application_mode()  # type: ignore[safe-super]

    def close(self) -> None:
        super().close()
        self._signals.close()

    def write(self, data: str) -> None:
        output = respelled(data, self._encoding) if self._game.ascii else data
        super().write(output)  # type: ignore[safe-super]


class _UnixDriver(_AnyDriver):
    """Goes before Textual's driver for Linux and macOS."""

    exit_event: threading.Event
    fileno: int

    def __init__(self, app: PatchedApp, **options: Any) -> None:
        super().__init__(app, **options)
        screen = os.dup(1 if os.isatty(1) else 2)  # an SSH guest is shown nothing of stderr
        self._file = _Output(os.fdopen(screen, "wb"), self._encoding, "replace")
        # Textual's handlers stop this process alone, even with no shell to start it again.
        for number in (signal.SIGTSTP, signal.SIGCONT):
            signal.signal(number, signal.SIG_DFL)

    def run_input_thread(self) -> None:
        """Textual's own dies of a byte that is not UTF-8, and spins when the window closes."""
        parser = InputParser(self._encoding)
        while not self.exit_event.is_set():
            data = b""
            if select.select([self.fileno], [], [], ESCAPE_DELAY)[0]:
                with suppress(OSError):
                    data = os.read(self.fileno, 4096)
                if not data:
                    self._loop.call_soon_threadsafe(self._game.exit)
                    return
            for message in parser.parse(data, time.monotonic()):
                self.process_message(message)
