"""The app: the user's own server, and his other battles. What it shows is up to a flow."""

from collections.abc import Awaitable, Callable

from firephase.locales import _
from firephase_client.connection.link import Server
from firephase_client.hosting.embedded import Embedded
from firephase_client.my_battles.battle import MyBattle
from firephase_client.my_battles.watch import Alerts, BattleTracker
from firephase_client.problems import TROUBLES, describe
from firephase_client.ui.screen import Game
from firephase_client.user.settings import Settings

Flow = Callable[["Firephase"], Awaitable[object]]

_WATCH_DELAY = 1  # seconds: the first frame does not wait for the user's other battles


class Firephase(Game, inherit_bindings=False):
    """The game's Textual app, which runs one flow and exits when that ends."""

    CSS_PATH = "app.tcss"
    TITLE = "Firephase"

    def __init__(
        self,
        flow: Flow,
        settings: Settings,
        hosting: Embedded,
        *,
        force_ascii: bool = False,
        guest: bool = False,
        home_server: Server | None = None,
    ) -> None:
        """A `guest` plays on somebody else's machine, and gets nothing that touches its files.

        All of his battles are on his `home_server`.
        """
        super().__init__(settings, force_ascii=force_ascii, guest=guest)
        self.hosting, self._flow, self._home_server = hosting, flow, home_server
        self._battles_watched: BattleTracker | None = None

    def watch_battles(self) -> BattleTracker:
        """The user's battles on servers. From the first call on, he is told when one waits."""
        if not self._battles_watched:
            watch = self._battles_watched = BattleTracker(self._home_server)
            Alerts(watch, lambda: self.bell() if self.settings.bell else None, self.name_window)
            self.run_worker(watch.run())
        return self._battles_watched

    def waiting_battles(self) -> list[MyBattle]:
        """Lists the battles on servers that wait for the user, the most urgent first."""
        return sorted((b for b in self.watch_battles().battles if b.waits), key=lambda b: b.rank)

    def on_mount(self) -> None:
        self.run_worker(self._run_flow())
        self.set_timer(_WATCH_DELAY, self.watch_battles)

    async def _run_flow(self) -> None:
        try:
            await self._flow(self)
        except TROUBLES as trouble:
            self.exit_message = describe(trouble, _("the server"))
        self.exit()
