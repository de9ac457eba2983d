"""A unit's lines of fire: its own by G3, and by H3, a house rule, those of its target too."""

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Blockers, Shape, cells_within
from firephase.rules.model.grid import Cell, Terrain
from firephase.rules.model.house_rules import HouseRule
from firephase.rules.model.units import Unit
from firephase.rules.space.cell_sets import CellSet, CellSets, cell_sets
from firephase.rules.space.sight import has_line, line_cells
from firephase.rules.space.sweep import Lines, field_of_view, turned_round


def has_line_to(battle: Battle, unit: Unit, cell: Cell, shape: Shape, blockers: Blockers) -> bool:
    """Says whether the unit has a line to another of this shape, were he on the cell."""
    return has_line(unit.at, cell, shape, blockers) or (
        are_mutual(battle) and _is_seen_from(battle, unit, cell, blockers)
    )


def cells_in_line(
    battle: Battle, unit: Unit, radius: int, shape: Shape, blockers: Blockers
) -> set[Cell]:
    """Returns every other cell within `radius` for which `has_line_to` holds."""
    seen = field_of_view(battle.map, unit.at, radius, shape, blockers)
    if are_mutual(battle):
        hidden = set(cells_within(battle.map, unit.at, radius)) - seen - {unit.at}
        seen.update(cell for cell in hidden if _is_seen_from(battle, unit, cell, blockers))
    return seen


def line_to(battle: Battle, unit: Unit, cell: Cell, blockers: Blockers) -> list[Cell]:
    """Returns the cells between, to draw: along the target's own line, if that is the only one."""
    shape = battle.shape_at(cell)
    answers = are_mutual(battle) and not has_line(unit.at, cell, shape, blockers)
    if answers and _is_seen_from(battle, unit, cell, blockers):
        return line_cells(cell, unit.at, unit.shape, blockers)
    return line_cells(unit.at, cell, shape, blockers)


def with_answering_lines(sets: CellSets, own: Lines, answering: Lines) -> Lines:
    """Applies H3 to whole sweeps: the shooters' `own`, and one from every cell to their shape."""
    able = _can_answer(sets)
    turned = turned_round(sets, {offset: cells & able for offset, cells in answering.items()})
    return own | {offset: own.get(offset, 0) | cells for offset, cells in turned.items()}


def are_mutual(battle: Battle) -> bool:
    """H3: says whether two units both have a line when either has."""
    return HouseRule.MUTUAL_LINES in battle.scenario.house_rules


def _is_seen_from(battle: Battle, unit: Unit, cell: Cell, blockers: Blockers) -> bool:
    sets = cell_sets(battle.map)
    able = bool(_can_answer(sets) & sets.bit(cell))
    return able and has_line(cell, unit.at, unit.shape, blockers)


def _can_answer(sets: CellSets) -> CellSet:
    """Returns the cells from which a line back counts: nobody stands in a wall."""
    return sets.all ^ sets.of_terrain(Terrain.WALL)
