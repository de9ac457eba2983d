"""What one unit's attacks would do to another, wherever the two may stand."""

from typing import NamedTuple

from firephase.bots.worth import expected_loss, overrun_loss
from firephase.rules.battle import Battle
from firephase.rules.geometry import Face, sector
from firephase.rules.grid import Facing
from firephase.rules.ground import Passage, passage
from firephase.rules.ruleset import Mount, Weapon
from firephase.rules.targeting import plan_shot
from firephase.rules.units import Unit
from firephase.rules.weapons import can_harm


class AttackEstimate(NamedTuple):
    """An attack from within `radius`, and from the sector of `face`. An overrun's radius is 0."""

    expected_loss: float
    radius: int
    face: Face | None
    hull: bool


WeaponSlot = list[AttackEstimate]
"""The attacks of which a unit can make one in a turn, the hardest first."""


def weapon_slots(battle: Battle, attacker: Unit, victim: Unit) -> list[WeaponSlot]:
    """A soldier has one. A vehicle has one for each weapon, and one for running over."""
    weapons = [battle.rules.weapons[weapon] for weapon in attacker.type.weapons]
    slots = [_shots(battle, attacker, weapon, victim) for weapon in weapons]
    if attacker.is_vehicle:
        slots.append(_overrun(battle, attacker, victim))
    else:
        slots = [[attack for slot in slots for attack in slot]]
    return [sorted(slot, key=lambda attack: -attack.expected_loss) for slot in slots]


def _overrun(battle: Battle, vehicle: Unit, victim: Unit) -> WeaponSlot:
    victim = victim.but(inside=None)  # a passenger may get out
    if passage(battle, vehicle, victim) not in (Passage.OVERRUN, Passage.CRUSH):
        return []
    return [AttackEstimate(overrun_loss(battle, victim), 0, None, hull=False)]


def _shots(battle: Battle, attacker: Unit, weapon: Weapon, victim: Unit) -> WeaponSlot:
    """Asks the rules about a victim set down at close and at long range, facing each way."""
    if not can_harm(weapon, victim) or attacker.ammo.get(weapon.id) == 0:
        return []
    hull = attacker.type.weapons[weapon.id] is Mount.HULL
    facings = (Facing.N, Facing.E, Facing.S, Facing.W) if victim.is_vehicle else (Facing.N,)
    attacks = []
    for radius in sorted({min(weapon.close, weapon.range), weapon.range} - {0}):
        for facing in facings:
            dummy = victim.but(at=attacker.at.shifted(radius, 0), facing=facing, inside=None)
            face = sector(dummy.at, facing, attacker.at) if victim.is_vehicle else None
            shot = plan_shot(battle, attacker, weapon, dummy)
            attacks.append(AttackEstimate(expected_loss(shot), radius, face, hull))
    return attacks
