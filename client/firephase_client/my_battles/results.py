"""Wins and losses. Those of battles that were removed are kept in a file of their own."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import msgspec

from firephase.files.locking import changing
from firephase.files.text import FileError, read_text, too_new
from firephase.files.writing import write_file
from firephase.locales import _
from firephase.locales.foreign import translated
from firephase.rules.model.ruleset import Localised
from firephase_client.my_battles.battle import MyBattle, Outcome
from firephase_client.user.home import home

FORMAT = 2
_MAX_BYTES = 64 * 1024 * 1024


class Result(msgspec.Struct, frozen=True):
    """How one battle ended for this user."""

    opponent: str
    mission: Localised
    outcome: Outcome


class _Kept(msgspec.Struct):
    format: int = FORMAT
    results: dict[str, Result] = {}  # by the key of the seat


def result_of(battle: MyBattle) -> Result | None:
    """Returns the result, if he has played the battle to its end himself, against somebody else."""
    if battle.outcome and battle.opponent and not (battle.by_bot or battle.both_sides):
        return Result(battle.opponent, battle.mission, battle.outcome)
    return None


def results(battles: Iterable[MyBattle]) -> list[Result]:
    """Lists the results of these battles, and of those that were removed. Raises `FileError`."""
    listed = {battle.key: result for battle in battles if (result := result_of(battle))}
    return list((_kept().results | listed).values())


def keep_result(battle: MyBattle) -> None:
    """Stores the result of a battle that is about to be removed. Raises `FileError`."""
    if result := result_of(battle):
        with changing(_path()):
            kept = _kept()
            kept.results[battle.key] = result
            write_file(_path(), msgspec.json.encode(kept), private=True)


def by_opponent(all_results: Iterable[Result]) -> dict[str, Counter[Outcome]]:
    """Counts the outcomes for each opponent. The one whom he has played most comes first."""
    tally = defaultdict[str, Counter[Outcome]](Counter)
    for result in all_results:
        tally[result.opponent][result.outcome] += 1
    return dict(sorted(tally.items(), key=lambda item: (-item[1].total(), item[0])))


def has_won(all_results: Iterable[Result], opponent: str, mission: Localised) -> bool:
    """Returns whether he has beaten this opponent in the mission that has these titles."""
    return Result(opponent, mission, Outcome.WON) in all_results


def _kept() -> _Kept:
    if not _path().exists():
        return _Kept()
    try:
        kept = msgspec.json.decode(read_text(_path(), _MAX_BYTES), type=_Kept)
    except (RecursionError, msgspec.DecodeError) as error:
        words = _("{cause}; mend the file or delete it")
        raise FileError(str(_path()), "", words.format(cause=translated(error))) from None
    if kept.format > FORMAT:
        raise FileError(str(_path()), "", too_new(kept.format, FORMAT))
    return kept


def _path() -> Path:
    return home() / "results.json"
