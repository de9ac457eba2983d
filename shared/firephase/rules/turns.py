"""T1 and T6: a side moves, then fires, and then the other does. Reinforcements come first."""

from collections.abc import Callable, Set
from functools import cache

from firephase.rules.combat.healing import finish_treatments
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Arrived, Phase, PhaseBegun
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import Side, Unit
from firephase.rules.resolution import Resolution
from firephase.rules.victory import count_points

_Steps = Callable[[Cell, bool], list[Cell]]


def end_phase(resolution: Resolution) -> None:
    """Goes on from moving to firing, or from firing to the count and then the enemy's turn."""
    battle = resolution.battle
    if battle.phase is Phase.MOVE:
        resolution.emit(PhaseBegun(battle.turn, battle.side, Phase.FIRE))
        return
    count_points(resolution)
    if not resolution.battle.result:
        begin_turn(resolution, battle.next_turn_of(battle.side.enemy), battle.side.enemy)


def begin_turn(resolution: Resolution, turn: int, side: Side) -> None:
    """Begins a side's turn: its units rest, its patients get up and its reinforcements come in."""
    resolution.emit(PhaseBegun(turn, side, Phase.MOVE))
    finish_treatments(resolution)
    _bring_in_reinforcements(resolution)


def as_turn_begins(battle: Battle, side: Side, turn: int | None = None) -> Battle:
    """Returns the battle as the side's next turn, or else this `turn`, would find it.

    It is for forecasts: nobody scores in between, and a choice that is waiting is dropped.
    """
    resolution = Resolution(battle.but(choices=()), ())
    begin_turn(resolution, turn or battle.next_turn_of(side), side)
    return resolution.battle


def _bring_in_reinforcements(resolution: Resolution) -> None:
    """T6: the side's units that are due come in. One that finds no room tries next turn."""
    battle = resolution.battle
    if not battle.awaited:
        return
    movement, taken = battle.rules.movement, set(battle.occupants)

    @cache  # a crowd may search the same ground hundreds of times
    def steps(cell: Cell, is_vehicle: bool) -> list[Cell]:
        ground = movement.vehicle if is_vehicle else movement.soldier
        return [n for n in battle.map.open_neighbours(cell) if battle.map.terrain[n] in ground]

    for unit in battle.awaited.values():
        due = unit.side is battle.side and unit.arrives <= battle.turn and not unit.inside
        if due and (cell := _entry_cell(unit, taken, steps)):
            resolution.emit(Arrived(unit.id, cell))
            taken.add(cell)


def _entry_cell(unit: Unit, taken: Set[Cell], steps: _Steps) -> Cell | None:
    """Returns its own cell, or else the free one fewest steps away over ground that it can use."""
    if unit.at not in taken:
        return unit.at
    queue, seen = [unit.at], {unit.at}
    for cell in queue:
        for near in steps(cell, unit.type.is_vehicle):
            if near not in seen:
                if near not in taken:
                    return near
                seen.add(near)
                queue.append(near)
    return None
