"""The app: the terminal's quirks and the user's settings. What it shows is up to a flow."""

import codecs
import sys
import traceback
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from textual import events
from textual.app import App

from firephase.files.text import FileError
from firephase.locales import _
from firephase_client.connection.hosting import Hosting
from firephase_client.home import home
from firephase_client.problems import TROUBLES, describe
from firephase_client.settings import Settings
from firephase_client.ui.keys import hotkey
from firephase_client.ui.palette import PALETTES, detect_palette
from firephase_client.ui.view import View

Flow = Callable[["Firephase"], Awaitable[object]]

_QUIT_KEYS = ("ctrl+q", "ctrl+c")
_MOST_TYPED_AHEAD = 500


class Firephase(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    TITLE = "Firephase"
    ENABLE_COMMAND_PALETTE = False  # its screenshot command would write files on an SSH host
    ALLOW_SELECT = False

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
        super().__init__(ansi_color=True)
        self.settings, self.hosting, self.guest = settings, hosting, guest
        self.last_words = ""  # why it ended, if something went wrong
        self._flow, self._force_ascii = flow, force_ascii
        self._detected_palette = detect_palette()
        self._typed: deque[events.Key] = deque(maxlen=_MOST_TYPED_AHEAD)
        _forgive_invalid_input()

    @property
    def palette(self) -> str:
        chosen = self.settings.palette
        return chosen if chosen in PALETTES and not self.no_color else self._detected_palette

    @property
    def ascii(self) -> bool:
        return self._force_ascii or self.settings.ascii

    def repaint(self) -> None:
        if isinstance(self.screen, View):
            self.screen.repaint()

    def save_settings(self) -> None:
        with suppress(FileError):  # they still hold until the program ends
            self.settings.save()

    def on_mount(self) -> None:
        self.run_worker(self._run_flow())

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key) or event.is_forwarded:
            await super().on_event(event)
        elif hotkey(event.key, event.character) in _QUIT_KEYS:
            self.exit()
        else:
            self._typed.append(event)
            await self.feed_keys()

    async def feed_keys(self) -> None:
        """Keys wait while one screen gives way to another, so none goes to the wrong one."""
        while self._typed and isinstance(view := self.screen, View) and view.listening:
            event = self._typed.popleft()
            press = hotkey(event.key, event.character)
            if view.focused is None:
                view.press(press)
            else:  # a text field: the keys that end it go through it too, to keep their order
                view.listening = press not in ("enter", "escape")
                await super().on_event(event)

    async def _run_flow(self) -> None:
        try:
            await self._flow(self)
        except TROUBLES as trouble:
            self.last_words = describe(trouble, _("the server"))
        self.exit()

    def _fatal_error(self) -> None:
        """Textual's own report shows local variables, and a seat's token may be among them."""
        error = getattr(self._exception, "error", self._exception)
        report = home() / "crash.log"
        with suppress(OSError):
            report.write_text("".join(traceback.format_exception(error)), encoding="utf-8")
        self.last_words = _("The game hit a fault of its own. The battle is saved.")
        if not self.guest:
            self.last_words += " " + _("The details are in {file}.").format(file=report)
        self._close_messages_no_wait()


def _forgive_invalid_input() -> None:
    """Textual decodes the keyboard strictly, so one byte that is not UTF-8 would end the app."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="ignore")
        vars(linux_driver)["getincrementaldecoder"] = lambda _encoding: lenient
