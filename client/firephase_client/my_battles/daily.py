"""The user's first try at each daily battle, his streak, and the line that he can share."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from itertools import count, takewhile
from typing import NamedTuple

import msgspec

from firephase.locales import _, ngettext
from firephase_client.my_battles.battle import MyBattle, WinOrLoss
from firephase_client.my_battles.results import results_by_seat
from firephase_client.my_battles.words import OUTCOMES
from firephase_client.user.stored_json import StoredJson

LEVEL = "master"


class _Kept(msgspec.Struct):
    format: int = 1
    seats: dict[date, str] = {}  # the key of the seat in which each day was first tried


_FILE = StoredJson("daily.json", _Kept)


class Try(NamedTuple):
    """A first try. With neither an outcome nor a battle, it was removed before its end."""

    outcome: WinOrLoss | None
    battle: MyBattle | None
    played: bool = True  # It was not resigned before any move.

    @property
    def unfinished(self) -> MyBattle | None:
        return None if self.outcome else self.battle


def note_try(day: date, seat_key: str) -> None:
    """Keeps the seat as the day's first try, unless there is one already."""
    with _FILE.changing() as kept:
        kept.seats.setdefault(day, seat_key)


def first_tries(battles: Iterable[MyBattle]) -> dict[date, Try]:
    """Returns each day that was tried. `battles` are those on this computer."""
    by_seat = {battle.key: battle for battle in battles}
    results, tries = results_by_seat(by_seat.values()), {}
    for day, key in _FILE.read().seats.items():
        result, battle = results.get(key), by_seat.get(key)
        tries[day] = Try(result.outcome, battle, result.played) if result else Try(None, battle)
    return tries


def streak(tries: Mapping[date, Try], today: date) -> int:
    """Counts the days in a row that were played to the end. Today may still be to come."""
    played = {day for day, tried in tries.items() if tried.outcome and tried.played}
    last = today if today in played else today - timedelta(1)
    return len(list(takewhile(played.__contains__, (last - timedelta(n) for n in count()))))


def line_to_share(tries: Mapping[date, Try], day: date) -> str | None:
    """Returns the day's result as one line, once there is one."""
    outcome, battle, _played = tries.get(day, Try(None, None))
    if not outcome:
        return None
    parts = [f"Firephase daily:{day}", _(OUTCOMES[outcome])]
    if battle and (listing := battle.listing):
        parts.append(_("turn {turn} of {turns}").format(turn=listing.turn, turns=listing.turns))
    if days := streak(tries, day):
        parts.append(ngettext("{n} day in a row", "{n} days in a row", days).format(n=days))
    return ", ".join(parts)
