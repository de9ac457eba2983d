"""What a unit can fire at: its lines by G3 and H3, and by V1 the faces that it sees."""

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Blockers, Face, Shape, cells_within, visible_faces
from firephase.rules.model.grid import Cell, Facing, Terrain
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.scenario import HouseRule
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


_EIGHTHS = {Face.FRONT: 0, Face.RIGHT: 2, Face.REAR: 4, Face.LEFT: 6}


def faces_seen(battle: Battle, target: Unit, attacker: Unit) -> list[Face | None]:
    """Returns the faces that the attacker can choose, his own sector first. A soldier has None."""
    if not target.type.is_vehicle:
        return [None]
    own, *others = visible_faces(target.at, target.facing, attacker.at)
    return [own, *(face for face in others if not _hidden_by(battle, target, face))]


def require_seen(battle: Battle, target: Unit | None, attacker: Unit, face: Face) -> None:
    """Refuses a face that is not among `faces_seen`, naming the cell that hides it if one does."""
    if not (target and target.is_vehicle):
        raise Refusal(Why.FACE_HIDDEN, face=face.value)
    own, *others = visible_faces(target.at, target.facing, attacker.at)
    if face not in (own, *others):
        raise Refusal(Why.FACE_HIDDEN, face=face.value)
    if face is not own and (cell := _hidden_by(battle, target, face)):
        raise Refusal(Why.FACE_HIDDEN, face=face.value, behind=str(cell))


def cell_before(battle: Battle, vehicle: Cell, facing: Facing, face: Face) -> Cell | None:
    """Returns the cell in front of the face, on which a blocker hides it from revision 2 on."""
    return vehicle.shifted(*facing.turned(_EIGHTHS[face]).offset) if battle.revision >= 2 else None


def _hidden_by(battle: Battle, vehicle: Unit, face: Face) -> Cell | None:
    cell = cell_before(battle, vehicle.at, vehicle.facing, face)
    return cell if cell and cell in battle.solid_blockers else None
