"""The user's record: wins and losses by opponent, and the missions won against each bot."""

from collections.abc import Sequence
from functools import partial

from firephase.bots import LEVELS
from firephase.files.missions import built_in_ids, built_in_mission
from firephase.locales import _
from firephase.words.names import named, player_name
from firephase_client.connection.joining import bot_name
from firephase_client.my_battles.battle import Outcome
from firephase_client.my_battles.results import Result, by_opponent, has_won
from firephase_client.ui.kit.widgets.text_view import Writer
from firephase_client.ui.text import Line, Span, pad

_NAME, _COLUMN = 28, 11


def wins_tabs(results: Sequence[Result]) -> dict[str, Writer]:
    """Returns the user's record as a `Reader`'s tabs."""
    return {
        _("By opponent"): partial(_by_opponent, results),
        _("Missions won"): partial(_missions, results),
    }


def _by_opponent(results: Sequence[Result], _width: int) -> list[Line]:
    if not results:
        return [[Span(_("You have not finished a battle yet."), "dim")]]
    titles = {Outcome.WON: _("Won"), Outcome.LOST: _("Lost"), Outcome.DRAWN: _("Drawn")}
    lines = [_row(_("Opponent"), [Span(title, "dim") for title in titles.values()], "dim")]
    for name, tally in by_opponent(results).items():
        lines.append(_row(player_name(name), [Span(str(tally[outcome])) for outcome in titles]))
    return lines


def _missions(results: Sequence[Result], _width: int) -> list[Line]:
    lines = [_row(_("Mission"), [Span(level, "dim") for level in LEVELS], "dim")]
    for titles in (built_in_mission(mission).name for mission in built_in_ids()):
        won = (has_won(results, bot_name(level), titles) for level in LEVELS)
        ticks = [Span("✓", "good") if yes else Span("·", "faint") for yes in won]
        lines.append(_row(named(titles), ticks))
    return lines


def _row(name: str, cells: Sequence[Span], ink: str = "title") -> Line:
    centred = (cell._replace(text=cell.text.center(_COLUMN)) for cell in cells)
    return [Span(pad(name, _NAME), ink), *centred]
