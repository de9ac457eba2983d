"""The best fire at one target from a position, with each shot chosen as the dice fall."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import chain, product
from math import prod

from firephase.analysis.solver.ceiling import CERTAIN, NEVER, Ceiling, Opening, Openings
from firephase.analysis.solver.size import WorkLimit
from firephase.rules.combat.harm import harmed
from firephase.rules.combat.odds import dice_for, effect_odds
from firephase.rules.combat.rolls import Effect
from firephase.rules.combat.targeting import (
    Plan,
    PlannedShot,
    attacks_on,
    plan_attack,
    second_targets,
)
from firephase.rules.combat.weapons import ready_weapons
from firephase.rules.legal import legal_orders
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import cells_within, within
from firephase.rules.model.orders import Attack, BailOut
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.ruleset import Kind, Mount, Weapon
from firephase.rules.model.units import Unit, unit_key
from firephase.rules.referee import judge, resolve
from firephase.rules.space.area import Footprint
from firephase.rules.space.lines_of_fire import faces_seen

# Some of these never change in a search. And once a soldier has attacked, his weapon is no matter.
_unit_key = unit_key(without=("id", "type", "skills", "arrives", "spent", "fired", "ammo"))


class FireSearch:
    """Remembers the chance of each position of the fire phase."""

    def __init__(self, battle: Battle, target: Unit, effort: WorkLimit) -> None:
        self.ceiling, self.effort, self._target = Ceiling(battle, target, effort), effort, target.id
        self._known: dict[Hashable, tuple[Fraction, Attack | None]] = {}
        self._at_most: dict[Hashable, Fraction] = {}  # of positions that failed to beat a floor

    def best(self, battle: Battle, floor: Fraction = NEVER) -> tuple[Fraction, Attack | None]:
        """Returns the greatest chance and the shot to begin with, or else the floor and no shot."""
        self.effort.spend()
        key = position_key(battle)
        if key not in self._known and floor < self._at_most.get(key, CERTAIN):
            chance, _shot = found = self._search(battle, floor)
            if chance > floor or not floor:
                self._known[key] = found
            else:
                self._at_most[key] = floor
        chance, shot = self._known.get(key, (floor, None))
        return (chance, shot) if chance > floor else (floor, None)

    def _search(self, battle: Battle, floor: Fraction) -> tuple[Fraction, Attack | None]:
        if self.ceiling.is_out(battle.units[self._target]):
            return CERTAIN, None
        if battle.result:
            return floor, None
        if battle.choice:
            return max([floor, *self._after_own_choices(battle)]), None
        best, shot = floor, None
        ceiling, mark = self.ceiling, battle.units[self.ceiling.mark.id]
        openings, condition = ceiling.openings(battle), (mark.damage, mark.crewed)
        tries = []
        for n, opening in enumerate(openings):
            rest = openings[:n] + openings[n + 1 :]
            hopes = (ceiling.after_shot(rest, condition, tables) for tables in opening.shots)
            tries.append((max(hopes, default=NEVER), True, opening, rest))
            # A shot at somebody else can open a line, or free a friend from melee.
            tries.append((ceiling.chance(rest, condition), False, opening, rest))
        for hope, direct, opening, rest in sorted(tries, key=lambda one: one[:2], reverse=True):
            if hope <= best:
                break
            others = [unit for unit in battle.occupants.values() if unit is not mark]
            for plan in _plans(battle, opening, [mark] if direct else others):
                at_mark = next((shot for shot in plan.shots if shot.target is mark), None)
                bound = ceiling.after_shot(rest, condition, at_mark.tables) if at_mark else hope
                is_worth_trying = bool(at_mark) == direct and bound > best
                if is_worth_trying and (chance := self.after(battle, plan, best)) > best:
                    best, shot = chance, plan.order
        return best, shot

    def after(self, battle: Battle, plan: Plan, floor: Fraction = NEVER) -> Fraction:
        """Returns the chance of this attack and the best fire after it, if above the floor."""
        ceiling, mark = self.ceiling, battle.units[self.ceiling.mark.id]
        rest, condition = _without(ceiling.openings(battle), plan), (mark.damage, mark.crewed)
        judged, outcomes = judge(battle, battle.side, plan.order), []
        for effects in product(*(_effects(shot).items() for shot in plan.shots)):
            hits = zip(plan.shots, effects, strict=True)
            effect = next((e for shot, (e, _p) in hits if shot.target is mark), Effect.NOTHING)
            hope = ceiling.after_effect(rest, condition, effect)
            outcomes.append((prod(p for _e, p in effects), hope, effect, effects))
        # It begins at the ceiling, and comes down as each outcome proves to be worth less.
        chance = sum((p * hope for p, hope, _effect, _effects in outcomes), NEVER)
        for p, hope, effect, effects in sorted(outcomes, key=lambda one: -one[0]):
            if chance <= floor:
                return floor
            if hope and not (mark.id == self._target and ceiling.is_out(harmed(mark, effect))):
                rolls = zip(plan.shots, effects, strict=True)
                dice = chain.from_iterable(dice_for(shot.tables)[e] for shot, (e, _p) in rolls)
                needed = max(NEVER, hope - (chance - floor) / p)
                chance -= p * (hope - self.best(judged.resolve(dice).battle, needed)[0])
        return chance

    def _after_own_choices(self, battle: Battle) -> Iterator[Fraction]:
        """Yields the chance after each answer to friendly fire. A man dodges, and a crew stays."""
        for order in legal_orders(battle, battle.side):
            if not isinstance(order, BailOut):
                yield self.best(resolve(battle, battle.side, order).battle)[0]


def position_key(battle: Battle) -> Hashable:
    """Returns what can differ between the positions of one search, and matters to the fire."""
    units = [(_unit_key(u), u.attack_spent or u.fired) for u in battle.units.values()]
    return *units, battle.choices


def _without(openings: Openings, plan: Plan) -> Openings:
    used = plan.attacker.id, plan.weapon.id if plan.attacker.is_vehicle else None
    return tuple(opening for opening in openings if opening[:2] != used)


def _effects(shot: PlannedShot) -> dict[Effect, Fraction]:
    """Returns the shot's odds, with the effects that leave the target alike taken as one."""
    first: dict[object, Effect] = {}
    chances: dict[Effect, Fraction] = {}
    for effect, chance in effect_odds(shot.tables).items():
        named = effect in (Effect.DODGED, Effect.CREW)
        alike = first.setdefault(effect if named else harmed(shot.target, effect).damage, effect)
        chances[alike] = chances.get(alike, NEVER) + chance
    return chances


def _plans(battle: Battle, opening: Opening, targets: list[Unit]) -> list[Plan]:
    """Lists the different attacks that catch any of these units, those that catch fewest first."""
    unit = battle.units[opening.unit]
    enemies = [target for target in targets if target.side is not unit.side and not target.lost]
    found = [plan for plan in attacks_on(battle, unit, enemies) if not plan.weapon.covers_area]
    found += [burst for plan in found for burst in _bursts(battle, plan)]
    for weapon in ready_weapons(battle, unit):
        if weapon.covers_area and opening.weapon in (None, weapon.id):
            found += _throws(battle, unit, weapon, targets)
    different: dict[Hashable, Plan] = {}
    for plan in sorted(found, key=lambda plan: len(plan.shots)):
        if plan.shots and opening.weapon in (None, plan.weapon.id):
            turns_turret = unit.type.weapons[plan.weapon.id] is Mount.TURRET
            shots = tuple((shot.target.id, shot.tables) for shot in plan.shots)
            different.setdefault((plan.weapon.id, shots, turns_turret and plan.aim), plan)
    return list(different.values())


def _bursts(battle: Battle, plan: Plan) -> Iterator[Plan]:
    """Yields each burst aimed at either of its men, since that turns a turret differently."""
    for burst in second_targets(battle, plan):
        yield burst
        order = burst.order
        yield from _if_legal(battle, Attack(order.unit, order.weapon, order.targets[::-1]))


def _throws(battle: Battle, unit: Unit, weapon: Weapon, targets: list[Unit]) -> Iterator[Plan]:
    if weapon.kind is Kind.FLAME:
        near = list(cells_within(battle.map, unit.at, weapon.range))
    else:
        around = (cells_within(battle.map, target.at, weapon.blast or 0) for target in targets)
        near = [aim for aim in dict.fromkeys(chain(*around)) if within(unit.at, aim, weapon.range)]
    for aim in sorted(near, key=lambda aim: aim not in battle.occupants):
        area, there = Footprint.of(unit.at, weapon, aim), battle.occupants.get(aim)
        if any(area.holds(target.at) for target in targets):
            for face in [None, *faces_seen(battle, there, unit)[1:]] if there else [None]:
                yield from _if_legal(battle, Attack(unit.id, weapon.id, (aim,), face))


def _if_legal(battle: Battle, order: Attack) -> list[Plan]:
    try:
        return [plan_attack(battle, order)]
    except Refusal:
        return []
