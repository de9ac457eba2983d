"""After a battle: the verdict, what it won, and what became of each man."""

from collections.abc import Iterable
from functools import partial
from time import monotonic

from firephase.locales import _
from firephase.rules.model.events import Fate, Origin
from firephase.rules.model.units import Side
from firephase.rules.model.war import Fighter, Fought, War
from firephase.signs import DEAD, VETERAN, WOUNDED
from firephase.words.campaigns import fate_words, kills_words, ranked_name, spoils_words
from firephase.words.names import named, side_name, titled
from firephase.words.narration import verdict
from firephase_client.play.war.debrief import Served, debrief
from firephase_client.ui.kit.widgets.key_line import Shortcut
from firephase_client.ui.text import Line, Span, beside, fit, paragraph, rule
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
        told = debrief_lines(self._war, self._number, self._reader, width - 1)
        lines, self._top = window(told, self._top, height)
        self._long = len(told) > height
        if len(told) > self._top + height:
            lines[-1] = [*fit(lines[-1], width - 1), Span("↓", "key")]
        return lines


def debrief_lines(war: War, number: int, reader: Side | None, width: int) -> list[Line]:
    """The verdict is worded for the side that reads it, if any, whose column comes first."""
    past, half = war.fought[number - 1], width // 2
    told = verdict(past.winner, past.ending, past.points)
    first = reader or past.winner or war.campaign.first
    left, right = (_side(war, number, side, half - 2) for side in (first, first.enemy))
    return [
        *paragraph(f" {for_reader(told, past.winner, reader)} ", width, "chosen"),
        *paragraph(_spoils(war.but(fought=war.fought[: number - 1]), past), width, "warn"),
        [],
        *beside(left, half + 1, right),
    ]


def for_reader(verdict: str, winner: Side | None, reader: Side | None) -> str:
    if not (reader and winner):
        return verdict
    return f"{_('VICTORY.') if winner is reader else _('DEFEAT.')} {verdict}"


def _spoils(before: War, past: Fought) -> str:
    if past.sector is before.campaign.last:
        return ""
    if not past.winner:
        return _("The sector is nobody's, and so is its prize.")
    words = _("{side} takes the sector, and for the last battle: {prize}.")
    prize = spoils_words(before, past.sector, past.winner)
    return words.format(side=side_name(past.winner), prize=prize)


def _side(war: War, number: int, side: Side, width: int) -> list[Line]:
    told = debrief(war, number, side)

    def section(title: str, texts: Iterable[str], ink: str) -> list[Line]:
        lines = [line for text in texts for line in paragraph(text, width, ink, hang=2)]
        return [rule(width, title), *lines] if lines else []

    lost = (
        f"{'-' if report.fate is Fate.CAPTURED else DEAD} {_who(one)}: {fate_words(war, report)}"
        for one, report in told.lost
    )
    saved = (f"+ {_with_kills(s)}: {fate_words(war, s[1])}" for s in told.saved)
    ranks = (f"{VETERAN} {_who(one)}: {named(rank.name)}" for one, rank in told.promoted)
    last = number >= war.campaign.battles
    return [
        [Span(side_name(side), f"title {side}-text")],
        *section(_("Lost: {n}").format(n=len(told.lost)), lost, "bad"),
        *section(_("Promotion earned"), ranks, "key"),
        *section(_("Saved"), saved, "good"),
        *section(
            _("Hurt") if last else _("Hurt: they miss a battle"),
            _listed(told.wounded, f"{WOUNDED} "),
            "warn",
        ),
        *section(_("Joined"), map(_joined, told.joined), "good"),
        *section(_("Came through"), _listed(told.unhurt), "text"),
    ]


def _who(fighter: Fighter) -> str:
    return titled(fighter.type, ranked_name(fighter)) if fighter.name else ranked_name(fighter)


def _with_kills(served: Served) -> str:
    fighter, report = served
    return ranked_name(fighter) + f" ({kills_words(report.kills)})" * bool(report.kills)


def _listed(served: list[Served], sign: str = "") -> list[str]:
    return [sign + ", ".join(map(_with_kills, served))] if served else []


def _joined(fighter: Fighter) -> str:
    how = _("captured") if fighter.origin is Origin.CAPTURE else _("got out alive")
    return f"+ {_who(fighter)}: {how}"
