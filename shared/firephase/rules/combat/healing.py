"""T3: a medic's treatment, which lasts through the enemy's turn."""

from firephase.rules.combat.melee import is_locked
from firephase.rules.combat.weapons import require_attack_left
from firephase.rules.model.battle import Battle, Treatment
from firephase.rules.model.events import TreatmentBegun, TreatmentEnded
from firephase.rules.model.geometry import distance, within
from firephase.rules.model.orders import Heal
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.units import Unit
from firephase.rules.resolution import Procedure, Resolution
from firephase.rules.space.neighbours import walled_off


def needs_treatment(battle: Battle, medic: Unit, patient: Unit) -> bool:
    """Says whether it is a wounded friend of the medic's, on the map and in nobody's care."""
    if not (patient.damage and patient.on_map) or patient.is_vehicle:
        return False
    in_care = any(treatment.patient.id == patient.id for treatment in battle.treatments)
    return patient.side is medic.side and not in_care


def require_treatable(battle: Battle, medic: Unit, patient: Unit) -> None:
    """Raises `Refusal` unless the medic could start to treat the patient now."""
    if not medic.has(Trait.MEDIC):
        raise Refusal(Why.NOT_A_MEDIC, unit=medic.id)
    require_attack_left(medic)
    if is_locked(battle, medic):
        raise Refusal(Why.LOCKED_IN_MELEE, unit=medic.id)
    if not needs_treatment(battle, medic, patient):
        raise Refusal(Why.NOT_A_PATIENT, target=patient.id)
    if not within(medic.at, patient.at, 1):
        raise Refusal(Why.OUT_OF_RANGE, distance=distance(medic.at, patient.at), range=1)
    if patient.at in walled_off(battle, medic.at):
        raise Refusal(Why.WALLED_OFF)


def patients(battle: Battle, medic: Unit) -> list[Unit]:
    """Returns the friends whom the medic could start to treat now."""
    found = []
    for friend in battle.force(medic.side) if medic.has(Trait.MEDIC) else ():
        if not friend.damage:  # This is only a short cut.
            continue
        try:
            require_treatable(battle, medic, friend)
        except Refusal:
            continue
        found.append(friend)
    return found


def heal(battle: Battle, order: Heal) -> Procedure:
    """Judges the order to begin a treatment, which spends the medic's attack."""
    require_treatable(battle, battle.unit(order.unit), battle.unit(order.patient))
    return Procedure.of(TreatmentBegun(order.unit, order.patient))


def end_broken_treatments(resolution: Resolution) -> None:
    """Ends the treatments in which a man has moved or died, or the medic is down or locked."""
    for treatment in resolution.battle.treatments:
        if _is_broken(resolution.battle, treatment):
            resolution.emit(TreatmentEnded(treatment.medic.id, treatment.patient.id, healed=False))


def finish_treatments(resolution: Resolution) -> None:
    """Heals the patients of the side whose turn is beginning."""
    for medic, patient in resolution.battle.treatments:
        if medic.side is resolution.battle.side:
            resolution.emit(TreatmentEnded(medic.id, patient.id, healed=True))


def _is_broken(battle: Battle, treatment: Treatment) -> bool:
    medic, patient = battle.units[treatment.medic.id], battle.units[treatment.patient.id]
    moved = medic.at != treatment.medic.at or patient.at != treatment.patient.at
    return moved or patient.lost or not medic.standing or is_locked(battle, medic)
