"""What every screen shares: keys in their order, and closing once."""

import asyncio
from collections.abc import Coroutine
from typing import Any, Protocol, TypeVar, cast

from textual import events
from textual.screen import Screen
from textual.widget import Widget

from firephase_client.user.settings import Settings

T = TypeVar("T")

_MOST_HOPS = 200  # a widget that is never done must not hold the keys for ever


class Game(Protocol):
    """What a screen may ask of the app."""

    settings: Settings
    guest: bool
    too_small: bool

    @property
    def palette(self) -> str:
        """The name of the palette in use."""

    @property
    def ascii(self) -> bool:
        """Whether frames and bars are drawn in ASCII."""

    def write(self, output: str) -> None:
        """Sends this straight to the terminal."""

    def repaint(self) -> None:
        """Repaints whichever screen is on top."""

    async def feed_keys(self) -> None:
        """Hands the keys that are waiting to the screen on top."""


def game_of(widget: Widget) -> Game:
    """The app that shows this widget."""
    return cast(Game, widget.app)


class GameScreen(Screen[T], inherit_bindings=False):
    """A screen that gets its keys one at a time, and only while it is `listening`."""

    def __init__(self) -> None:
        super().__init__()
        self.listening = False  # not until it is drawn, nor while it opens another screen
        self._closed_by_us = False
        self._jobs = 0

    @property
    def game(self) -> Game:
        """The app that shows this screen."""
        return game_of(self)

    def take_key(self, key: str, event: events.Key) -> bool:
        """Acts on a key, named as on a Latin layout. False passes it to the focused widget."""
        return False

    def repaint(self) -> None:
        """Brings the screen up to date, on its return and after the settings change."""

    def repaint_at_once(self) -> None:
        """Does so without waiting for Textual's next frame, if the screen has a way to."""
        self.repaint()

    def close(self, result: T) -> None:
        """Ends the screen with this result. A second call does nothing."""
        if not self._closed_by_us and self.is_active:
            self._closed_by_us, self.listening = True, False
            self.dismiss(result)

    def start(self, job: Coroutine[Any, Any, object]) -> None:
        """Runs something that waits, such as a dialog. Keys wait until it is over."""

        async def then_listen() -> None:
            if self._closed_by_us:  # its dialog would be left over another screen
                job.close()
                return
            await job
            self._jobs -= 1
            self._listen()

        self._jobs, self.listening = self._jobs + 1, False
        self.run_worker(then_listen())

    async def widgets_done(self) -> None:
        """Waits until every widget has dealt with its messages, and with those that they led to."""
        for _ in range(_MOST_HOPS):
            await asyncio.sleep(0)
            nodes = (self.app, *self.walk_children(with_self=True))
            if not any(node.message_queue_size for node in nodes):
                return

    def _listen(self) -> None:
        if self.is_attached:
            self.repaint()
        self.listening = not (self._jobs or self._closed_by_us)
        self.app.call_later(self.game.feed_keys)

    def on_screen_resume(self) -> None:
        """Listens again, once it is drawn."""
        self.call_after_refresh(self._listen)
