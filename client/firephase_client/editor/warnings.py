"""Warnings about what a scenario is allowed to hold, but more often holds by mistake."""

from collections.abc import Iterable, Iterator, Set
from functools import partial
from math import inf, isinf
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from firephase.locales import N_, _
from firephase.plain import plain
from firephase.rules.combat.weapons import can_harm
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Terrain
from firephase.rules.model.objectives import (
    BreakThrough,
    Capture,
    Destroy,
    Feat,
    Held,
    Hold,
    Objective,
    UnitList,
)
from firephase.rules.model.ruleset import Trait, UnitType
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import POINT, Side, Unit, muster
from firephase.rules.movement.marches import March
from firephase.rules.movement.surroundings import Passage, passage
from firephase.rules.setup.armies import on_sale
from firephase.rules.victory import can_hold
from firephase.words import names

_SPARE_TURNS = 1  # getting off a vehicle gains a step, and costs are rounded
_NEVER = N_("Note: the objective “{name}” cannot score: {cause}.")
_NEVER_FOR = N_("Note: {unit} cannot score for the objective “{name}”: {cause}.")
_FREE = N_("Note: the objective “{name}” scores for nothing: {cause}.")


class Defect(NamedTuple):
    """A sentence about what is wrong, and the cell or the objective in which it is mended."""

    text: str
    cell: Cell | None = None
    objective: int | None = None
    fatal: bool = True  # or else the scenario can be played all the same


_note = partial(Defect, fatal=False)


def likely_mistakes(scenario: Scenario) -> Iterator[Defect]:
    """Yields the notes on the forces, and then those on the objectives."""
    for side in Side:
        fielded = (unit for unit in scenario.units if unit.side is side)
        if not scenario.deployment and not any(unit.active for unit in fielded):
            words = _("Note: {side} has nobody who can act, and would lose at once.")
            yield _note(words.format(side=names.side_name(side)))
    for unit in scenario.units:
        ground = scenario.map.terrain[unit.at]
        if unit.on_map and ground not in scenario.ruleset.movement.costs(unit.type):
            words = _("Note: {unit} stands on ground that it could not enter: {terrain}, {cell}.")
            terrain = names.terrain_name(ground)
            yield _note(words.format(unit=plain(unit.id), terrain=terrain, cell=unit.at), unit.at)
    for objective in scenario.objectives:
        yield from _idle(scenario, objective)
        yield from _out_of_reach(scenario, objective)
        yield from _without_holders(scenario, objective)
    held = any(isinstance(objective, Held) for objective in scenario.objectives)
    if late := [turn for turn in scenario.stakes_rise if held and turn > scenario.turns]:
        words = _("Note: the stakes would rise in turn {turn}, but the last turn is {last}.")
        yield _note(words.format(turn=late[0], last=scenario.turns))


def _without_holders(scenario: Scenario, objective: Objective) -> Iterator[Defect]:
    """Yields a note on each side that could hold the place only with a crew that bails out."""
    if not isinstance(objective, Hold):
        return
    for side in objective.sides:
        able = [unit for unit in _at_hand(scenario, side) if unit.active]
        if able and not any(can_hold(scenario, objective, unit) for unit in able):
            words = _("Note: {side} has only vehicles, and only soldiers hold “{name}”.")
            text = words.format(side=names.side_name(side), name=names.objective_name(objective))
            yield _note(text, min(objective.cells, default=None))


def _out_of_reach(scenario: Scenario, objective: Objective) -> Iterator[Defect]:
    needs = {side: turns_to_reach(scenario, objective, side) for side in objective.sides}
    if (cell := min(objective.targets(scenario.units), default=None)) is None:
        return
    where = f"{names.objective_name(objective)}, {cell}"
    if all(map(isinf, needs.values())):
        words = _("Note: nobody can reach an objective: {objective}.")
        yield _note(words.format(objective=where), cell)
        return
    for side, turns in needs.items():
        if isinf(turns):
            words = _("Note: {side} has no way to an objective: {objective}.")
        elif turns > scenario.turns + _SPARE_TURNS:
            words = _("Note: {side} cannot reach an objective by the last turn: {objective}.")
        else:
            continue
        yield _note(words.format(side=names.side_name(side), objective=where), cell)


def turns_to_reach(scenario: Scenario, objective: Objective, side: Side) -> float:
    """Returns how soon the side could get there: infinity if never, 0 if it need go nowhere.

    It takes no account of enemies or of turning, and lets a soldier ride wherever a carrier could
    drive. So play may take longer than it says, and never less.
    """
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
        kinds += on_sale(scenario.ruleset, side)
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


def _idle(scenario: Scenario, objective: Objective) -> Iterator[Defect]:
    """Yields each way in which the objective cannot score, or scores with nothing done."""
    named = [unit for unit in scenario.units if unit.id in objective.units]

    def note(words: str, cause: str, unit: Unit | None = None) -> Defect:
        values = {"name": names.objective_name(objective), "unit": plain(unit.id) if unit else ""}
        text = _(words).format(cause=cause.format(**values), **values)
        return _note(text, unit.at if unit else None)

    for unit in named:
        if cause := _hindrance(scenario, objective, unit):
            yield note(_NEVER_FOR, cause, unit)
    by_anyone = objective.listing is UnitList.ANY and not (named or scenario.deployment)
    if by_anyone and all(_hindrance(scenario, objective, unit) for unit in scenario.units):
        stuck = _("nobody who could score it can move")
        yield note(_NEVER, _("no enemy can be harmed") if isinstance(objective, Destroy) else stuck)
    for unit in named or scenario.units:
        if cause := _gift(objective, unit):
            yield note(_FREE, cause, unit)
    if isinstance(objective, Feat) and scenario.deployment and not named:
        zones = scenario.deployment.zones
        if shared := {cell for side in objective.sides for cell in zones[side] & objective.cells}:
            yield note(_FREE, _("an army can be placed on its cells"))._replace(cell=min(shared))


def _gift(objective: Objective, unit: Unit) -> str:
    """Says why the unit would score with no order given, if it would."""
    match objective:
        case Destroy():
            words = _("{unit} is lost from the start")
        case BreakThrough():
            words = _("{unit} starts on its cells")
        case Capture():
            held = unit.active and objective.sides == (unit.side,)
            return _("{unit} starts with the scoring side's crew in it") if held else ""
        case Hold():
            return ""
        case _:
            assert_never(objective)
    return words if objective.is_done(unit) and objective.scorer(unit) in objective.sides else ""


def _hindrance(scenario: Scenario, objective: Objective, unit: Unit) -> str:
    """Says why nobody could score by this unit, if nobody could."""
    match objective:
        case Destroy():
            if objective.scorer(unit) not in objective.sides:
                return _("it is on the side that is to destroy it")
            in_reach = unit.lost or _can_be_harmed(scenario, unit)
            return "" if in_reach else _("the enemy has nothing that harms it")
        case Capture() | BreakThrough() if unit.lost:
            return _("it is lost from the start")
        case Capture():
            return _lack_of_crew(scenario, objective)
        case BreakThrough():
            if unit.crewed and unit.side not in objective.sides:
                return _("it is not on the side that scores")
            if not unit.crewed and (lack := _lack_of_crew(scenario, objective)):
                return lack
            gets_there = unit.at in objective.cells or _could_move(scenario, unit)
            return "" if gets_there else _("it cannot move")
        case Hold():
            return ""
        case _:
            assert_never(objective)


def _lack_of_crew(scenario: Scenario, objective: Objective) -> str:
    has_one = any(_has_crew(scenario, side) for side in objective.sides)
    return "" if has_one else _("the scoring side has no crew to take it")


def _could_move(scenario: Scenario, unit: Unit) -> bool:
    friends = _at_hand(scenario, unit.side)
    mended = not unit.is_vehicle and any(friend.has(Trait.MEDIC) for friend in friends)
    return bool(unit.inside or unit.but(crewed=True, damage=unit.damage * (not mended)).allowance)


def _can_be_harmed(scenario: Scenario, target: Unit) -> bool:
    side, battle = target.side.enemy, Battle(scenario, {}, scenario.first)
    attackers = _at_hand(scenario, side)
    if _has_crew(scenario, side):
        attackers += [u.but(side=side) for u in scenario.units if u.is_vehicle and not u.crewed]
        if not target.is_vehicle:
            return True
    return any(
        passage(battle, unit, target) in (Passage.OVERRUN, Passage.CRUSH)
        or any(
            can_harm(scenario.ruleset.weapons[weapon], target) and unit.ammo.get(weapon) != 0
            for weapon in unit.type.weapons
        )
        for unit in attackers
        if unit.id != target.id and not unit.lost
    )


def _has_crew(scenario: Scenario, side: Side) -> bool:
    """A crew may be on foot, or may get out of another vehicle."""
    return any(u.has(Trait.CREW) or (u.is_vehicle and u.crewed) for u in _at_hand(scenario, side))


def _at_hand(scenario: Scenario, side: Side) -> list[Unit]:
    """Returns the side's units, and one of each type that it could buy."""
    kinds = on_sale(scenario.ruleset, side) if scenario.deployment else ()
    bought = [muster(scenario.ruleset, "", kind.id, side, Cell(0, 0)) for kind in kinds]
    return [unit for unit in scenario.units if unit.side is side and not unit.lost] + bought
