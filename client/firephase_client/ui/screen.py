"""What every screen shares: keys in their order, and closing once."""

import asyncio
from collections import deque
from collections.abc import Coroutine
from typing import Any, TypeVar, cast

from textual import events
from textual.screen import Screen
from textual.widget import Widget

from firephase_client.keys import hotkey
from firephase_client.ui.terminal.app import TerminalApp
from firephase_client.user.settings import Settings

T = TypeVar("T")

_MOST_TYPED_AHEAD = 500
_RIGHT_BUTTON = 3
_MOST_HOPS = 200  # a widget that is never done must not hold the keys for ever


class Game(TerminalApp, inherit_bindings=False):
    """The app as its screens know it. It keeps the keys that are typed ahead in their order."""

    def __init__(self, settings: Settings, *, force_ascii: bool, guest: bool) -> None:
        super().__init__(settings, force_ascii=force_ascii, guest=guest)
        self._typed: deque[events.Key | events.Paste] = deque(maxlen=_MOST_TYPED_AHEAD)

    def repaint(self) -> None:
        """Repaints whichever screen is on top."""
        if isinstance(self.screen, GameScreen):
            self.screen.repaint()

    async def take_input(self, event: events.Event) -> None:
        """Keys and pastes go through the queue. The right button is Esc, wherever it points."""
        match event:
            case events.Key() | events.Paste():
                self._typed.append(event)
                await self.feed_keys()
            case events.MouseDown(button=button) if button == _RIGHT_BUTTON:
                await self.take_input(events.Key("escape", None))
            case events.MouseUp(button=button) if button == _RIGHT_BUTTON:
                pass
            case _:
                await super().take_input(event)

    async def feed_keys(self) -> None:
        """Each key waits until the one before has had its effect, so none goes astray."""
        while self._typed and isinstance(screen := self.screen, GameScreen) and screen.listening:
            event = self._typed.popleft()
            if isinstance(event, events.Key):
                key = hotkey(event.key, event.character)
                if screen.take_key(key, event):
                    continue
                if key.startswith("ctrl+"):  # a text field knows these by their Latin letters
                    event = events.Key(key, None)
            await super().take_input(event)
            screen.start(screen.widgets_done())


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
