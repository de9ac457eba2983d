"""Ending and suspending the game as other programs do, with the terminal put back first."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from textual.app import App

_ENDING = ("SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT")


@contextmanager
def signals_handled(app: App[None]) -> Iterator[None]:
    """Handles signals while the app has the terminal. After signal n, it exits with 128 + n."""
    loop = asyncio.get_running_loop()
    with ExitStack() as undoing:

        def handle(number: int, action: Callable[[], object]) -> None:
            before = signal.signal(number, lambda *_: loop.call_soon_threadsafe(action))
            undoing.callback(signal.signal, number, before)

        for number in signal.Signals:
            if number.name in _ENDING and signal.getsignal(number) != signal.SIG_IGN:
                handle(number, partial(app.exit, return_code=128 + number))
            elif number.name == "SIGTSTP":
                handle(number, partial(app.call_later, suspend, app))
        yield


def suspend(app: App[None]) -> None:
    """Gives the terminal back to the shell until `fg`. With no shell there, nothing stops."""
    if sys.platform != "win32":
        import termios

        with app.suspend():
            # The whole job stops, since under `make play` the shell waits for make.
            os.killpg(0, signal.SIGTSTP)
            with suppress(termios.error):
                termios.tcdrain(0)  # after `bg`, this stops it again
