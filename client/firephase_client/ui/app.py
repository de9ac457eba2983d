"""The app: the user's settings, and the order of his keys. What it shows is up to a flow."""

from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual import events

from firephase.files.text import FileError
from firephase.locales import _
from firephase_client.connection.hosting import Hosting
from firephase_client.problems import TROUBLES, describe
from firephase_client.settings import Settings
from firephase_client.ui.keys import hotkey
from firephase_client.ui.palette import PALETTES
from firephase_client.ui.terminal.app import TerminalApp
from firephase_client.ui.view import View

Flow = Callable[["Firephase"], Awaitable[object]]

_MOST_TYPED_AHEAD = 500


class Firephase(TerminalApp, inherit_bindings=False):
    CSS_PATH = "app.tcss"
    TITLE = "Firephase"

    def __init__(
        self,
        flow: Flow,
        settings: Settings,
        hosting: Hosting | None = None,
        *,
        force_ascii: bool = False,
        guest: bool = False,
    ) -> None:
        """A `guest` plays on somebody else's machine, and gets nothing that touches its files."""
        super().__init__(guest=guest)
        self.settings, self.hosting = settings, hosting
        self._flow, self._force_ascii = flow, force_ascii
        self._typed: deque[events.Key] = deque(maxlen=_MOST_TYPED_AHEAD)

    @property
    def palette(self) -> str:
        chosen = self.settings.palette
        return chosen if chosen in PALETTES and not self.no_color else super().palette

    @property
    def ascii(self) -> bool:
        return self._force_ascii or self.settings.ascii or super().ascii

    def repaint(self) -> None:
        if isinstance(self.screen, View):
            self.screen.repaint()

    def save_settings(self) -> None:
        with suppress(FileError):  # they still hold until the program ends
            self.settings.save()

    def on_mount(self) -> None:
        self.run_worker(self._run_flow())

    async def take_input(self, event: events.Event) -> None:
        """Keys go through the queue."""
        if isinstance(event, events.Key):
            self._typed.append(event)
            await self.feed_keys()
        else:
            await super().take_input(event)

    async def feed_keys(self) -> None:
        """Keys wait while one screen gives way to another, so none goes to the wrong one."""
        while self._typed and isinstance(view := self.screen, View) and view.listening:
            event = self._typed.popleft()
            press = hotkey(event.key, event.character)
            if view.focused is None:
                view.press(press)
            else:  # a text field: the keys that end it go through it too, to keep their order
                view.listening = press not in ("enter", "escape")
                await super().take_input(event)

    async def _run_flow(self) -> None:
        try:
            await self._flow(self)
        except TROUBLES as trouble:
            self.exit_message = describe(trouble, _("the server"))
        self.exit()
