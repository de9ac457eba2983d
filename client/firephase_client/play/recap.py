"""What has happened since a side last began a turn, read back from the log's events."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from firephase.protocol.entries import Entry
from firephase.rules.model import events as e
from firephase.rules.model.battle import PHASES, Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import Side, Unit


class Recap(NamedTuple):
    """The last turn of `side`. Harm and points go back a turn further, to count both sides'."""

    side: Side
    came_from: dict[str, Cell]  # for each of its units that moved
    trodden: set[Cell]  # These are the cells that they crossed or left.
    attacks: int
    arrivals: int
    harmed: list[Unit]  # as they are now
    harmed_by: dict[str, Unit]  # for each of those who were attacked, the last to harm him
    taken: list[Unit]  # vehicles that a crew took over
    points: dict[Side, int]


def follows_a_turn(battle: Battle) -> bool:
    """Whether either side has played a turn before this one."""
    return battle.turn > 1 or (battle.turn == 1 and battle.second_on_turn)


def turn_is_fresh(battle: Battle) -> bool:
    """Whether a turn has just begun, and nobody has moved in it yet."""
    moved = any(unit.spent for unit in battle.units.values())
    return PHASES[battle.phase].opens_turn and not (moved or battle.result)


def turn_starts(entries: Sequence[Entry], count: int) -> list[int]:
    """Where in the log the last `count` turns began, the latest first. The first turn's is 0.

    In a war it looks no further back than the present battle's first turn.
    """
    found: list[int] = []
    for index in reversed(range(len(entries))):
        if len(found) == count or any(isinstance(x, e.Mustered) for x in entries[index].events):
            break
        if not index or any(map(_opens_turn, entries[index].events)):
            found.append(index)
    return found


def recap(entries: Sequence[Entry], battle: Battle) -> Recap | None:
    """Recaps for the side on turn in `battle`, which the entries lead to. A first turn has none."""
    starts = turn_starts(entries, 3)
    if not follows_a_turn(battle) or len(starts) < 2:  # one that is played on begins in any turn
        return None
    now, last, *before = starts
    turn, round_ = (_events(entries[start + 1 : now + 1]) for start in (last, (last, *before)[-1]))
    side, units = battle.side.enemy, battle.units
    moves: list[e.Moved] = []
    for event in turn:
        if isinstance(event, e.Moved):
            moves.append(event)
        elif isinstance(event, e.MoveUndone) and moves:
            moves.pop()
    origins = {move.unit: move.path[0] for move in reversed(moves)}
    points = Counter[Side]()
    for event in round_:
        if isinstance(event, e.Scored):
            points[event.side] += event.points
    harmed = {event.unit: None for event in round_ if isinstance(event, e.Harmed | e.BailedOut)}
    return Recap(
        side,
        {unit: cell for unit, cell in origins.items() if units[unit].at != cell},
        {cell for move in moves for cell in move.path[:-1]},
        sum(units[x.unit].side is side for x in turn if isinstance(x, e.Attacked | e.RanOver)),
        sum(units[x.unit].side is side for x in entries[last].events if isinstance(x, e.Arrived)),
        [units[unit] for unit in harmed if units[unit].damage or not units[unit].active],
        {victim: units[attacker] for victim, attacker in _harm_done(round_)},
        [units[event.vehicle] for event in round_ if isinstance(event, e.VehicleTaken)],
        points,
    )


def _harm_done(events: Sequence[e.Event]) -> Iterator[tuple[str, str]]:
    attacker = None
    for event in events:
        if isinstance(event, e.Attacked | e.RanOver):
            attacker = event.unit
        elif isinstance(event, e.Harmed) and attacker:
            yield event.unit, attacker


def _opens_turn(event: e.Event) -> bool:
    return isinstance(event, e.PhaseBegun) and event.turn > 0 and PHASES[event.phase].opens_turn


def _events(entries: Sequence[Entry]) -> list[e.Event]:
    return [event for entry in entries for event in entry.events]
