"""V1: which faces of a vehicle an attacker may choose from."""

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Face, visible_faces
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.units import Unit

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
    if face is not own and face not in others:
        raise Refusal(Why.FACE_HIDDEN, face=face.value)
    if face is not own and (cell := _hidden_by(battle, target, face)):
        raise Refusal(Why.FACE_HIDDEN, face=face.value, behind=str(cell))


def cell_before(battle: Battle, vehicle: Cell, facing: Facing, face: Face) -> Cell | None:
    """Returns the cell in front of the face, on which a blocker hides it from revision 2 on."""
    return vehicle.shifted(*facing.turned(_EIGHTHS[face]).offset) if battle.revision >= 2 else None


def _hidden_by(battle: Battle, vehicle: Unit, face: Face) -> Cell | None:
    cell = cell_before(battle, vehicle.at, vehicle.facing, face)
    return cell if cell and cell in battle.solid_blockers else None
