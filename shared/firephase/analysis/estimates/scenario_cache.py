"""What a bot works out once for a scenario: the lines, the distances, and who can hurt whom."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from firephase.analysis.estimates.attacks import WeaponSlot, mean_loss, weapon_slots
from firephase.analysis.estimates.board import Area, board_of
from firephase.analysis.estimates.squads import reach_of
from firephase.analysis.estimates.worth import type_costs, type_worth
from firephase.rules.combat.accuracy import is_commanded
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.house_rules import HouseRule
from firephase.rules.model.ruleset import Kind, Ruleset, UnitType
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import POINT, Side, Unit
from firephase.rules.movement.routes import marches

_UNREACHABLE = 1000 * POINT
_FARTHEST_SIGHT = 32  # bots fire at any range, but look for places within this one
_REMEMBERED_CELLS = 400_000  # in all the marches that are kept


class Distances(dict[Cell, float]):
    """From each cell to a goal, in move points, but never less than `least`."""

    def __init__(self, costs: dict[Cell, int], least: int) -> None:
        self._costs, self.least = costs, least

    def has_way_from(self, cell: Cell) -> bool:
        """Whether any route leads from the cell to the goal."""
        return cell in self._costs

    def __missing__(self, cell: Cell) -> float:
        distance = self[cell] = max(self.least, self._costs.get(cell, _UNREACHABLE) / POINT)
        return distance


class ScenarioCache:
    """The `board`, the `distances` to a goal, and each unit type's worth and longest ranges."""

    def __init__(self, scenario: Scenario, others: Iterable["ScenarioCache"] = ()) -> None:
        """It shares the estimates of attacks with any of `others` that has the same ruleset."""
        self.scenario = scenario
        rules = scenario.ruleset
        horizon = max([1, rules.command, *(weapon.range for weapon in rules.weapons.values())])
        mutual = HouseRule.MUTUAL_LINES in scenario.house_rules
        self.board = board_of(scenario.map, min(horizon, _FARTHEST_SIGHT), mutual)
        self.has_cover = HouseRule.COVER in scenario.house_rules
        kept = _REMEMBERED_CELLS // len(scenario.map.terrain)
        self.distances = lru_cache(maxsize=kept)(self._distances)
        self._marches = lru_cache(maxsize=kept)(self._march)
        types = rules.types.items()
        self.type_worths = {name: type_worth(rules, kind) for name, kind in types}
        self.type_costs = type_costs(rules)
        self.ranges = {name: _longest_range(rules, kind, *Kind) for name, kind in types}
        self.melee_ranges = {name: _longest_range(rules, kind, Kind.MELEE) for name, kind in types}
        self._reaches = lru_cache(maxsize=8 * kept)(self._reach)
        self._rates: dict[object, float] = {}
        self._slots: dict[object, dict[object, list[WeaponSlot]]] = {}
        for other in others:
            if other.has_cover == self.has_cover and other.scenario.ruleset == rules:
                self._rates, self._slots = other._rates, other._slots

    def slots_of(self, battle: Battle, attacker: Unit) -> Callable[[Unit], list[WeaponSlot]]:
        """A function that gives the attacker's weapon slots against any victim."""
        used_up = [weapon for weapon, rounds in attacker.ammo.items() if not rounds]
        armed = (attacker.type.id, is_commanded(battle, attacker), *used_up)
        known = self._slots.setdefault(armed, {})

        def against(victim: Unit) -> list[WeaponSlot]:
            key = (victim.type.id, victim.damage, victim.crewed)
            if (slots := known.get(key)) is None:
                slots = known[key] = weapon_slots(battle, attacker, victim)
            return slots

        return against

    def rate(self, battle: Battle, attacker: Unit, victim: Unit) -> float:
        """The share of the victim that the attacker takes in a turn, over a spread of distances."""
        key = (attacker.type.id, *attacker.ammo.values(), victim.type.id, victim.damage)
        if key not in self._rates:
            alone = battle.but(units={attacker.id: attacker})
            self._rates[key] = mean_loss(self.slots_of(alone, attacker)(victim))
        return self._rates[key]

    def reach(self, unit: Unit) -> Area:
        """Where a whole move could take the unit, with nobody else on the map."""
        facing = unit.facing if unit.is_vehicle else Facing.N
        return self._reaches(unit.type.id, unit.damage, unit.at, facing)

    def _reach(self, type_id: str, damage: int, at: Cell, facing: Facing) -> Area:
        unit = Unit("", self.scenario.ruleset.types[type_id], Side.STEEL, at, facing, damage)
        return self.board.area(reach_of(Battle(self.scenario, {}, unit.side), unit).places)

    def _distances(
        self, goal: frozenset[Cell], is_vehicle: bool, barred: frozenset[Cell], least: int
    ) -> Distances:
        return Distances(self._marches(goal, is_vehicle, barred), least)

    def _march(
        self, goal: frozenset[Cell], is_vehicle: bool, barred: frozenset[Cell]
    ) -> dict[Cell, int]:
        rules = self.scenario.ruleset
        mover = next(kind for kind in rules.types.values() if kind.is_vehicle == is_vehicle)
        return marches(self.scenario.map, rules.movement, mover, goal, barred)


_latest: list[ScenarioCache] = []


def cache_of(scenario: Scenario) -> ScenarioCache:
    """The one that all its battles share, since a simulation plays one scenario many times."""
    for cache in _latest:
        if cache.scenario is scenario:
            return cache
    cache = ScenarioCache(scenario, tuple(_latest))
    _latest[:] = [cache, *_latest[:3]]
    return cache


def _longest_range(rules: Ruleset, unit_type: UnitType, *kinds: Kind) -> int:
    weapons = (rules.weapons[weapon] for weapon in unit_type.weapons)
    return max((weapon.range for weapon in weapons if weapon.kind in kinds), default=0)
