"""After a battle: the verdict, what it won, and what became of each man."""

from functools import partial
from time import monotonic

from firephase.locales import _
from firephase.rules.model.units import Side
from firephase.rules.model.war import War
from firephase.words.names import named
from firephase_client.ui.kit.widgets.key_line import Shortcut
from firephase_client.ui.text import Line, Span, fit
from firephase_client.ui.war.debrief_lines import debrief_lines
from firephase_client.ui.war.map_page import Deed
from firephase_client.ui.war.page import Outside, WarPage, window
from firephase_client.ui.war.rosters import rosters_page

_GLANCE = 0.8  # seconds


class DebriefPage(WarPage[Deed]):
    """It tells of the battle of this `number`, and closes with None to go on."""

    def __init__(self, war: War, number: int, reader: Side | None, outside: Outside) -> None:
        title = named(war.fought[number - 1].sector.scenario.name)
        words = _("Battle {n} of {of}: {sector}")
        super().__init__(words.format(n=number, of=war.campaign.battles, sector=title), outside)
        self._war, self._number, self._reader = war, number, reader
        self._top, self._long = 0, False
        self._opened_at = monotonic()

    def shortcuts(self) -> list[Shortcut]:
        """Space does not go on, since the last turn may have been ended with one too many."""
        rosters = partial(rosters_page, self._war, self._reader or self._war.campaign.first)
        steps = {"pageup": -10, "down": 1, "up": -1}
        return [
            Shortcut("enter", _("go on"), self._go_on),
            Shortcut("pagedown", _("more") * self._long, partial(self.wheel, 10)),
            Shortcut("v", _("replay"), partial(self.close, Deed.REPLAY)),
            Shortcut("r", _("review"), partial(self.close, Deed.REVIEW)),
            Shortcut("tab", _("rosters"), lambda: self.app.push_screen(rosters())),
            *(Shortcut(key, "", partial(self.wheel, by)) for key, by in steps.items()),
        ]

    def _go_on(self) -> None:
        """An Enter that was meant to skip the last shot must not skip this page as well."""
        if not self.game.settings.animations or monotonic() > self._opened_at + _GLANCE:
            self.close(None)

    def wheel(self, by: int) -> None:
        self._top += by

    def draw(self, width: int, height: int) -> list[Line]:
        told = debrief_lines(self._war, self._number, self._reader, width - 1, height)
        lines, self._top = window(told, self._top, height)
        self._long = len(told) > height
        if len(told) > self._top + height:
            lines[-1] = [*fit(lines[-1], width - 1), Span("↓", "key")]
        return lines
