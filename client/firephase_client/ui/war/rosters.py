"""Fighters as rows of a table, and the pages of both rosters, the chronicle and the dead."""

from functools import partial

from firephase.locales import _
from firephase.rules.model.units import Side
from firephase.rules.model.war import Fighter, War
from firephase.signs import DEAD
from firephase.words.campaigns import condition_words, merit_words, ranked_name, record_lines
from firephase.words.chronicle import chronicle, roll_of_the_dead
from firephase.words.names import named, side_name, skill_names
from firephase_client.ui.kit.reader import Reader
from firephase_client.ui.kit.widgets.text_view import Writer
from firephase_client.ui.text import Line, Span, fit, indented, paragraph, rule


def rosters_page(war: War, first: Side) -> Reader:
    """Returns both rosters, and the story so far."""
    tabs: dict[str, Writer] = {
        side_name(side): partial(roster_lines, war, side) for side in (first, first.enemy)
    }
    if war.fought:
        tabs[_("Chronicle")] = partial(chronicle_lines, war)
        tabs[_("Roll of the dead")] = partial(roll_lines, war, first)
    return Reader(tabs, heading=_("Rosters"))


def roster_lines(war: War, side: Side, width: int) -> list[Line]:
    """Lists the living with their records, the most deserving first."""
    roster = sorted(war.roster(side), key=lambda one: -one.merit)
    lines = [line for fighter in roster for line in _entry(war, fighter, width)]
    return lines or [[Span(_("Nobody is on the roster."), "dim")]]


def _entry(war: War, fighter: Fighter, width: int) -> list[Line]:
    facts = [named(fighter.type.name), skill_names(fighter.skills), merit_words(war, fighter)]
    head = [Span(ranked_name(fighter), f"title {fighter.side}-text")]
    head.append(Span("  " + ", ".join(filter(None, facts))))
    if fighter.id in war.fielded.get(fighter.side, ()):
        head.append(Span("  " + _("in this battle"), "good"))
    elif ailing := condition_words(war, fighter):
        head.append(Span("  " + ailing, "warn" if war.is_fit(fighter) else "bad"))
    record = "; ".join(record_lines(war, fighter))
    return [fit(head, width), *(indented(paragraph(record, width - 2, "dim"), 2) if record else [])]


def chronicle_lines(war: War, width: int) -> list[Line]:
    return [line for story in chronicle(war) for line in paragraph(story, width, hang=3)]


def roll_lines(war: War, first: Side, width: int) -> list[Line]:
    lines: list[Line] = []
    for side in (first, first.enemy):
        roll = roll_of_the_dead(war, side)
        lines.append(rule(width, f"{side_name(side)}: {len(roll)}"))
        lines += (line for one in roll for line in paragraph(f"{DEAD} {one}", width, hang=2))
        lines.append([])
    return lines[:-1]
