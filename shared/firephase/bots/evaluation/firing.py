"""What a unit can do in the fire phase, and what each choice is worth."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from itertools import chain, islice
from math import inf
from operator import attrgetter, itemgetter

from msgspec import Struct

from firephase.analysis.estimates.scenario_cache import ScenarioCache, cache_of
from firephase.analysis.estimates.squads import nearest
from firephase.analysis.estimates.worth import (
    PRICES,
    Prices,
    Worth,
    ammunition_cost,
    attack_worth,
    condition,
    gain_by_loss,
)
from firephase.rules.combat.healing import patients
from firephase.rules.combat.targeting import Plan, may_target, plan_attack
from firephase.rules.combat.weapons import has_attack_left
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance, within
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Attack, Heal
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.ruleset import Kind, Weapon
from firephase.rules.model.units import Unit
from firephase.rules.space.area import Footprint, farthest
from firephase.rules.space.lines_of_fire import faces_seen

_AIMS = 8  # the cells tried for one grenade or flame
_TARGETS = 16  # the nearest that one unit chooses between
_ROUNDING = 1e-9  # This is more than two sums of the same gains can differ by.


# The most that it could gain, and its weapon and target. With none, it is aimed beside the enemy.
_Aim = tuple[float, Weapon, Unit | None]


class Option(Struct, frozen=True):
    """An order for the fire phase, with what it is worth."""

    gain: float
    order: Attack | Heal
    plan: Plan | None = None

    @property
    def targets(self) -> set[str]:
        """Holds the ids of those whom it attacks or treats."""
        if isinstance(self.order, Heal):
            return {self.order.patient}
        return {shot.target.id for shot in self.plan.shots} if self.plan else set()


class Firing:
    """One unit's choices in one position.

    The rules have the last word on every attack, but are slow to ask. So they are asked only
    about an attack whose estimate, which is never too low, beats the best one so far.
    """

    def __init__(self, battle: Battle, unit: Unit, worth: Worth, prices: Prices = PRICES) -> None:
        self._battle, self._unit, self._worth, self._prices = battle, unit, worth, prices
        self._cache = cache_of(battle.scenario)
        self._may_act = not unit.attack_spent and has_attack_left(unit)
        self._exposed: dict[str, list[tuple[Cell, float]]] = {}
        self._hopes = self._estimate_shots() if self._may_act else {}

    def best_of_each_slot(
        self, *, splash: bool = False, spared: Set[str] = frozenset()
    ) -> list[Option]:
        """Returns a soldier's best option, or the best for each of a vehicle's weapons.

        With `splash`, it also aims beside enemies. It does nothing to the units that are `spared`.
        """
        if not self._may_act:
            return []
        best: dict[str | None, Option] = {}
        is_vehicle = self._unit.type.is_vehicle
        for man in patients(self._battle, self._unit):
            gain = treatment_gain(man, self._worth, self._prices)
            if man.id not in spared and (None not in best or gain > best[None].gain):
                best[None] = Option(gain, Heal(self._unit.id, man.id))
        aims = self._most_hopeful_first()
        if splash:
            weapons, ammo = self._battle.rules.weapons, self._unit.ammo
            loaded = [weapons[name] for name in self._unit.type.weapons if ammo.get(name) != 0]
            aims += [(inf, weapon, None) for weapon in loaded if weapon.covers_area]
        for hope, weapon, target in aims:
            slot = weapon.id if is_vehicle else None
            to_beat = best[slot].gain if slot in best else 0
            if hope > to_beat and not (target and target.id in spared):
                for option in self._better_attacks(weapon, target, to_beat, spared):
                    best[slot] = option
        return [option for option in best.values() if option.gain > 0]

    def best(self, *, splash: bool = False, spared: Set[str] = frozenset()) -> Option | None:
        """Returns the best option of all, on the terms of `best_of_each_slot`."""
        options = self.best_of_each_slot(splash=splash, spared=spared)
        return max(options, key=attrgetter("gain"), default=None)

    def _estimate_shots(self) -> dict[str, dict[str, float]]:
        """Returns the most that one shot could gain, by the ids of the weapon and the target."""
        unit = self._unit
        hopes: dict[str, dict[str, float]] = defaultdict(dict)
        if targets := _in_sight(self._battle, self._cache, unit):
            against = self._cache.armament(self._battle, unit).against
            for target in targets:
                stake, apart = self._stake_in(target), distance(unit.at, target.at)
                for weapon, loss in against(target).from_distance(apart).items():
                    if weapon not in unit.fired:
                        hopes[weapon][target.id] = loss * stake
        return hopes

    def _stake_in(self, target: Unit) -> float:
        return self._worth[target.id] * gain_by_loss(target, self._unit.side, self._prices)

    def _most_hopeful_first(self) -> list[_Aim]:
        ranked: list[_Aim] = []
        units, weapons = self._battle.units, self._battle.rules.weapons
        for weapon_id, hopes in self._hopes.items():
            weapon, others = weapons[weapon_id], 0.0
            if weapon.covers_area:
                others = inf
            elif weapon.kind is Kind.MACHINE_GUN:
                others = max(hopes.values())
            for target, hope in hopes.items():
                ranked.append((hope + others, weapon, units[target]))
        ranked.sort(key=itemgetter(0), reverse=True)
        return ranked

    def _better_attacks(
        self, weapon: Weapon, target: Unit | None, least: float, spared: Set[str]
    ) -> Iterator[Option]:
        """Yields legal attacks that each gain more than the last, and than `least`."""
        cost = ammunition_cost(weapon, self._prices)
        if target:
            orders = self._orders_at(weapon, target, least + cost, spared)
        else:
            orders = self._orders_beside_enemies(weapon, least + cost)
        for hope, order in orders:
            if hope - cost <= least:
                continue
            try:
                plan = plan_attack(self._battle, order)
            except Refusal:
                if target and len(order.targets) == 1:  # No other face or burst will reach him.
                    return
                continue
            option = Option(attack_worth(plan, self._worth, self._prices), order, plan)
            if option.gain > least and not (spared and spared & option.targets):
                least = option.gain
                yield option

    def _orders_at(
        self, weapon: Weapon, target: Unit, least: float, spared: Set[str]
    ) -> list[tuple[float, Attack]]:
        """Lists the attacks on the target, each with its hope, if one may beat `least`."""
        battle, unit, hopes = self._battle, self._unit, self._hopes[weapon.id]
        most = alone = hopes[target.id]
        bursts = []
        if weapon.covers_area:
            most = self._most_caught(weapon, target.at)
        elif weapon.kind is Kind.MACHINE_GUN:
            for other, hope in hopes.items():
                if alone + hope <= least or other == target.id or other in spared:
                    continue
                if within(target.at, battle.units[other].at, battle.rules.spread):
                    bursts.append((alone + hope, Attack(unit.id, weapon.id, (target.id, other))))
                    most = max(most, alone + hope)
        if most <= least:
            return []
        faces = faces_seen(battle, target, unit)
        return [(most, Attack(unit.id, weapon.id, (target.id,), face)) for face in faces] + bursts

    def _orders_beside_enemies(self, weapon: Weapon, least: float) -> list[tuple[float, Attack]]:
        """Lists the throws between two men or round a corner, each with its hope."""
        battle, unit = self._battle, self._unit
        if sum([hope for _, hope in self._exposed_to(weapon)]) <= least:
            return []
        radius, enemies = weapon.range + (weapon.blast or 0), battle.force(unit.side.enemy)
        men = (man for man in enemies if man.standing and within(unit.at, man.at, radius))
        aims = Counter(chain.from_iterable(battle.map.neighbours(man.at) for man in men))
        in_range = (cell for cell, _ in aims.most_common() if within(unit.at, cell, weapon.range))
        return [
            (self._most_caught(weapon, cell), Attack(unit.id, weapon.id, (cell,)))
            for cell in islice(in_range, _AIMS)
        ]

    def _exposed_to(self, weapon: Weapon) -> list[tuple[Cell, float]]:
        """Lists the cells of those whom it could catch, each with the most that he would gain."""
        if weapon.id not in self._exposed:
            here, side, radius = self._unit.at, self._unit.side, farthest(weapon)
            near = [
                other
                for at, other in self._battle.occupants.items()
                if (other.side is not side or not other.crewed) and within(here, at, radius)
            ]
            self._exposed[weapon.id] = [(u.at, self._hope(weapon, u)) for u in near if not u.lost]
        return self._exposed[weapon.id]

    def _hope(self, weapon: Weapon, victim: Unit) -> float:
        hardest = self._cache.armament(self._battle, self._unit).against(victim).from_distance(0)
        return max(0, hardest.get(weapon.id, 0) * self._stake_in(victim))

    def _most_caught(self, weapon: Weapon, aim: Cell) -> float:
        holds = Footprint.of(self._unit.at, weapon, aim).holds
        caught = [hope for at, hope in self._exposed_to(weapon) if holds(at)]
        return sum(caught) + _ROUNDING * (len(caught) > 2)  # The rules add them in another order.


def treatment_gain(patient: Unit, worth: Worth, prices: Prices) -> float:
    """Returns what treating the man is worth: less than his wound, as it can be broken off."""
    mended = patient.but(damage=patient.damage - 1)
    return prices.treatment * worth[patient.id] * (condition(mended) - condition(patient))


def _in_sight(battle: Battle, cache: ScenarioCache, unit: Unit) -> list[Unit]:
    """Lists the targets that range and terrain leave the unit."""
    soldiers, vehicles = cache.sights(unit.type.id, unit.at)
    bit, horizon, side = cache.board.bit, cache.board.horizon, unit.side
    sees_farther = cache.ranges[unit.type.id] > horizon
    targets = [
        other
        for at, other in battle.occupants.items()
        if (other.side is not side or not other.crewed)
        and (
            bit(at) & (vehicles if other.type.is_vehicle else soldiers)
            or (sees_farther and distance(unit.at, at) > horizon)
        )
        and not other.lost
        and may_target(battle, unit, other)
    ]
    return nearest(targets, unit.at, _TARGETS)
