"""The war map: the board, and under it the highlighted sector. The next one is picked here."""

from collections.abc import Callable, Hashable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from firephase.locales import _, pgettext
from firephase.rules.fold_war import battlefield
from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import Sector
from firephase.rules.model.units import Side
from firephase.rules.model.war import War
from firephase.rules.setup.sectors import war_of
from firephase.words.council import war_outcome
from firephase.words.names import named, phase_words, side_name
from firephase_client.play.war import battle_number
from firephase_client.ui.battle.dialogs import read_mission
from firephase_client.ui.kit.page import Shortcut
from firephase_client.ui.text import Line, Span, beside, fit, rule, width_of
from firephase_client.ui.war.board import SectorLink, WarBoard, lanes, neighbour
from firephase_client.ui.war.page import Outside, WarPage
from firephase_client.ui.war.rosters import rosters_page
from firephase_client.ui.war.sectors import campaign_lines, gains_lines, sector_lines, thumbnail

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_DETAILS = 10  # rows that the board leaves to the sector, if it can


class Purpose(Enum):
    """What the map is open for, and so what Enter does."""

    PICKING = auto()
    LOOKING = auto()
    REPLAYING = auto()


class SectorAction(Enum):
    """What is to be done with a sector."""

    PICK = auto()
    DEBRIEF = auto()
    REPLAY = auto()
    REVIEW = auto()


class Chosen(NamedTuple):
    """What the page closes with."""

    deed: SectorAction
    sector: Sector


class WarMapPage(WarPage[Chosen]):
    """Shows the war of the `shown` battle. With `opening`, its briefing comes first."""

    def __init__(
        self,
        shown: Callable[[], Battle],
        reader: Side | None,
        sector: Sector,
        purpose: Purpose = Purpose.LOOKING,
        outside: Outside = Outside(),  # noqa: B008
        *,
        opening: bool = False,
    ) -> None:
        self._shown, self._battle = shown, shown()
        super().__init__(named(self._war.campaign.name), outside)
        self._own, self._reader = reader, reader or self._war.campaign.first
        self._sector, self._purpose, self._opening = sector, purpose, opening

    @property
    def _war(self) -> War:
        return war_of(self._battle)

    def keep_up(self) -> None:
        """Goes to a sector as it is picked."""
        if (battle := self._shown()) is not self._battle:
            before, self._battle = self._war.sector, battle
            if (picked := self._war.sector) and picked is not before:
                self._sector, self._top = picked, 0
            self.repaint()

    # Input

    def shortcuts(self) -> list[Shortcut]:
        """A battle that is over may be replayed and reviewed, even while the war goes on."""
        onward = _("next battle") if self._purpose is Purpose.REPLAYING else _("next sector")
        keys = [self._enter(), Shortcut("space", onward, self._next_sector)]
        if self._more or self._top:
            keys.append(Shortcut("pagedown", _("more"), partial(self.wheel, 4)))
        if self._is_fought:
            keys.append(Shortcut("r", _("review"), partial(self._choose, SectorAction.REVIEW)))
            replay = _("replay") * (self._purpose is not Purpose.REPLAYING)
            keys.append(Shortcut("v", replay, partial(self._choose, SectorAction.REPLAY)))
            keys.append(Shortcut("d", _("losses"), partial(self._choose, SectorAction.DEBRIEF)))
        if self._war.fighters:
            keys.append(Shortcut("tab", _("rosters"), self._read_rosters))
        if not self._opening:  # No sector is lit while the briefing is read.
            keys.append(Shortcut("i", _("mission"), self._read_mission))
        return [
            *keys,
            Shortcut("b", _("the war") * (not self._opening), self._toggle_opening),
            Shortcut("pageup", "", partial(self.wheel, -4)),
            *(Shortcut(key, "", partial(self._step, *way)) for key, way in _ARROWS.items()),
        ]

    def _enter(self) -> Shortcut:
        war, sector = self._war, self._sector
        if self._opening:
            return Shortcut("enter", _("go on"), self._toggle_opening)
        if self._purpose is Purpose.LOOKING:
            return Shortcut("enter", _("go on"), partial(self.close, None))
        if self._purpose is Purpose.PICKING and sector in war.open_sectors:
            return Shortcut("enter", _("fight here"), partial(self._choose, SectorAction.PICK))
        under_way = sector is war.sector and not self._battle.preparing
        if self._purpose is Purpose.REPLAYING and (self._is_fought or under_way):
            return Shortcut("enter", _("replay"), partial(self._choose, SectorAction.REPLAY))
        return Shortcut("enter", "", self.app.bell)

    @property
    def _is_fought(self) -> bool:
        return not self._opening and any(past.sector is self._sector for past in self._war.fought)

    def follow_link(self, link: Hashable) -> None:
        """The first click on a sector highlights it, and a second is an Enter."""
        assert isinstance(link, SectorLink)
        if link.sector != self._sector.id or self._opening:
            self._go_to(self._war.campaign.sector(link.sector))
        elif self._purpose is not Purpose.LOOKING and (run := self._enter().run):
            run()

    def _step(self, dx: int, dy: int) -> None:
        beside_it = neighbour(self._war.campaign, self._sector, dx, dy)
        self._go_to(self._sector if self._opening else beside_it)

    def _next_sector(self) -> None:
        """Goes round those that can be picked, the battles of a replay, or else round all."""
        campaign = self._war.campaign
        sectors = [*(sector for lane in lanes(campaign) for sector in lane.sectors), campaign.last]
        battles = [*(past.sector for past in self._war.fought), *filter(None, [self._war.sector])]
        if self._purpose is Purpose.REPLAYING and battles:
            later = battles[battles.index(self._sector) + 1 :] if self._sector in battles else []
            self._go_to([*later, *battles][0])
            return
        at = sectors.index(self._sector) + (not self._opening)
        pickable = self._war.open_sectors if self._purpose is Purpose.PICKING else sectors
        self._go_to(next(sector for sector in sectors[at:] + sectors if sector in pickable))

    def _go_to(self, sector: Sector) -> None:
        self._sector, self._opening, self._top = sector, False, 0

    def _toggle_opening(self) -> None:
        self._opening, self._top = not self._opening, 0

    def _choose(self, deed: SectorAction) -> None:
        self.close(Chosen(deed, self._sector))

    def _read_rosters(self) -> None:
        self.app.push_screen(rosters_page(self._war, self._reader))

    def _read_mission(self) -> None:
        read_mission(self.app, Battle.start(battlefield(self._war, self._sector)))

    # Drawing

    def draw(self, width: int, height: int) -> list[Line]:
        war, gains = self._war, gains_lines(self._war, self._reader, width)
        room = min(height // 2, height - len(gains) - _DETAILS)
        room = max(room, min(2 * len(lanes(war.campaign)), 8))
        board = WarBoard(war, self._reader, None if self._opening else self._sector).draw(
            width, room
        )
        above = [*board, *gains, self._heading_line(width)]
        return above + self._details(width, height - len(above))

    def _heading_line(self, width: int) -> Line:
        title = named(self._war.campaign.name if self._opening else self._sector.scenario.name)
        right = Span(" " + self._state(), "key")
        left = [Span(title + " ", "title")]
        war = self._war
        if self._sector is war.sector and not (self._opening or war.at_last_battle):
            left.append(Span(_("picked by {side}").format(side=side_name(war.picker)) + " ", "dim"))
        room = width - width_of([right])
        return [*fit([*left, *rule(max(0, room - width_of(left)))], room), right]

    def _state(self) -> str:
        battle = self._battle
        if battle.result:
            return war_outcome(battle.result.winner)
        number = _("Battle {n}/{of}").format(n=battle_number(battle), of=self._war.campaign.battles)
        if self._purpose is Purpose.PICKING:
            words = _("on to the last battle") if self._war.at_last_battle else _("pick a sector")
            return f"{number}. {side_name(battle.side)}: {words}"
        if battle.waits_for(self._own):
            return f"{number}: " + pgettext("battle list", "your turn")
        return f"{number}: {phase_words(battle.side, battle.phase)}"

    def _details(self, width: int, height: int) -> list[Line]:
        picture: list[Line] = []
        if not self._opening:
            plain = self.game.ascii or self.game.palette == "mono"
            columns = width // 3 - 1 if width < 100 else width // 2
            picture = thumbnail(self._sector.scenario, columns, height, plain=plain)
        room = width - max(map(width_of, picture), default=-1) - 1
        told = (
            campaign_lines(self._war.campaign, room)
            if self._opening
            else sector_lines(self._war, self._sector, self._reader, room - 1)
        )
        text = self.scrolled(told, room, height)
        return beside(text, room + 1, picture) if picture else text
