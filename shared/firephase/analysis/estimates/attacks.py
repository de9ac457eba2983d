"""What one unit's attacks would do to another, wherever the two may stand."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from firephase.analysis.estimates.worth import expected_loss, overrun_loss
from firephase.rules.combat.abilities import as_target
from firephase.rules.combat.targeting import plan_shot
from firephase.rules.combat.weapons import can_harm
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Face, sector
from firephase.rules.model.grid import Cell, Facing, Map
from firephase.rules.model.house_rules import HouseRule
from firephase.rules.model.ruleset import Mount, Trait, Weapon
from firephase.rules.model.units import Unit
from firephase.rules.movement.surroundings import Passage, passage

_DISTANCES = (1, 3, 4, 5, 7, 9, 14)  # an overrun counts as an attack from within 3


class AttackEstimate(NamedTuple):
    """An attack from within `radius`, and from the sector of `face`.

    An overrun has no `weapon`, and a radius of 0.
    """

    expected_loss: float
    in_cover: float  # the same for a victim who has cover, if that house rule is on
    radius: int
    face: Face | None = None
    hull: bool = False
    weapon: str | None = None


WeaponSlot = list[AttackEstimate]
"""The attacks of which a unit can make one in a turn, the hardest first."""


class Matchup:
    """What one attacker could do to one victim.

    `slots` holds the attacks by weapon slot, and `hardest` the greatest loss by each weapon.
    `from_distance[n]` lists the weapons that reach so far, each with its greatest loss there.
    `mean_loss` is what a turn takes of him, on average over the faces and distances of a fight.
    """

    def __init__(self, slots: list[WeaponSlot]) -> None:
        self.slots = slots
        attacks = [attack for slot in slots for attack in slot]
        self.from_distance = _FromDistance(attacks)
        self.hardest = dict(self.from_distance[0])
        self.mean_loss = _mean_loss(slots)


class _FromDistance(dict[int, list[tuple[str, float]]]):
    def __init__(self, attacks: list[AttackEstimate]) -> None:
        self._attacks = attacks

    def __missing__(self, distance: int) -> list[tuple[str, float]]:
        losses: dict[str, float] = {}
        for attack in self._attacks:  # A weapon's hardest attack comes first.
            if attack.weapon and attack.radius >= distance:
                losses.setdefault(attack.weapon, attack.expected_loss)
        found = self[distance] = list(losses.items())
        return found


class Armament:
    """One attacker's matchups, which also serve every other unit that is armed and led alike."""

    def __init__(self, battle: Battle, attacker: Unit) -> None:
        self._battle, self._attacker = battle, attacker
        self.weapons = {weapon: battle.rules.weapons[weapon] for weapon in attacker.type.weapons}
        self._matchups: dict[Hashable, Matchup] = {}
        self._last: dict[str, tuple[Unit, Matchup]] = {}

    def against(self, victim: Unit) -> Matchup:
        # Most victims are the very objects that were last asked about, which spares us the key.
        if (last := self._last.get(victim.id)) and last[0] is victim:
            return last[1]
        key = as_target(self._battle, victim)
        if (matchup := self._matchups.get(key)) is None:
            matchup = Matchup(_weapon_slots(self._battle, self._attacker, victim))
            self._matchups[key] = matchup
        self._last[victim.id] = victim, matchup
        return matchup


def _weapon_slots(battle: Battle, attacker: Unit, victim: Unit) -> list[WeaponSlot]:
    """A soldier has one slot. A vehicle has one for each weapon, and one for running over."""
    weapons = [battle.rules.weapons[weapon] for weapon in attacker.type.weapons]
    slots = [_shots(battle, attacker, weapon, victim) for weapon in weapons]
    if attacker.is_vehicle:
        slots.append(_overrun(battle, attacker, victim))
    else:
        slots = [[attack for slot in slots for attack in slot]]
    return [sorted(slot, key=lambda attack: -attack.expected_loss) for slot in slots]


def _mean_loss(slots: list[WeaponSlot]) -> float:
    faces = {attack.face for slot in slots for attack in slot}
    losses = [
        next((a.expected_loss for a in slot if a.face is face and (a.radius or 3) >= apart), 0)
        for slot in slots
        for face in faces
        for apart in _DISTANCES
    ]
    return sum(losses) / (len(_DISTANCES) * len(faces - {None}) or len(_DISTANCES))


def _overrun(battle: Battle, vehicle: Unit, victim: Unit) -> WeaponSlot:
    victim = victim.but(inside=None, side=vehicle.side.enemy)  # a passenger may get out
    if passage(battle, vehicle, victim) not in (Passage.OVERRUN, Passage.CRUSH):
        return []
    loss = overrun_loss(battle, victim)
    return [AttackEstimate(loss, loss, 0)]


def _shots(battle: Battle, attacker: Unit, weapon: Weapon, victim: Unit) -> WeaponSlot:
    """Asks the rules about a victim set down at close and at long range, facing each way."""
    if not can_harm(weapon, victim) or attacker.ammo.get(weapon.id) == 0:
        return []
    hull = attacker.type.weapons[weapon.id] is Mount.HULL
    facings = (Facing.N, Facing.E, Facing.S, Facing.W) if victim.is_vehicle else (Facing.N,)
    terrains = ".%" if HouseRule.COVER in battle.scenario.house_rules else "."
    attacks = []
    for radius in sorted({min(weapon.close, weapon.range), weapon.range} - {0}):
        grounds = [_on_a_range(battle, attacker, radius, symbol) for symbol in terrains]
        for facing in facings:
            dummy = victim.but(at=Cell(radius, 0), facing=facing, inside=None)
            face = sector(dummy.at, facing, Cell(0, 0)) if victim.is_vehicle else None
            losses = [
                expected_loss(plan_shot(ground, ground.units[attacker.id], weapon, dummy))
                for ground in grounds
            ]
            attacks.append(AttackEstimate(losses[0], losses[-1], radius, face, hull, weapon.id))
    return attacks


def _on_a_range(battle: Battle, attacker: Unit, length: int, symbol: str) -> Battle:
    """Sets the attacker at the end of a strip of one terrain, with his commanders as near."""
    x, y = attacker.at
    with_him = [u for u in battle.units.values() if u.has(Trait.COMMANDER) and u.standing]
    units = {unit.id: unit.but(at=unit.at.shifted(-x, -y)) for unit in (*with_him, attacker)}
    scenario = structs.replace(battle.scenario, map=_strip(symbol, length))
    return battle.but(scenario=scenario, units=units)


@lru_cache(maxsize=64)  # The rules work out tables for each new map.
def _strip(symbol: str, length: int) -> Map:
    return Map((symbol * (length + 1),))
