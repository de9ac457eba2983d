"""V1: which faces of a vehicle an attacker may choose from."""

from firephase.rules.battle import Battle
from firephase.rules.geometry import Face, visible_faces
from firephase.rules.grid import Cell
from firephase.rules.refusals import Refusal, Why
from firephase.rules.units import Unit

_EIGHTHS = {Face.FRONT: 0, Face.RIGHT: 2, Face.REAR: 4, Face.LEFT: 6}


def faces_seen(battle: Battle, target: Unit, attacker: Unit) -> list[Face | None]:
    """What the attacker can choose from, his own sector first. A soldier has only None."""
    if not target.is_vehicle:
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


def _hidden_by(battle: Battle, vehicle: Unit, face: Face) -> Cell | None:
    """From revision 2: the cell that the face looks on to, if something fills it."""
    cell = vehicle.at.shifted(*vehicle.facing.turned(_EIGHTHS[face]).offset)
    return cell if battle.revision >= 2 and cell in battle.solid_blockers else None
