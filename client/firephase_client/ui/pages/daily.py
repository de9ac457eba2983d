"""The daily battle's page: today's battle, the streak, and a calendar of first tries."""

from collections.abc import Mapping
from datetime import date, timedelta

from firephase.locales import _
from firephase.rules.model.scenario import Scenario
from firephase.words.names import named, side_name
from firephase_client.my_battles.battle import WinOrLoss
from firephase_client.my_battles.daily import LEVEL, Try, line_to_share, streak
from firephase_client.my_battles.words import OUTCOMES
from firephase_client.ui.text import Line, Span, paragraph

_WEEKS = 5
_MARKS = {
    WinOrLoss.WON: Span("+", "good"),
    WinOrLoss.LOST: Span("-", "alert"),
    WinOrLoss.DRAWN: Span("=", "warn"),
    None: Span("?", "dim"),
}


def daily_lines(
    scenario: Scenario, tries: Mapping[date, Try], today: date, width: int
) -> list[Line]:
    terms = _("You play {side} against {level}. Everyone gets the same battle until 00:00 UTC.")
    lines = paragraph(terms.format(side=side_name(scenario.first), level=LEVEL), width, "title")
    lines += [*paragraph(named(scenario.briefing), width), []]
    lines += [*_calendar(tries, today), []]
    if shared := line_to_share(tries, today):
        return lines + paragraph(shared, width, "good")
    if today in tries and not tries[today].unfinished:
        return lines + paragraph(_("Today's first try was removed before its end."), width, "dim")
    words = _("Only your first try counts. Days in a row so far: {n}.")
    return lines + paragraph(words.format(n=streak(tries, today)), width, "warn")


def _calendar(tries: Mapping[date, Try], today: date) -> list[Line]:
    """Draws the last weeks, with what each mark means beside them."""
    monday = today - timedelta(today.weekday() + 7 * (_WEEKS - 1))
    names = [*(_(OUTCOMES[outcome]) for outcome in WinOrLoss), _("not finished")]
    legend = [
        [mark, Span(f" {name}", "dim")] for mark, name in zip(_MARKS.values(), names, strict=True)
    ]
    lines: list[Line] = [
        [Span("".join(f" {day:<4}" for day in _("Mo Tu We Th Fr Sa Su").split()), "dim")]
    ]
    for week, meaning in enumerate([*legend, []]):
        days = (monday + timedelta(7 * week + n) for n in range(7))
        cells = [span for day in days for span in _day(day, tries.get(day), today)]
        lines.append([*cells, Span("   "), *meaning])
    return lines


def _day(day: date, tried: Try | None, today: date) -> Line:
    ink = "chosen" if day == today else "text" if tried else "dim"
    number = Span(f"{day.day:2}" if day <= today else "  ", ink)
    return [Span(" "), number, _MARKS[tried.outcome] if tried else Span(" "), Span(" ")]
