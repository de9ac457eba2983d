"""What is worked out once for a scenario: the lines, the distances, and who can hurt whom."""

from collections.abc import Iterable
from functools import lru_cache

from firephase.analysis.estimates.attacks import Armament, Seen
from firephase.analysis.estimates.board import Origins, board_of
from firephase.analysis.estimates.squads import reach_of
from firephase.analysis.estimates.worth import type_costs, type_worth
from firephase.rules.combat.abilities import as_attacker
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Shape
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.ruleset import Kind, Ruleset, UnitType
from firephase.rules.model.scenario import HouseRule, Scenario
from firephase.rules.model.units import POINT, Unit
from firephase.rules.movement.marches import March
from firephase.rules.space.cell_sets import CellSet, cell_sets
from firephase.rules.space.cover import cells_sheltered, wrecks_of

_UNREACHABLE = 1000 * POINT
_FARTHEST_SIGHT = 32  # bots fire at any range, but look for places within this one
_REMEMBERED_CELLS = 400_000  # in all the marches that are kept
_MAPS_KEPT = 8  # A bot looks at every sector of a war before it picks one.


class Distances(dict[Cell, float]):
    """The move points from each cell to a goal, but never less than `least`."""

    def __init__(self, march: March, least: int) -> None:
        self._march, self.least = march, least

    def has_way_from(self, cell: Cell) -> bool:
        return self._march.cost(cell) is not None

    def __missing__(self, cell: Cell) -> float:
        cost = self._march.cost(cell)
        distance = self[cell] = max(self.least, (_UNREACHABLE if cost is None else cost) / POINT)
        return distance


class ScenarioCache:
    """A scenario's `board`, the `distances` to any goal, and each unit type's worth and range."""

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
        self.sights = lru_cache(maxsize=8 * kept)(self._sights)
        self._reaches: dict[object, CellSet] = {}
        self._most_reaches = 8 * kept
        self._armaments: dict[object, Armament] = {}
        self._seen: Seen = {}
        self._origins = lru_cache(maxsize=self.board.remembered)(self._find_origins)
        self._nobody = Battle(scenario, {}, scenario.first)
        for other in others:
            if other.has_cover == self.has_cover and other.scenario.ruleset == rules:
                self._armaments = other._armaments

    def armament(self, battle: Battle, attacker: Unit) -> Armament:
        """Returns what the attacker could do to each victim, with the rounds and leader he has."""
        key = as_attacker(battle, attacker)
        if 0 in attacker.ammo.values():
            key = (key, *[weapon for weapon, rounds in attacker.ammo.items() if not rounds])
        if (armament := self._armaments.get(key)) is None:
            armament = self._armaments[key] = Armament(battle, attacker, self._seen)
        return armament

    def wrecks(self, battle: Battle) -> CellSet:
        """Returns the wrecks that give cover, for `origins`."""
        return self.board.area(wrecks_of(battle)) if self.has_cover else 0

    def origins(self, cell: Cell, facing: Facing | None, wrecks: CellSet) -> Origins:
        """Returns the cells from which a unit there can be attacked. A soldier has no `facing`."""
        return self._origins(cell, facing, wrecks and wrecks & self.board.disc(cell, 1))

    def armament_alone(self, attacker: Unit) -> Armament:
        """Returns what the attacker could do with no commander near."""
        return self.armament(self._nobody, attacker)

    def reach(self, unit: Unit) -> CellSet:
        """Returns where a whole move could take the unit, with nobody else on the map."""
        facing = unit.facing if (is_vehicle := unit.type.is_vehicle) else Facing.N
        key = (is_vehicle, unit.allowance, unit.at, facing)
        if (found := self._reaches.get(key)) is None:
            if len(self._reaches) >= self._most_reaches:
                self._reaches.clear()
            fresh = unit.rested().but(facing=facing, inside=None)
            found = self._reaches[key] = self.board.area(reach_of(self._nobody, fresh).places)
        return found

    def _find_origins(self, cell: Cell, facing: Facing | None, wrecks: CellSet) -> Origins:
        covered = 0
        if self.has_cover and not facing:
            sets, near = cell_sets(self.scenario.map), tuple(self.board.cells(wrecks))
            bit = sets.bit(cell)
            covered = self.board.beyond(cell, lambda s: bool(cells_sheltered(sets, near, s) & bit))
        return Origins(self.board, cell, facing, covered)

    def _sights(self, type_id: str, cell: Cell) -> list[CellSet]:
        """Lists, by a target's shape, where such a unit could attack it from the cell."""
        rules, board = self.scenario.ruleset, self.board
        at_hand = board.disc(cell, _longest_range(rules, rules.types[type_id], Kind.MELEE))
        return [at_hand | board.view(cell, shape)[self.ranges[type_id]] for shape in Shape]

    def _distances(
        self, goal: frozenset[Cell], is_vehicle: bool, barred: frozenset[Cell], least: int
    ) -> Distances:
        return Distances(self._marches(goal, is_vehicle, barred), least)

    def _march(self, goal: frozenset[Cell], is_vehicle: bool, barred: frozenset[Cell]) -> March:
        rules = self.scenario.ruleset
        mover = next(kind for kind in rules.types.values() if kind.is_vehicle == is_vehicle)
        return March(self.scenario.map, rules.movement, mover, goal, barred)


# Filling a cache takes as long as several battles. A scenario has no hash, so this is a list.
_latest: list[ScenarioCache] = []


def cache_of(scenario: Scenario) -> ScenarioCache:
    """Returns the cache that all battles on the scenario's map share, under the same rules."""
    for cache in _latest:
        if cache.scenario is scenario or _same_ground(cache.scenario, scenario):
            return cache
    cache = ScenarioCache(scenario, tuple(_latest))
    _latest[:] = [cache, *_latest[: _MAPS_KEPT - 1]]
    return cache


def _same_ground(one: Scenario, other: Scenario) -> bool:
    """A war makes its last battle's scenario anew, with the prizes in it."""
    same = one.map is other.map and one.ruleset is other.ruleset
    return same and one.house_rules == other.house_rules


def _longest_range(rules: Ruleset, unit_type: UnitType, *kinds: Kind) -> int:
    weapons = (rules.weapons[weapon] for weapon in unit_type.weapons)
    return max((weapon.range for weapon in weapons if weapon.kind in kinds), default=0)
