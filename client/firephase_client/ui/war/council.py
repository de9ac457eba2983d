"""Between a live war's battles: each page opens as it falls due, and by a key after that."""

from functools import partial
from typing import Any

from firephase.locales import _
from firephase.rules.model.events import Phase
from firephase.rules.model.orders import Order, PickSector
from firephase.rules.model.units import Side
from firephase.rules.model.war import War
from firephase.rules.setup.proposals import proposed_sector, proposing
from firephase.rules.setup.sectors import war_of
from firephase.words.names import side_name
from firephase_client.keys import Action
from firephase_client.play.controller import Controller
from firephase_client.play.mustering import Mustering
from firephase_client.play.war import debriefs_owed
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.mode import KeyAction, Mode
from firephase_client.ui.battle.modes.preparing import AskOrder, Preparing, unless_overtaken
from firephase_client.ui.text import Span
from firephase_client.ui.war.map_page import Purpose
from firephase_client.ui.war.muster_page import MusterPage
from firephase_client.ui.war.page import Outside
from firephase_client.ui.war.room import ShowReplay, WarRoom


class Council(Preparing):
    """Opens the pages between battles: the debrief, the war map, the muster, the placement."""

    def __init__(
        self,
        app: Firephase,
        show_replay: ShowReplay,
        mode: Mode[Any],
        controller: Controller,
        ask_placement: AskOrder,
    ) -> None:
        super().__init__(mode, controller, self._ask_order)
        self._app, self._ask_placement = app, ask_placement
        self._room = WarRoom(app, controller.session.log, lambda: controller.battle, show_replay)
        fought = len(war_of(controller.session.log.battle).fought)
        self._debriefed = fought - debriefs_owed(controller.entries, controller.cursor.sides)
        self._mapped: set[tuple[int, bool]] = set()  # by battle, and whether it had its sector

    @property
    def _war(self) -> War:
        return war_of(self._controller.battle)

    @property
    def _reader(self) -> Side | None:
        """In hot-seat both sides read, so no verdict is worded for either."""
        sides = self._controller.cursor.sides
        return sides[0] if len(sides) == 1 else None

    def open_if_due(self) -> None:
        """Opens the next page that is due. The war's last debrief is in its result instead."""
        controller, war = self._controller, self._war
        if self._showing or controller.battle.result or not self._mode.screen.is_active:
            return
        if len(war.fought) > self._debriefed:
            self._debriefed += 1
            self._show(self._room.debrief(self._debriefed, self._reader, self._outside()))
        elif self._map_is_due:
            self._show(self._look(self._outside()))
        else:
            super().open_if_due()

    def actions(self) -> list[KeyAction]:
        """Adds the key of the war map, which works at any time."""
        preparing = self._controller.battle.preparing
        look = KeyAction(Action.WAR_MAP, self._open_map, urgent=preparing and not self._due)
        return [*super().actions(), look]

    def hint(self) -> Span | None:
        battle = self._controller.battle
        if battle.result or battle.phase not in (Phase.SECTOR, Phase.MUSTER):
            return super().hint()
        picking = battle.phase is Phase.SECTOR
        if self._due:
            return Span(_("Space opens the war map.") if picking else _("Space opens the muster."))
        words = _("{side} is picking a sector.") if picking else _("{side} is mustering.")
        return Span(words.format(side=side_name(battle.side)), "dim")

    @property
    def _map_is_due(self) -> bool:
        """Whoever does not pick sees the map while he waits, and the sector before he musters."""
        controller, battle, war = self._controller, self._controller.battle, self._war
        if not (battle.preparing and controller.ready) or controller.playing:
            return False
        sides = controller.cursor.sides
        picking = battle.phase is Phase.SECTOR and battle.side in sides
        mustered = any(side in war.fielded for side in sides)
        return not (picking or mustered or (war.number, bool(war.sector)) in self._mapped)

    def _outside(self) -> Outside:
        """A spectator who has walked away must not miss the next battle."""
        controller = self._controller
        watching = not controller.cursor.sides
        return Outside(self._mode.notes, lambda: watching and not controller.battle.preparing)

    def _open_map(self) -> None:
        if (side := self._due) and self._controller.battle.phase is Phase.SECTOR:
            self._open(side)
        else:
            self._show(self._look(Outside(self._mode.notes)))

    async def _look(self, outside: Outside) -> None:
        reader = self._controller.own_side
        await self._room.war_map(reader, Purpose.LOOKING, outside, opening=self._is_opening)
        self._mapped.add((self._war.number, bool(self._war.sector)))

    @property
    def _is_opening(self) -> bool:
        return not (self._mapped or self._war.fought) and self._controller.battle.preparing

    async def _ask_order(self, host: Mode[Any], side: Side) -> Order | None:
        phase = self._controller.battle.phase
        if phase is Phase.DEPLOY:
            return await self._ask_placement(host, side)
        asking = self._sector(side) if phase is Phase.SECTOR else self._muster(side)
        return await unless_overtaken(host, self._controller, side, asking)

    async def _sector(self, side: Side) -> Order | None:
        war, opening = self._war, self._is_opening
        proposed = proposed_sector(war, side, proposing(war, side))
        self._mapped.add((war.number, False))
        outside = Outside(self._mode.notes)
        sector = await self._room.war_map(side, Purpose.PICKING, outside, proposed, opening=opening)
        if not sector:
            return None
        self._mapped.add((war.number, True))
        return PickSector(sector.id)

    async def _muster(self, side: Side) -> Order | None:
        controller, battle = self._controller, self._controller.battle
        random = proposing(self._war, side)
        kept, keep = controller.notes.drafts_of(battle, side), partial(controller.keep_drafts, side)
        page = MusterPage(Mustering(battle, side, random, kept, keep), Outside(self._mode.notes))
        return await self._app.push_screen_wait(page)
