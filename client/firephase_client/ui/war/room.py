"""The ways from the war map and a debrief to a battle that was fought, and back again."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Protocol

from firephase.locales import _
from firephase.protocol.chapters import chapters
from firephase.protocol.log import Log
from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import Sector
from firephase.rules.model.units import Side
from firephase.rules.setup.sectors import war_of
from firephase_client.ui.app import Firephase
from firephase_client.ui.kit.dialogs import in_thread
from firephase_client.ui.kit.page import Cancelled
from firephase_client.ui.war.debrief import DebriefPage
from firephase_client.ui.war.map_page import Purpose, SectorAction, WarMapPage
from firephase_client.ui.war.page import Outside


class ShowReplay(Protocol):
    """Shows one battle's log until the player leaves it."""

    async def __call__(self, log: Log, *, reviewing: bool) -> None: ...


class WarRoom:
    """Opens the pages of the war in `log`, as it stands in the battle that is `shown`."""

    def __init__(
        self, app: Firephase, log: Log, shown: Callable[[], Battle], show_replay: ShowReplay
    ) -> None:
        self._app, self._log, self._shown, self._show_replay = app, log, shown, show_replay

    async def war_map(
        self,
        reader: Side | None,
        purpose: Purpose,
        outside: Outside,
        sector: Sector | None = None,
        *,
        opening: bool = False,
    ) -> Sector | None:
        """Returns the sector that was picked, or None when the player leaves."""
        war = war_of(self._shown())
        over = self._shown().result and war.fought
        sector = sector or war.sector or (war.fought[-1].sector if over else war.open_sectors[0])
        while True:
            page = WarMapPage(self._shown, reader, sector, purpose, outside, opening=opening)
            if not (chosen := await self._app.push_screen_wait(page)):
                return None
            (deed, sector), opening = chosen, False
            fought = [past.sector for past in war_of(self._shown()).fought]
            number = [*fought, sector].index(sector) + 1
            if deed is SectorAction.PICK:
                return sector
            if deed is SectorAction.DEBRIEF:
                await self.debrief(number, reader, Outside(outside.notes))
            else:
                await self.replay(number, reviewing=deed is SectorAction.REVIEW)

    async def pick_a_replay(self) -> None:
        """Shows the war map, from which each battle is replayed or reviewed."""
        fought = war_of(self._shown()).fought
        await self.war_map(None, Purpose.REPLAYING, Outside(), fought[0].sector if fought else None)

    async def debrief(self, number: int, reader: Side | None, outside: Outside) -> None:
        """Shows how the battle of this number ended."""
        war = war_of(self._shown())
        while deed := await self._app.push_screen_wait(DebriefPage(war, number, reader, outside)):
            await self.replay(number, reviewing=deed is SectorAction.REVIEW)

    async def replay(self, number: int, *, reviewing: bool) -> None:
        """Shows one of the war's battles as an ordinary one."""

        def chapter() -> Log | None:
            return next(islice(chapters(self._log), number - 1, None), None)

        with suppress(Cancelled):
            if log := await in_thread(self._app, _("Reading the log…"), chapter):
                await self._show_replay(log, reviewing=reviewing)
