"""The app: the user's settings, and the order of his keys. What it shows is up to a flow."""

from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from textual import events

from firephase.locales import _
from firephase_client.connection.hosting import Hosting, OpenHosting
from firephase_client.connection.link import Server
from firephase_client.keys import hotkey
from firephase_client.my_battles.watch import Alerts, BattleTracker
from firephase_client.problems import TROUBLES, describe
from firephase_client.ui.palette import use_palette
from firephase_client.ui.screen import GameScreen
from firephase_client.ui.terminal.app import TerminalApp
from firephase_client.user.settings import PALETTES, Settings

Flow = Callable[["Firephase"], Awaitable[object]]

_MOST_TYPED_AHEAD = 500
_RIGHT_BUTTON = 3
_WATCH_DELAY = 1  # seconds: the first frame does not wait for the user's other battles


class Firephase(TerminalApp, inherit_bindings=False):
    """The game's Textual app, which runs one flow and exits when that ends."""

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
        home_server: Server | None = None,
        open_hosting: OpenHosting | None = None,
    ) -> None:
        """A `guest` plays on somebody else's machine, and gets nothing that touches its files.

        All of his battles are on his `home_server`.
        """
        super().__init__(guest=guest)
        self.settings, self.hosting, self.open_hosting = settings, hosting, open_hosting
        self._flow, self._force_ascii = flow, force_ascii
        self._typed: deque[events.Key | events.Paste] = deque(maxlen=_MOST_TYPED_AHEAD)
        self.may_exit: Callable[[], Awaitable[bool]] | None = None  # Ctrl+Q asks it first
        self._asking_to_exit = False
        self._home_server = home_server
        self._battles_watched: BattleTracker | None = None
        self.animation_level = "none"  # of Textual's widgets: each frame costs a slow link
        use_palette(self, self.palette)

    @property
    def palette(self) -> str:
        """The one in the settings, or else the terminal's. NO_COLOR goes before both."""
        chosen = self.settings.palette
        return chosen if chosen in PALETTES and not self.no_color else super().palette

    @property
    def ascii(self) -> bool:
        """Whether the command line, the settings or the encoding asks for ASCII frames."""
        return self._force_ascii or self.settings.ascii or super().ascii

    def repaint(self) -> None:
        """Repaints whichever screen is on top."""
        if isinstance(self.screen, GameScreen):
            self.screen.repaint()

    def restyle(self) -> None:
        """Draws every screen anew, after the settings have changed."""
        use_palette(self, self.palette)
        for screen in self.screen_stack:
            screen.query("*").refresh()

    def watch_battles(self) -> BattleTracker:
        """The user's battles on servers. From the first call on, he is told when one waits."""
        if not self._battles_watched:
            watch = self._battles_watched = BattleTracker(self._home_server)
            Alerts(watch, lambda: self.bell() if self.settings.bell else None, self.name_window)
            self.run_worker(watch.run())
        return self._battles_watched

    def request_exit(self) -> None:
        """A second Ctrl+Q, while the question is open, is a yes."""

        async def ask(may_exit: Callable[[], Awaitable[bool]]) -> None:
            if await may_exit():
                self.exit()
            self._asking_to_exit = False

        if self.may_exit and not self._asking_to_exit:
            self._asking_to_exit = True
            self.run_worker(ask(self.may_exit))
        else:
            self.exit()

    @contextmanager
    def asking_before_exit(self, question: Callable[[], Awaitable[bool]]) -> Iterator[None]:
        """While this lasts, Ctrl+Q needs a yes to `question`, and then to any earlier one."""
        earlier = self.may_exit

        async def both() -> bool:
            return await question() and (not earlier or await earlier())

        self.may_exit = both
        try:
            yield
        finally:
            self.may_exit = earlier

    def on_mount(self) -> None:
        self.run_worker(self._run_flow())
        self.set_timer(_WATCH_DELAY, self.watch_battles)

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

    async def _run_flow(self) -> None:
        try:
            await self._flow(self)
        except TROUBLES as trouble:
            self.exit_message = describe(trouble, _("the server"))
        self.exit()
