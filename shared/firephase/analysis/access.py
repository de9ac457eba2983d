"""How soon a side could get to an objective, for checking a scenario before it is played.

It takes no account of enemies or of turning, and lets a soldier ride wherever a carrier could
drive. So play may take longer than it says, and never less.
"""

from collections.abc import Iterable, Set
from math import inf
from typing import assert_never

from msgspec.structs import replace

from firephase.rules.model.grid import Cell, Terrain
from firephase.rules.model.objectives import (
    BreakThrough,
    Capture,
    Destroy,
    Hold,
    Objective,
)
from firephase.rules.model.ruleset import UnitType
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import POINT, Side
from firephase.rules.movement.marches import March


def turns_to_reach(scenario: Scenario, objective: Objective, side: Side) -> float:
    """Returns infinity if there is no way, and 0 if the objective sends the side nowhere."""
    force = [unit for unit in scenario.units if unit.side is side]
    goal, movers, bought = objective.cells, force, True
    match objective:
        case Capture():
            prize = next(unit for unit in scenario.units if unit.id in objective.units)
            goal = frozenset(() if prize.crewed else (prize.at, *scenario.map.neighbours(prize.at)))
        case Hold() | BreakThrough():
            if objective.units:
                movers, bought = [unit for unit in force if unit.id in objective.units], False
        case Destroy():
            return 0
        case _:
            assert_never(objective)
    starts = [(unit.arrives - 1.0, unit.at) for unit in movers if unit.active]
    kinds = [unit.type for unit in movers if unit.active]
    if scenario.deployment and bought:
        starts += [(0, cell) for cell in scenario.deployment.zones[side]]
        kinds += (k for k in scenario.ruleset.types.values() if k.cost and k.side in (None, side))
    if not (goal and starts):
        return 0
    if not all(kind.is_vehicle for kind in kinds):
        kinds += (unit.type for unit in scenario.units if unit.type.seats or not unit.crewed)
    return _soonest(scenario, starts, goal, kinds)


def _paces(scenario: Scenario, kinds: Iterable[UnitType]) -> dict[Terrain, float]:
    """Gives the least part of a turn that any of these types needs to enter each terrain."""
    movement, paces = scenario.ruleset.movement, dict[Terrain, float]()
    for kind in kinds:
        astern, move = min(1, movement.reverse), max(kind.move, kind.move_wounded)
        for terrain, cost in movement.costs(kind).items() if move else ():
            paces[terrain] = min(paces.get(terrain, inf), cost * astern / move)
    return paces


def _soonest(
    scenario: Scenario, starts: list[tuple[float, Cell]], goal: Set[Cell], kinds: list[UnitType]
) -> float:
    """Asks the rules for a march on which each terrain costs the least that it costs anyone."""
    map_, paces = scenario.map, _paces(scenario, kinds)
    soonest = min((turns for turns, cell in starts if cell in goal), default=inf)
    if not paces:
        return soonest
    movement = replace(scenario.ruleset.movement, soldier=paces, vehicle=paces)
    march = March(map_, movement, kinds[0], [at for at in goal if map_.terrain[at] in paces])
    for turns, start in starts:
        # A unit may begin on ground that it could not enter.
        for cell in [start] if map_.terrain[start] in paces else map_.neighbours(start):
            if (cost := march.cost(cell)) is not None:
                soonest = min(soonest, turns + cost / POINT)
    return soonest
