"""H1, a house rule: a soldier in cover is harder to hit."""

from functools import lru_cache

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance_squared
from firephase.rules.model.grid import NEIGHBOURS, Cell, Offset, Terrain
from firephase.rules.model.ruleset import Kind, Weapon
from firephase.rules.model.scenario import HouseRule
from firephase.rules.model.units import Unit
from firephase.rules.space.cell_sets import HERE, CellSet, CellSets, cell_sets

COVERING_GROUND = (Terrain.FOREST, Terrain.ROUGH)
_HINDERED = (Kind.AIMED, Kind.MACHINE_GUN)  # Grenades, flame and melee ignore cover.

Sides = tuple[Offset, ...]
"""The steps from a cell to some of the cells that touch it."""


def is_covered(battle: Battle, attacker: Unit, weapon: Weapon, target: Unit) -> bool:
    """Says whether cover counts against this shot. A man who lies unconscious has it anywhere."""
    return cover_counts(battle, weapon, target) and (
        not target.standing or gives_cover(battle, target.at, attacker.at)
    )


def cover_counts(battle: Battle, weapon: Weapon, target: Unit) -> bool:
    """Says whether the target can have cover from the weapon at all."""
    in_play = HouseRule.COVER in battle.scenario.house_rules
    return in_play and weapon.kind in _HINDERED and not target.type.is_vehicle


def gives_cover(battle: Battle, cell: Cell, shooter: Cell) -> bool:
    covered = cells_in_cover(battle, sides_towards(cell.to(shooter)))
    return bool(covered >> cell_sets(battle.map).number(cell) & 1)


def cells_in_cover(battle: Battle, sides: Sides) -> CellSet:
    """Returns forest and rough ground, and the cells with a wall or wreck on one of these sides."""
    return cells_sheltered(cell_sets(battle.map), wrecks_of(battle), sides)


@lru_cache(maxsize=4096)  # The bots ask for every pair of a place and an enemy.
def sides_towards(shooter: Offset) -> Sides:
    """Returns the sides of a cell that are nearer than it is to a shooter at this offset."""
    at = Cell(*shooter)
    apart = distance_squared(HERE, at)
    return tuple(side for side in NEIGHBOURS if distance_squared(Cell(*side), at) < apart)


def shelters(battle: Battle, cell: Cell) -> list[Cell]:
    """Returns the walls and wrecks that touch the cell."""
    sets = cell_sets(battle.map)
    found = _shelters(sets, wrecks_of(battle))
    return [near for near in battle.map.neighbours(cell) if found & sets.bit(near)]


@lru_cache(maxsize=256)  # It changes only when a vehicle is wrecked.
def cells_sheltered(sets: CellSets, wrecks: tuple[Cell, ...], sides: Sides) -> CellSet:
    """Returns `cells_in_cover` for a map with these wrecks."""
    cells, found = sets.of_terrain(*COVERING_GROUND), _shelters(sets, wrecks)
    for dx, dy in sides:
        cells |= sets.shifted(found, -dx, -dy)
    return cells


def _shelters(sets: CellSets, wrecks: tuple[Cell, ...]) -> CellSet:
    return sets.of_terrain(Terrain.WALL) | sets.of(wrecks)


def wrecks_of(battle: Battle) -> tuple[Cell, ...]:
    return tuple([at for at, unit in battle.occupants.items() if unit.damage and unit.lost])
