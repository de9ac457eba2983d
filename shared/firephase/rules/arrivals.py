"""T6: reinforcements, which enter the map as their side's turn begins."""

from firephase.rules.battle import Battle
from firephase.rules.events import Arrived
from firephase.rules.grid import Cell
from firephase.rules.resolution import Resolution
from firephase.rules.units import Unit


def bring_in_reinforcements(resolution: Resolution) -> None:
    """Those of the side on turn whose time has come. One that finds no room tries next turn."""
    battle = resolution.battle
    for unit in battle.awaited.values():
        due = unit.side is battle.side and unit.arrives <= battle.turn and not unit.inside
        if due and (cell := entry_cell(resolution.battle, unit)):
            resolution.emit(Arrived(unit.id, cell))


def entry_cell(battle: Battle, unit: Unit) -> Cell | None:
    """Its own cell, or else the free one that is fewest steps away over ground that it can use."""
    ground = battle.rules.movement.costs(unit.type)
    queue, seen = [unit.at], {unit.at}
    for cell in queue:
        if cell not in battle.occupants:
            return cell
        around = battle.map.open_neighbours(cell)
        new = [near for near in around if near not in seen and battle.map.terrain[near] in ground]
        seen.update(new)
        queue += new
    return None
