"""What one unit's attacks would do to another, wherever the two may stand."""

from collections.abc import Hashable
from functools import cache, lru_cache
from math import fsum

from msgspec import Struct
from msgspec.structs import replace

from firephase.analysis.estimates.board import Terms
from firephase.analysis.estimates.worth import expected_loss, overrun_loss
from firephase.rules.combat.abilities import as_target
from firephase.rules.combat.rolls import Tables
from firephase.rules.combat.targeting import plan_shot
from firephase.rules.combat.weapons import can_harm
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import sector
from firephase.rules.model.grid import Cell, Facing, Map
from firephase.rules.model.ruleset import Kind, Mount, Trait, Weapon
from firephase.rules.model.scenario import HouseRule
from firephase.rules.model.units import Unit
from firephase.rules.movement.surroundings import Passage, passage

_DISTANCES = (1, 3, 4, 5, 7, 9, 14)  # an overrun counts as an attack from within 3
_shared = cache(lambda terms: terms)  # `Origins` finds the very same key sooner than an equal one.


class AttackEstimate(Struct, frozen=True):
    """The share of his worth that a victim can expect to lose to an attack on these `terms`.

    With `hull`, the attacker must point at him. An overrun has no `weapon`, and no `tables`.
    """

    loss: float
    terms: Terms
    hull: bool = False
    weapon: str | None = None
    tables: Tables | None = None


WeaponSlot = list[AttackEstimate]
"""The attacks of which a unit can make one in a turn, the hardest first."""


class Matchup:
    """What one attacker could do to one victim.

    `slots` holds the weapon slots that can harm him, each after its number, and `widest` the terms
    that all their attacks meet. `mean_loss` is what a turn takes of him, on average over a fight.
    """

    def __init__(self, slots: list[WeaponSlot]) -> None:
        self.slots = [(number, slot) for number, slot in enumerate(slots) if slot]
        self.attacks = [attack for slot in slots for attack in slot]
        terms = [attack.terms for attack in self.attacks] or [Terms(0)]
        widest = Terms(
            max(each.radius for each in terms),
            blast=max(each.blast for each in terms),
            at_hand=max(each.at_hand for each in terms),
            shooter=max(each.shooter for each in terms),
        )
        self.widest: Terms = _shared(widest)
        self.mean_loss = _mean_loss(slots)
        self.from_distance = cache(self._from_distance)

    def _from_distance(self, distance: int) -> dict[str, float]:
        """Gives each weapon that reaches so far its greatest loss there."""
        losses: dict[str, float] = {}
        for attack in self.attacks:  # The hardest comes first.
            if attack.weapon and attack.terms.radius >= distance:
                losses.setdefault(attack.weapon, attack.loss)
        return losses


Seen = dict[str, tuple[Unit, Hashable]]
"""By id, the victim that any armament was last asked about, and its key `as_target`."""


class Armament:
    """One attacker's matchups, which also serve every other unit that is armed and led alike."""

    def __init__(self, battle: Battle, attacker: Unit, seen: Seen) -> None:
        self._battle, self._attacker, self._seen = battle, attacker, seen
        self.slots = len(attacker.type.weapons) + 1 if attacker.is_vehicle else 1
        self._matchups: dict[Hashable, Matchup] = {}

    def against(self, victim: Unit) -> Matchup:
        # Most victims are the very objects that were last asked about, which spares us the key.
        if not (last := self._seen.get(victim.id)) or last[0] is not victim:
            last = self._seen[victim.id] = victim, as_target(self._battle, victim)
        if (matchup := self._matchups.get(last[1])) is None:
            matchup = Matchup(_weapon_slots(self._battle, self._attacker, victim))
            self._matchups[last[1]] = matchup
        return matchup


def _weapon_slots(battle: Battle, attacker: Unit, victim: Unit) -> list[WeaponSlot]:
    """A soldier has one slot. A vehicle has one for each weapon, and one for running over."""
    weapons = [battle.rules.weapons[weapon] for weapon in attacker.type.weapons]
    slots = [_shots(battle, attacker, weapon, victim) for weapon in weapons]
    if attacker.is_vehicle:
        slots.append(_overrun(battle, attacker, victim))
    else:
        slots = [[attack for slot in slots for attack in slot]]
    return [sorted((a for a in slot if a.loss > 0), key=lambda a: -a.loss) for slot in slots]


def _mean_loss(slots: list[WeaponSlot]) -> float:
    faces = {attack.terms.face for slot in slots for attack in slot}
    losses = [
        next((a.loss for a in slot if a.terms.face is face and (a.terms.radius or 3) >= apart), 0)
        for slot in slots
        for face in faces
        for apart in _DISTANCES
    ]
    # The order of a set differs between processes, and so would the last bit of a plain sum.
    return fsum(losses) / (len(_DISTANCES) * len(faces - {None}) or len(_DISTANCES))


def _overrun(battle: Battle, vehicle: Unit, victim: Unit) -> WeaponSlot:
    victim = victim.but(inside=None, side=vehicle.side.enemy)  # a passenger may get out
    if passage(battle, vehicle, victim) not in (Passage.OVERRUN, Passage.CRUSH):
        return []
    return [AttackEstimate(overrun_loss(battle, victim), _shared(Terms(0)))]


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
            shots = [plan_shot(on, on.units[attacker.id], weapon, dummy) for on in grounds]
            bare, *in_cover = map(expected_loss, shots)
            at_hand = radius if weapon.kind is Kind.MELEE else 0
            terms = Terms(radius, face, at_hand=at_hand, shooter=attacker.shape)
            if in_cover and in_cover[0] < bare:
                attacks.append(AttackEstimate(in_cover[0], terms, hull, weapon.id, shots[1].tables))
                terms = replace(terms, in_the_open=True)
            attacks.append(AttackEstimate(bare, terms, hull, weapon.id, shots[0].tables))
            if weapon.blast and not face:
                attacks.append(replace(attacks[-1], terms=replace(terms, blast=weapon.blast)))
    return [replace(attack, terms=_shared(attack.terms)) for attack in attacks]


def _on_a_range(battle: Battle, attacker: Unit, length: int, symbol: str) -> Battle:
    """Sets the attacker at the end of a strip of one terrain, with his commanders as near."""
    x, y = attacker.at
    with_him = [u for u in battle.units.values() if u.has(Trait.COMMANDER) and u.standing]
    units = {unit.id: unit.but(at=unit.at.shifted(-x, -y)) for unit in (*with_him, attacker)}
    scenario = replace(battle.scenario, map=_strip(symbol, length))
    return battle.but(scenario=scenario, units=units)


@lru_cache(maxsize=64)  # The rules work out tables for each new map.
def _strip(symbol: str, length: int) -> Map:
    return Map((symbol * (length + 1),))
