"""How a battle of a war ended, and the war itself: the verdict, the gains, each man's fate."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from time import monotonic
from typing import NamedTuple

from msgspec.structs import replace

from firephase.locales import _, pgettext
from firephase.protocol.log import Log
from firephase.rules.aftermath import GIVING_UP
from firephase.rules.model.campaign import Rank
from firephase.rules.model.events import Ending, Fate, Origin, Report
from firephase.rules.model.units import Side
from firephase.rules.model.war import Fighter, Fought, War
from firephase.rules.setup.muster import skills_on_offer
from firephase.rules.setup.sectors import war_of
from firephase.signs import DEAD, VETERAN
from firephase.words.campaigns import (
    change_words,
    deeds_words,
    fate_words,
    kills_words,
    ranked_name,
    spoils_words,
)
from firephase.words.council import fighter_name, war_outcome
from firephase.words.names import named, side_name, titled
from firephase.words.narration import outcome, verdict
from firephase_client.ui.kit.page import Shortcut
from firephase_client.ui.kit.reader import Reader
from firephase_client.ui.kit.widgets.text_view import Writer
from firephase_client.ui.pages.result import hints_lines, verdict_lines
from firephase_client.ui.text import Line, Span, beside, paragraph, rule
from firephase_client.ui.war.board import WarBoard, lanes
from firephase_client.ui.war.map_page import SectorAction
from firephase_client.ui.war.page import Outside, WarPage
from firephase_client.ui.war.rosters import chronicle_lines, roll_lines, roster_lines, rosters_page

_GLANCE = 0.8  # seconds
Served = tuple[Fighter, Report]


class DebriefPage(WarPage[SectorAction]):
    """Shows how the battle of this `number` ended. It closes with None to go on."""

    def __init__(self, war: War, number: int, reader: Side | None, outside: Outside) -> None:
        title = named(war.fought[number - 1].sector.scenario.name)
        words = _("Battle {n} of {of}: {sector}")
        super().__init__(words.format(n=number, of=war.campaign.battles, sector=title), outside)
        self._war, self._number, self._reader = war, number, reader
        self._opened_at = monotonic()

    def shortcuts(self) -> list[Shortcut]:
        """Space does not go on, since the last turn may have been ended with one too many."""
        rosters = partial(rosters_page, self._war, self._reader or self._war.campaign.first)
        steps = {"pageup": -10, "down": 1, "up": -1}
        return [
            Shortcut("enter", _("go on"), self._go_on),
            Shortcut(
                "pagedown", _("more") * bool(self._more or self._top), partial(self.wheel, 10)
            ),
            Shortcut("v", _("replay"), partial(self.close, SectorAction.REPLAY)),
            Shortcut("r", _("review"), partial(self.close, SectorAction.REVIEW)),
            Shortcut("tab", _("rosters"), lambda: self.app.push_screen(rosters())),
            *(Shortcut(key, "", partial(self.wheel, by)) for key, by in steps.items()),
        ]

    def _go_on(self) -> None:
        """An Enter that was meant to skip the last shot must not skip this page as well."""
        if not self.game.settings.animations or monotonic() > self._opened_at + _GLANCE:
            self.close(None)

    def draw(self, width: int, height: int) -> list[Line]:
        told = debrief_lines(self._war, self._number, self._reader, width - 1, height)
        return self.scrolled(told, width, height)


class Debrief(NamedTuple):
    """One side's fighters by what became of them, the most deserving first."""

    lost: list[Served]
    wounded: list[Served]  # who can fight on
    out: list[Served]  # who miss the next battle
    unhurt: list[Served]
    promoted: list[tuple[Fighter, Rank]]
    joined: list[Fighter]


def debrief(war: War, number: int, side: Side) -> Debrief:
    """Tells of the battle of this number, from 1, however many have been fought since."""
    past = war.fought[number - 1]
    everyone = ((war.fighters[report.unit], report) for report in past.reports)
    served = sorted((s for s in everyone if s[0].side is side), key=lambda s: -s[0].merit)
    living = [one for one, report in served if not report.fate.is_final]
    hurt = [s for s in served if not s[1].fate.is_final and s[1].fate is not Fate.UNHURT]
    return Debrief(
        [s for s in served if s[1].fate.is_final],
        [s for s in hurt if war.campaign.lets_fight(s[0].type, s[1].fate)],
        [s for s in hurt if not war.campaign.lets_fight(s[0].type, s[1].fate)],
        [s for s in served if s[1].fate is Fate.UNHURT],
        [(one, rank) for one in living if (rank := _rank_earned(war, number, one))],
        [one for one in past.joined if one.side is side],
    )


def _rank_earned(war: War, number: int, fighter: Fighter) -> Rank | None:
    """A rank is taken at the next muster, so none comes of the last battle."""
    after = fighter.merit - sum(r.merit for n, r in fighter.record.items() if n > number)
    before = after - fighter.record[number].merit
    earned = [
        rank
        for place, rank in enumerate(war.campaign.ranks)
        if before < rank.merit <= after
        and skills_on_offer(war, replace(fighter, skills=fighter.skills[:place]))
    ]
    return earned[-1] if earned and number < war.campaign.battles else None


def debrief_lines(
    war: War, number: int, reader: Side | None, width: int, height: int | None = None
) -> list[Line]:
    """Tells how a battle ended, the reader's side first. A low `height` shortens the lost."""
    past = war.fought[number - 1]
    head = verdict_lines(verdict(past.winner, past.ending, past.points), past.winner, reader, width)
    spoils = _spoils(war.but(fought=war.fought[: number - 1]), past)
    head += paragraph(spoils, width, "warn") * bool(spoils)
    first = reader or past.winner or war.campaign.first
    for gap, ours, theirs in (
        (1, False, False),
        (0, False, False),
        (0, False, True),
        (0, True, True),
    ):
        lines = [*head, *[[]] * gap, *_side(war, number, first, width, brief=ours)]
        lines += [*[[]] * gap, *_side(war, number, first.enemy, width, brief=theirs)]
        if height is None or len(lines) <= height:
            break
    return lines


def _spoils(before: War, past: Fought) -> str:
    if past.sector is before.campaign.last or past.ending in GIVING_UP:
        return ""
    if not past.winner:
        return _("The sector is nobody's, and so is its prize.")
    words = _("{side} takes the sector, and for the last battle: {prize}.")
    prize = spoils_words(before, past.sector, past.winner)
    told = words.format(side=side_name(past.winner), prize=prize)
    if past.ending is not Ending.WITHDREW:
        return told
    why = _("{side} spares its men for the battles to come.")
    return f"{told} {why.format(side=side_name(past.winner.enemy))}"


def _side(war: War, number: int, side: Side, width: int, *, brief: bool) -> list[Line]:
    told = debrief(war, number, side)
    labels = (_("Lost"), _("Promoted"), _("Unfit"), _("Wounded"), _("Joined"), _("Unhurt"))
    margin = max(map(len, labels)) + 2
    room = width - margin

    def listed(texts: Iterable[str], ink: str, after: str = "") -> list[Line]:
        text = ", ".join(texts)
        return paragraph(f"{text}. {after}" if after else text, room, ink) if text else []

    resting, going_on = _("Out for the next battle."), _("Can rest, or fight on.")
    more, served = number < war.campaign.battles, partial(_served, war)
    joined = Counter(map(_joined, told.joined))
    sections = (
        listed((_lost(s) for s in told.lost), "bad") if brief else _lost_rows(war, told, room),
        [line for words in _promotions(war, told) for line in paragraph(words, room, "key")],
        listed(map(served, told.out), "warn", resting * more),
        listed(map(served, told.wounded), "warn", going_on * more),
        listed((who + f" ×{n}" * (n > 1) for who, n in joined.items()), "good"),
        listed(map(served, told.unhurt), "text"),
    )
    name = side_name(side)
    lines = [[Span(name + " ", f"title {side}-text"), *rule(width - len(name) - 1)]]
    for label, section in zip(labels, sections, strict=True):
        lines += beside([[Span(label, "dim")]], margin, section) if section else []
    return lines


def _promotions(war: War, told: Debrief) -> Iterator[str]:
    for stars, rank in reversed(list(enumerate(war.campaign.ranks, 1))):
        if names := [fighter_name(one) for one, earned in told.promoted if earned is rank]:
            yield f"{VETERAN * stars} {named(rank.name)}: {', '.join(names)}"


def _lost_rows(war: War, told: Debrief, width: int) -> list[Line]:
    column = max((len(_lost(served)) for served in told.lost), default=0) + 2
    lines: list[Line] = []
    for one, report in told.lost:
        story = f"{named(one.type.name)}, {fate_words(war, report)}"
        if deeds := deeds_words(*one.record.values()):
            story += "; " + _("{deeds} in the war").format(deeds=", ".join(deeds))
        name = [Span(_lost((one, report)), "title bad")]
        lines += beside([name], column, paragraph(story, width - column, "bad"))
    return lines


def _lost(served: Served) -> str:
    fighter, report = served
    return f"{'-' if report.fate is Fate.CAPTURED else DEAD} {ranked_name(fighter)}"


def _who(fighter: Fighter) -> str:
    return titled(fighter.type, ranked_name(fighter)) if fighter.name else ranked_name(fighter)


def _served(war: War, served: Served) -> str:
    """Gives his name, with whatever his line of the page does not say of him."""
    fighter, report = served
    plain = report.fate in (Fate.UNHURT, Fate.WOUNDED)
    notes = ["" if plain else fate_words(war, report), change_words(war, report)]
    told = ", ".join(filter(None, [kills_words(report.kills) * bool(report.kills), *notes]))
    return ranked_name(fighter) + f" ({told})" * bool(told)


def _joined(fighter: Fighter) -> str:
    how = {
        Origin.CAPTURE: pgettext("from the enemy", "captured"),
        Origin.SALVAGE: _("with a new crew"),
        Origin.CREW: _("got out alive"),
    }[fighter.origin]
    facts = [how] + [_("in repair")] * bool(fighter.misses)
    return f"{_who(fighter)} ({', '.join(facts)})"


class _EndingPage(Reader):
    def shortcuts(self) -> list[Shortcut]:
        """An Enter that was meant to skip the last shot must not skip the war's end."""
        return [key for key in super().shortcuts() if key.key != "enter"]


def ending_page(log: Log, reader: Side | None, exits: Mapping[str, str]) -> Reader:
    """Makes the page of a war's result, which closes with the same `exits` as a battle's."""
    war = war_of(log.battle)
    first = reader or war.campaign.first
    tabs: dict[str, Writer] = {_("Chronicle"): partial(_summary, log, reader)}
    if war.fought:
        tabs[_("Last battle")] = partial(debrief_lines, war, len(war.fought), reader)
        tabs[_("Roll of the dead")] = partial(roll_lines, war, first)
        tabs[_("Survivors")] = lambda width: [
            line
            for side in (first, first.enemy)
            for line in (rule(width, side_name(side)), *roster_lines(war, side, width))
        ]
    return _EndingPage(tabs, exits, heading=named(war.campaign.name))


def _summary(log: Log, reader: Side | None, width: int) -> list[Line]:
    war, result = war_of(log.battle), log.battle.result
    assert result
    unusual = result.ending in (Ending.RESIGNED, Ending.ABANDONED, Ending.SECTORS)
    return [
        *verdict_lines(war_outcome(result.winner), result.winner, reader, width),
        *(paragraph(outcome(log.battle, result), width, "warn") if unusual else []),
        *WarBoard(war, reader or war.campaign.first).draw(width, 3 * len(lanes(war.campaign))),
        [],
        *chronicle_lines(war, width),
        *hints_lines(log, width),
    ]
