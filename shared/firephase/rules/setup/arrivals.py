"""T6: reinforcements, which enter the map as their side's turn begins."""

from collections.abc import Callable, Set
from functools import cache

from firephase.rules.model.events import Arrived
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import Unit
from firephase.rules.resolution import Resolution

_Steps = Callable[[Cell, bool], list[Cell]]


def bring_in_reinforcements(resolution: Resolution) -> None:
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
    """It takes its own cell, or else the free one fewest steps away over ground that it can use."""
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
