"""Each change to a scenario, as a function that gives a new one. The result may be unfinished."""

from collections.abc import Iterable, Set
from itertools import count

from msgspec.structs import replace

from firephase.files.names import find
from firephase.files.toml.nodes import MAX_ID
from firephase.rules.model.grid import SYMBOLS, Cell, Facing, Map, Terrain
from firephase.rules.model.objectives import Objective, UnitList
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.scenario import Deployment, Scenario, Scoring
from firephase.rules.model.units import Side, Unit, muster

SYMBOL_OF = {terrain: symbol for symbol, terrain in SYMBOLS.items()}

_BLANK_SIZE, _BLANK_TURNS = (24, 16), 10  # it fits the smallest terminal
_STAKES_RISE, _BREAKS_BELOW = (4, 6), 33
_ARMY_POINTS = 160


def blank(ruleset: Ruleset) -> Scenario:
    """Returns an open field with nobody on it, on the built-in missions' terms of victory."""
    width, height = _BLANK_SIZE
    field = Map((SYMBOL_OF[Terrain.OPEN] * width,) * height)
    return Scenario(
        ruleset,
        field,
        (),
        turns=_BLANK_TURNS,
        scoring=Scoring.OWN_TURN,
        losses_by_cost=True,
        only_soldiers_hold=True,
        stakes_rise=_STAKES_RISE,
        breaks_below=_BREAKS_BELOW,
    )


def painted(scenario: Scenario, cells: Iterable[Cell], terrain: Terrain) -> Scenario:
    """Puts this ground on those cells."""
    rows: dict[int, list[str]] = {}
    for x, y in cells:
        if y not in rows:
            rows[y] = list(scenario.map.rows[y])
        rows[y][x] = SYMBOL_OF[terrain]
    new = ("".join(rows[y]) if y in rows else row for y, row in enumerate(scenario.map.rows))
    return replace(scenario, map=Map(tuple(new)))


def resized(scenario: Scenario, width: int, height: int, dx: int = 0, dy: int = 0) -> Scenario:
    """Resizes the map and shifts all on it. New ground is open, and what falls off is removed."""
    old, open_ground = scenario.map, SYMBOL_OF[Terrain.OPEN]

    def symbol(x: int, y: int) -> str:
        return old.rows[y][x] if 0 <= x < old.width and 0 <= y < old.height else open_ground

    def kept(cells: Iterable[Cell]) -> frozenset[Cell]:
        return frozenset(cell.shifted(dx, dy) for cell in cells if cell.shifted(dx, dy) in map_)

    rows = ("".join(symbol(x - dx, y - dy) for x in range(width)) for y in range(height))
    map_ = Map(tuple(rows))
    scenario = without_units(scenario, {u.id for u in scenario.units if not kept([u.at])})
    terms = scenario.deployment
    return replace(
        scenario,
        map=map_,
        units=tuple(unit.but(at=unit.at.shifted(dx, dy)) for unit in scenario.units),
        objectives=tuple(replace(o, cells=kept(o.cells)) for o in scenario.objectives),
        deployment=terms and replace(terms, zones={s: kept(terms.zones[s]) for s in Side}),
    )


def new_unit(scenario: Scenario, type_id: str, side: Side, at: Cell, facing: Facing) -> Unit:
    """Makes a unit with an id that no other has, such as s-sniper-2."""
    stem = f"{side[0]}-{type_id.removeprefix(f'{side}-')}"[: MAX_ID - 4]
    taken = [unit.id for unit in scenario.units]
    taken += (erased for objective in scenario.objectives for erased in objective.units)
    unit_id = next(f"{stem}-{n}" for n in count(1) if not find(f"{stem}-{n}", taken))
    unit = muster(scenario.ruleset, unit_id, type_id, side, at)
    return unit.but(facing=facing) if unit.is_vehicle else unit


def with_unit(scenario: Scenario, unit: Unit) -> Scenario:
    """Adds the unit, or replaces the one with its id. Its passengers go with it."""

    def follow(other: Unit) -> Unit:
        if other.inside == unit.id:
            return other.but(at=unit.at, side=unit.side, arrives=unit.arrives)
        return unit if other.id == unit.id else other

    added = [unit] * all(other.id != unit.id for other in scenario.units)
    return replace(scenario, units=(*map(follow, scenario.units), *added))


def without_units(scenario: Scenario, ids: Set[str]) -> Scenario:
    """Removes the units and their passengers.

    An objective with no list counts any unit. So one that would lose its whole list keeps it, and
    is a fault until it is given another target.
    """
    gone = {unit.id for unit in scenario.units if unit.id in ids or unit.inside in ids}
    return replace(
        scenario,
        units=tuple(unit for unit in scenario.units if unit.id not in gone),
        objectives=tuple(
            replace(goal, units=tuple(u for u in goal.units if u not in gone) or goal.units)
            for goal in scenario.objectives
        ),
    )


def with_objective(scenario: Scenario, index: int, objective: Objective | None) -> Scenario:
    """Replaces the objective at this index, or adds one after the last. None removes it."""
    objectives = list(scenario.objectives)
    # Whatever was drawn or listed, each kind keeps only its own keys.
    objectives[index : index + 1] = [objective.recast(type(objective))] if objective else []
    return replace(scenario, objectives=tuple(objectives))


def named_in(scenario: Scenario, index: int, unit: Unit, *, named: bool) -> Scenario:
    """Puts the unit on the objective's list, or takes it off. A capture names one vehicle only."""
    objective = scenario.objectives[index]
    if named == (unit.id in objective.units):
        return scenario
    alone = named and objective.listing is UnitList.ONE_VEHICLE
    present = {other.id for other in scenario.units if other.id != unit.id}
    others = () if alone else tuple(other for other in objective.units if other in present)
    return with_objective(scenario, index, replace(objective, units=others + (unit.id,) * named))


def zoned(scenario: Scenario, cells: Set[Cell], side: Side | None) -> Scenario:
    """Puts the cells in this side's zone, or in neither. With no zone left, no army is bought."""
    terms = scenario.deployment or Deployment(_ARMY_POINTS, dict.fromkeys(Side, frozenset()))
    zones = {s: zone | cells if s is side else zone - cells for s, zone in terms.zones.items()}
    return replace(
        scenario, deployment=replace(terms, zones=zones) if any(zones.values()) else None
    )


def under_rules(scenario: Scenario, ruleset: Ruleset, file: str | None) -> Scenario:
    """Changes the ruleset. A unit whose type the new one lacks is removed."""
    unknown = {unit.id for unit in scenario.units if unit.type.id not in ruleset.types}
    scenario = without_units(scenario, unknown)

    def retyped(unit: Unit) -> Unit:
        new = muster(ruleset, unit.id, unit.type.id, unit.side, unit.at)
        issued = muster(scenario.ruleset, unit.id, unit.type.id, unit.side, unit.at).ammo
        own = {w: n for w, n in unit.ammo.items() if n != issued.get(w) and w in new.type.weapons}
        return unit.but(type=new.type, ammo=new.ammo | own, damage=min(unit.damage, new.type.hits))

    units = tuple(map(retyped, scenario.units))
    return replace(scenario, ruleset=ruleset, ruleset_file=file, units=units)
