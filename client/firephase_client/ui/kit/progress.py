"""A sign of work, for what takes longer than a moment."""

import asyncio
from asyncio import Future
from collections.abc import Callable
from typing import Any, TypeVar

from textual.app import App, ComposeResult
from textual.widgets import ProgressBar, Static

from firephase.locales import _
from firephase_client.ui.kit.dialogs import Dialog
from firephase_client.ui.kit.page import answer
from firephase_client.ui.kit.widgets.key_line import Shortcut
from firephase_client.ui.literal import literal

T = TypeVar("T")

_UNNOTICED = 0.3  # seconds: a shorter wait gets no dialog


class WaitBox(Dialog[bool]):
    """A box to wait under, which closes with True when `until` is done. Esc stops no work."""

    def __init__(self, heading: str, text: str, *, until: Future[Any], stop: str = "") -> None:
        super().__init__(heading)
        self._until, self._stop = until, stop
        self._text = Static(literal(text))
        self._bar = ProgressBar(total=1, show_eta=False)
        self._bar.display = False  # until there is something to measure

    def body(self) -> ComposeResult:
        yield self._text
        yield self._bar

    def on_mount(self) -> None:
        self._until.add_done_callback(lambda _done: self.call_later(self.repaint))

    def advance(self, done: int, total: int, text: str) -> None:
        """Shows how far the work has come."""
        if self.is_mounted:
            self._text.update(literal(text))
            self._bar.display = True
            self._bar.update(total=total, progress=done)

    def repaint(self) -> None:
        """Closes if the work is done, which it may have been under another dialog."""
        if self._until.done():
            self.close(True)

    def way_out(self) -> Shortcut:
        return super().way_out()._replace(label=self._stop or _("give up"))


async def waiting(app: App[Any], dialog: WaitBox, task: Future[T]) -> T:
    """Returns the task's result, under the dialog if it is slow. Giving up raises `Cancelled`."""
    try:
        await asyncio.wait([task], timeout=_UNNOTICED)
        if not task.done():
            await answer(app, dialog)
        return task.result()
    finally:
        task.cancel()


async def in_thread(app: App[Any], text: str, work: Callable[[], T]) -> T:
    """Does slow work while the screen stays alive. Giving it up raises `Cancelled`."""
    task = asyncio.ensure_future(asyncio.to_thread(work))
    return await waiting(app, WaitBox(_("One moment"), text, until=task), task)
