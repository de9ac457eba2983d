"""Wins and losses. Those of battles that were removed are kept in a file of their own."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import msgspec

from firephase.rules.model.ruleset import Localised
from firephase_client.my_battles.battle import MyBattle, WinOrLoss
from firephase_client.user.stored_json import StoredJson

FORMAT = 2

_UNPLAYED = 4  # entries: a battle's opening, its two seats, and the resignation


class Result(msgspec.Struct, frozen=True):
    """How one battle ended for this user."""

    opponent: str
    mission: Localised
    outcome: WinOrLoss
    played: bool = True  # It was not resigned before any move.


class _Kept(msgspec.Struct):
    format: int = FORMAT
    results: dict[str, Result] = {}  # by the key of the seat


_FILE = StoredJson("results.json", _Kept)


def result_of(battle: MyBattle) -> Result | None:
    """Returns the result, if he has played the battle to its end himself, against somebody else."""
    if battle.outcome and battle.opponent and not (battle.by_bot or battle.both_sides):
        lost = battle.outcome is WinOrLoss.LOST
        unplayed = lost and battle.seat and battle.seat.seen().n == _UNPLAYED
        return Result(battle.opponent, battle.mission, battle.outcome, not unplayed)
    return None


def results(battles: Iterable[MyBattle]) -> list[Result]:
    """Lists the results of these battles, and of those that were removed. Raises `FileError`."""
    return list(results_by_seat(battles).values())


def results_by_seat(battles: Iterable[MyBattle]) -> dict[str, Result]:
    """Returns the same results, each under the key of its seat."""
    listed = {battle.key: result for battle in battles if (result := result_of(battle))}
    return _FILE.read().results | listed


def keep_result(battle: MyBattle) -> None:
    """Stores the result of a battle that is about to be removed. Raises `FileError`."""
    if result := result_of(battle):
        with _FILE.changing() as kept:
            kept.results[battle.key] = result


def by_opponent(all_results: Iterable[Result]) -> dict[str, Counter[WinOrLoss]]:
    """Counts the outcomes for each opponent. The one whom he has played most comes first."""
    tally = defaultdict[str, Counter[WinOrLoss]](Counter)
    for result in all_results:
        tally[result.opponent][result.outcome] += 1
    return dict(sorted(tally.items(), key=lambda item: (-item[1].total(), item[0])))


def has_won(all_results: Iterable[Result], opponent: str, mission: Localised) -> bool:
    """Returns whether he has beaten this opponent in the mission that has these titles."""
    return Result(opponent, mission, WinOrLoss.WON) in all_results
