"""What a bot works out once for a scenario: the lines, the marches, and who can hurt whom."""

from functools import lru_cache
from typing import NamedTuple

from firephase.bots.board import board_of
from firephase.bots.worth import overrun_toll, toll
from firephase.rules.accuracy import is_commanded
from firephase.rules.battle import Battle
from firephase.rules.geometry import Face, sector
from firephase.rules.grid import Cell, Facing
from firephase.rules.ground import Passage, passage
from firephase.rules.routes import marches
from firephase.rules.ruleset import Mount, Ruleset, UnitType, Weapon
from firephase.rules.scenario import Scenario
from firephase.rules.targeting import plan_shot
from firephase.rules.units import Side, Unit
from firephase.rules.weapons import can_harm


class Blow(NamedTuple):
    """An attack takes this `toll` from within `radius`, and from the sector of `face`.

    An overrun has a radius of 0.
    """

    toll: float
    radius: int
    face: Face | None
    hull: bool


Barrel = list[Blow]
"""The blows of which a unit can deal one in a turn, the hardest first."""


class Survey:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        rules = scenario.ruleset
        horizon = max([1, rules.command, *(weapon.range for weapon in rules.weapons.values())])
        self.board = board_of(scenario.map, horizon)
        self.marches = lru_cache(maxsize=64)(self._marches)
        self._barrels: dict[tuple[object, ...], list[Barrel]] = {}

    def barrels(self, battle: Battle, attacker: Unit, victims: list[Unit]) -> list[list[Barrel]]:
        """Against each victim: one for a soldier, and for a vehicle each weapon and its tracks."""
        armed = (attacker.type.id, is_commanded(battle, attacker), *attacker.ammo.items())
        found = []
        for victim in victims:
            key = (armed, victim.type.id, victim.damage, victim.crewed)
            if key not in self._barrels:
                self._barrels[key] = _barrels(battle, attacker, victim)
            found.append(self._barrels[key])
        return found

    def _marches(
        self, goal: frozenset[Cell], is_vehicle: bool, barred: frozenset[Cell]
    ) -> dict[Cell, int]:
        rules = self.scenario.ruleset
        mover = next(kind for kind in rules.types.values() if kind.is_vehicle == is_vehicle)
        return marches(self.scenario.map, rules.movement, mover, goal, barred)


def in_the_field(battle: Battle, side: Side) -> list[Unit]:
    """Those who can act, and are not riding in a vehicle."""
    return [unit for unit in battle.force(side) if unit.active and unit.on_map]


def longest_range(rules: Ruleset, unit_type: UnitType) -> int:
    return max((rules.weapons[weapon].range for weapon in unit_type.weapons), default=0)


_latest: list[Survey] = []


def survey_of(scenario: Scenario) -> Survey:
    """Shared, since a simulation plays one scenario many times."""
    for survey in tuple(_latest):
        if survey.scenario is scenario:
            return survey
    survey = Survey(scenario)
    _latest[:] = [survey, *_latest[:3]]
    return survey


def _barrels(battle: Battle, attacker: Unit, victim: Unit) -> list[Barrel]:
    weapons = [battle.rules.weapons[weapon] for weapon in attacker.type.weapons]
    blows = [_blows(battle, attacker, weapon, victim) for weapon in weapons]
    if not attacker.is_vehicle:
        blows = [[blow for weapon in blows for blow in weapon]]
    else:
        blows.append(_overrun(battle, attacker, victim))
    return [sorted(barrel, key=lambda blow: -blow.toll) for barrel in blows]


def _overrun(battle: Battle, vehicle: Unit, victim: Unit) -> list[Blow]:
    victim = victim.but(inside=None)  # a passenger may get out
    if passage(battle, vehicle, victim) not in (Passage.OVERRUN, Passage.CRUSH):
        return []
    return [Blow(overrun_toll(battle, victim), 0, None, hull=False)]


def _blows(battle: Battle, attacker: Unit, weapon: Weapon, victim: Unit) -> list[Blow]:
    """Asks the rules about a victim set down at close and at long range, facing each way."""
    if not can_harm(weapon, victim) or attacker.ammo.get(weapon.id) == 0:
        return []
    hull = attacker.type.weapons[weapon.id] is Mount.HULL
    facings = (Facing.N, Facing.E, Facing.S, Facing.W) if victim.is_vehicle else (Facing.N,)
    blows = []
    for radius in sorted({min(weapon.close, weapon.range), weapon.range} - {0}):
        for facing in facings:
            dummy = victim.but(at=attacker.at.shifted(radius, 0), facing=facing, inside=None)
            face = sector(dummy.at, facing, attacker.at) if victim.is_vehicle else None
            shot = plan_shot(battle, attacker, weapon, dummy)
            blows.append(Blow(toll(shot), radius, face, hull))
    return blows
