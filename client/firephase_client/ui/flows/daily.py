"""The way through the daily battle: its page, the first try, and any tries after that."""

from collections.abc import Mapping
from datetime import date, timedelta
from functools import partial
from time import time

from firephase.files.missions import built_in_mission, today
from firephase.generator.sizes import DAILY
from firephase.locales import _
from firephase.protocol.entries import DAY
from firephase.rules.model.scenario import Scenario
from firephase.words.names import named, side_name
from firephase_client.hosting.solo import start_solo
from firephase_client.my_battles.battle import WinOrLoss, local_battles
from firephase_client.my_battles.daily import (
    LEVEL,
    Try,
    first_tries,
    line_to_share,
    note_try,
    streak,
)
from firephase_client.my_battles.removing import remove
from firephase_client.my_battles.words import OUTCOMES
from firephase_client.seats.seat import Seat
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.battle import fight
from firephase_client.ui.flows.my_battles import go_on
from firephase_client.ui.kit.reader import Reader
from firephase_client.ui.text import Line, Span, paragraph

_WEEKS = 5
_MARKS = {
    WinOrLoss.WON: Span("+", "good"),
    WinOrLoss.LOST: Span("-", "alert"),
    WinOrLoss.DRAWN: Span("=", "warn"),
    None: Span("?", "dim"),
}


async def daily(app: Firephase, *, at_once: bool = False) -> None:
    """Shows the page until the user leaves it. `at_once` begins with the battle itself."""
    copied = False
    while True:
        day, tries = today(), first_tries(local_battles(app.hosting.solo_battles()))
        scenario, shared = built_in_mission(f"{DAILY}:{day}"), line_to_share(tries, day)
        unfinished = tries[day].unfinished if day in tries else None
        keys = {
            "enter": _("go on") if unfinished else _("try again") if day in tries else _("play")
        }
        if shared:
            keys["c"] = _("copied") if copied else _("copy the line")
        page = {named(scenario.name): partial(_page, scenario, tries, day)}
        key = "enter" if at_once else await app.push_screen_wait(Reader(page, keys))
        at_once, copied = False, key == "c"
        if not key:
            return
        if copied:
            app.copy_to_clipboard(shared or "")
        elif unfinished:
            await go_on(app, unfinished)
        elif today() != day:  # The page was left open past midnight.
            at_once = True
        else:
            await _begin(app, scenario, day, kept=not (app.guest and day in tries))


async def guests_daily(app: Firephase) -> None:
    """An SSH guest uses the host's disk, so of his earlier days only the results are kept."""
    for battle in local_battles(app.hosting.solo_battles()):
        if battle.played < time() - DAY:
            remove(battle, app.hosting.remove_solo)
    await daily(app)


async def _begin(app: Firephase, scenario: Scenario, day: date, *, kept: bool) -> None:
    def note(seat: Seat) -> None:
        note_try(day, seat.key)  # before he sees a die, so that quitting gains nothing

    players = scenario.first, app.settings.player_name, LEVEL
    await fight(app, await start_solo(app.hosting, scenario, *players, kept=kept, on_seated=note))


def _page(scenario: Scenario, tries: Mapping[date, Try], today: date, width: int) -> list[Line]:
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
