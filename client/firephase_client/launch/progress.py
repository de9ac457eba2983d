"""A bar on the terminal, while a long battle is checked before its screen opens."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import Protocol

from firephase.locales import _
from firephase_client.connection.link import Server


class _Update(Protocol):
    def __call__(self, *, completed: float, total: float) -> None: ...


@contextmanager
def showing_progress(server: Server) -> Iterator[None]:
    """Shows a bar if a catch-up takes long enough to report. It leaves no trace."""

    @cache
    def bar() -> _Update:
        # Few battles are long enough to need a bar, which takes 20 ms to import.
        from rich.console import Console
        from rich.progress import Progress

        progress = shown.enter_context(Progress(console=Console(stderr=True), transient=True))
        return partial(progress.update, progress.add_task(_("Checking the battle so far")))

    silent = server.on_progress
    if sys.stderr.isatty():
        server.on_progress = lambda done, total: bar()(completed=done, total=total)
    try:
        with ExitStack() as shown:
            yield
    finally:
        server.on_progress = silent
