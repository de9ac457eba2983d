"""Reading the keys that set one battle out, in a scenario's file or in a campaign's sector."""

from collections import Counter
from typing import NoReturn

from firephase.files.names import find, find_type
from firephase.files.skills import MOST_SKILLS_A_UNIT, Skills
from firephase.files.toml.nodes import MAX_NAME, Node
from firephase.locales import N_, _
from firephase.rules.model.campaign import MAX_FIGHTER_NAME
from firephase.rules.model.geometry import rectangle
from firephase.rules.model.grid import SYMBOLS, Cell, Facing, Map
from firephase.rules.model.objectives import KINDS, Objective, ObjectiveFlaw
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.scenario import DEFAULT_TURNS, Deployment, Scenario, Scoring
from firephase.rules.model.units import Side, Unit, muster
from firephase.rules.setup.armies import Allowance, on_sale
from firephase.rules.setup.deployment import Misplaced, PlacementFault, misplaced

MAX_SIDE = 128
MAX_UNITS = 400
MAX_TURNS = 999
MAX_OBJECTIVES = 16
MAX_BRIEFING = 4000
MAX_RISES = 9
MAX_POINTS = 99_999

_MAX_AMMO_KINDS = 32
_UNIT_KEYS = ("id", "type", "side", "at", "inside", "facing", "damage", "crewed", "ammo", "arrives")
_MISSION_KEYS = ("name", "briefing", "turns", "first", "objectives", "points_to_win")
_VICTORY_KEYS = ("scoring", "losses_by_cost", "only_soldiers_hold", "stakes_rise", "breaks_below")

BATTLEFIELD_KEYS = ("map", "units", "deployment", *_VICTORY_KEYS, *_MISSION_KEYS)


def read_battlefield(
    root: Node, ruleset: Ruleset, skills: Skills, *, whole: bool = True
) -> Scenario:
    """Reads a table of `BATTLEFIELD_KEYS`. One that need not be `whole` may have faults."""
    map_, deployment = _map(root["map"]), root.get("deployment")
    turns = root.optional("turns", DEFAULT_TURNS).integer(1, MAX_TURNS)
    listed = root.optional("units", []) if deployment or not whole else root["units"]
    units = _units(listed, ruleset, skills, map_, turns, whole)
    rises = root.optional("stakes_rise", []).elements(MAX_RISES)
    scenario = Scenario(
        ruleset,
        map_,
        tuple(units.values()),
        name=root.optional("name", {}).localised(),
        briefing=root.optional("briefing", {}).localised(MAX_BRIEFING),
        turns=turns,
        first=root.optional("first", Side.STEEL).one_of(Side, "side"),
        objectives=_objectives(root.optional("objectives", []), map_, units, whole),
        points_to_win=root.optional_integer("points_to_win", 1, 9999),
        skills=skills,
        deployment=_deployment(deployment, ruleset, map_, whole) if deployment else None,
        scoring=root.optional("scoring", Scoring.FULL_TURN).one_of(Scoring, "scoring"),
        losses_by_cost=root.optional("losses_by_cost", False).boolean(),
        only_soldiers_hold=root.optional("only_soldiers_hold", False).boolean(),
        stakes_rise=tuple(sorted(turn.integer(2, MAX_TURNS) for turn in rises)),
        breaks_below=root.optional_integer("breaks_below", 1, 100),
    )
    for side in Side if deployment and whole else ():
        _require_an_army(root["deployment"][side.value], Allowance.of(scenario, side))
    return scenario


def _map(node: Node) -> Map:
    drawing = node.text().rstrip()
    if not drawing:
        node.fail(_("the map is empty"))
    rows = [row.strip() for row in drawing.lstrip().split("\n")]
    first_line = drawing.count("\n") + 2 - len(rows)
    if max(len(rows), widest := max(map(len, rows))) > MAX_SIDE:
        words = _("{width}×{height} is larger than the limit of {most}×{most}")
        node.fail(words.format(width=widest, height=len(rows), most=MAX_SIDE))
    width = Counter(map(len, filter(None, rows))).most_common()[0][0]
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            if symbol not in SYMBOLS:
                words = _("unknown terrain {symbol!r} at {cell}; use {symbols}")
                cause = words.format(symbol=symbol, cell=Cell(x, y), symbols=" ".join(SYMBOLS))
                node.fail(cause, first_line + y)
        if len(row) != width:
            words = _("ragged map: row {row} has {n} cells, and others have {width}")
            cause = words.format(row=y + 1, n=len(row), width=width)
            node.fail(cause, first_line + y)
    return Map(tuple(rows))


def _off_map(cell: Cell, map_: Map) -> str:
    words = _("{cell} is off the map, which ends at {last}")
    return words.format(cell=cell, last=Cell(map_.width - 1, map_.height - 1))


def _units(
    listed: Node, ruleset: Ruleset, skills: Skills, map_: Map, last_turn: int, whole: bool
) -> dict[str, Unit]:
    nodes: dict[str, Node] = {}
    for node in listed.elements(MAX_UNITS, "units"):
        node.only(*_UNIT_KEYS, "name", "skills")
        if (unit_id := node["id"].id()) in nodes:
            node["id"].fail(_("two units have the id {id!r}").format(id=unit_id))
        nodes[unit_id] = node.holding(node.value, f"{node.place} ({unit_id})")
        if whole:
            read_arrival(nodes[unit_id], last_turn)

    placed = {
        unit_id: _unit(node, ruleset, skills, node["at"].cell())
        for unit_id, node in nodes.items()
        if not node.get("inside")
    }
    units = {
        u: placed.get(u) or _passenger(node, ruleset, skills, placed) for u, node in nodes.items()
    }
    if whole and (faults := misplaced(ruleset, map_, list(units.values()))):
        _fail_at(nodes[faults[0].unit], faults[0], map_, units)
    return units


def read_arrival(node: Node, last_turn: int) -> int:
    """Reads the turn in which a unit or a prize `arrives`, which the battle must reach."""
    if (turn := node.optional("arrives", 1).integer(1, MAX_TURNS)) > last_turn:
        words = _("it would never arrive: the battle ends with turn {turn}")
        node["arrives"].fail(words.format(turn=last_turn))
    return turn


def _fail_at(node: Node, found: Misplaced, map_: Map, units: dict[str, Unit]) -> NoReturn:
    match found.fault:
        case PlacementFault.OFF_MAP:
            node["at"].fail(_off_map(found.cell, map_))
        case PlacementFault.IN_WALL:
            node["at"].fail(_("{cell} is a wall, and nobody stands in one").format(cell=found.cell))
        case PlacementFault.CELL_TAKEN:
            words = _("{cell} is taken by {other!r}")
            node["at"].fail(words.format(cell=found.cell, other=found.other))
        case PlacementFault.CANNOT_RIDE:
            cause = _("only a conscious soldier rides, and in a whole vehicle of his own side")
            node["inside"].fail(cause)
        case PlacementFault.NO_SEAT:
            vehicle = units[str(found.other)]
            words = _("{vehicle!r} has {seats} seats, and none is free")
            node["inside"].fail(words.format(vehicle=vehicle.id, seats=vehicle.type.seats))


def _unit(node: Node, ruleset: Ruleset, skills: Skills, at: Cell) -> Unit:
    side = node["side"].one_of(Side, "side")
    unit = muster(ruleset, node["id"].id(), read_type(node["type"], ruleset, side), side, at)
    known = node.optional("skills", []).elements(MOST_SKILLS_A_UNIT)
    unit = unit.taught(*(skill.look_up(skills, "skill") for skill in known)).but(
        name=node.optional("name", {}).localised(MAX_FIGHTER_NAME),
        facing=node.optional("facing", Facing.N).one_of(Facing, "facing"),
        damage=node.optional("damage", 0).integer(0, unit.type.hits),
        crewed=node.optional("crewed", True).boolean(),
        arrives=node.optional("arrives", 1).integer(1, MAX_TURNS),
    )
    if not (unit.crewed or unit.is_vehicle):
        node["crewed"].fail(_("only a vehicle has a crew"))
    for weapon, rounds in node.optional("ammo", {}).items(_MAX_AMMO_KINDS):
        carried = weapon.one_of(ruleset.weapons, "weapon")
        if carried in unit.type.weapons:
            unit = unit.but(ammo=unit.ammo | {carried: rounds.integer(0, 999)})
        elif rounds.integer(0, 999):
            words = _("a {type} does not carry {weapon!r}")
            weapon.fail(words.format(type=unit.type.id, weapon=carried))
    return unit


def read_type(node: Node, ruleset: Ruleset, side: Side) -> str:
    """Returns the id of the type that the value names, for a unit of this side."""
    hint = _('a new type goes in a ruleset, named as in rules = "mine.toml"')
    return find_type(node.text(MAX_NAME), ruleset, side) or node.one_of(ruleset.types, "type", hint)


def _passenger(node: Node, ruleset: Ruleset, skills: Skills, units: dict[str, Unit]) -> Unit:
    inside = node["inside"]
    vehicle = inside.look_up({u.id: u for u in units.values() if u.is_vehicle}, "vehicle")
    unit = _unit(node, ruleset, skills, vehicle.at)
    if at := node.get("at"):
        at.fail(_("a passenger is where his vehicle is: leave out 'at'"))
    if (arrives := node.get("arrives")) and unit.arrives != vehicle.arrives:
        words = _("a passenger arrives with his vehicle, in turn {turn}")
        arrives.fail(words.format(turn=vehicle.arrives))
    return unit.but(inside=vehicle.id, arrives=vehicle.arrives)


def _deployment(node: Node, ruleset: Ruleset, map_: Map, whole: bool) -> Deployment:
    node.only("points", *Side)
    points = node["points"].integer(1, MAX_POINTS)
    zones = {side: _area(node[side.value], map_) for side in Side}
    if whole and (both := zones[Side.EMPIRE] & zones[Side.STEEL]):
        node.fail(_("{cell} is in both zones").format(cell=min(both)))
    if whole and not any(kind.cost for kind in ruleset.types.values()):
        node.fail(_("the ruleset gives no type a 'cost', so it cannot build armies"))
    return Deployment(points, zones)


def _require_an_army(zone: Node, allowance: Allowance) -> None:
    kinds = on_sale(allowance.rules, allowance.side)
    if not allowance.units:
        zone.fail(_("the zone has no free cell that a soldier can stand on"))
    if not any(allowance.can_add({}, kind) for kind in kinds):
        words = _("{points} points buy this side no unit that fits in the zone")
        zone.fail(words.format(points=allowance.points))


def _objectives(
    listed: Node, map_: Map, units: dict[str, Unit], whole: bool
) -> tuple[Objective, ...]:
    read: list[Objective] = []
    for node in listed.elements(MAX_OBJECTIVES, "objectives"):
        read.append(_objective(node, map_, units, whole))
        if whole and sum(len(objective.cells) for objective in read) > MAX_SIDE * MAX_SIDE:
            words = _("the objectives name more than {most} cells in all")
            node.fail(words.format(most=MAX_SIDE * MAX_SIDE))
    return tuple(read)


_FLAWS = {  # A unit that is not there is refused as it is read.
    ObjectiveFlaw.NEEDLESS_CELLS: N_("a {kind} objective takes no 'cells'"),
    ObjectiveFlaw.NEEDLESS_UNITS: N_("a {kind} objective takes no 'units'"),
    ObjectiveFlaw.NO_CELLS: N_("a {kind} objective needs 'cells'"),
    ObjectiveFlaw.NO_VEHICLE: N_("a {kind} objective needs 'units' with the id of one vehicle"),
}


def _objective(node: Node, map_: Map, units: dict[str, Unit], whole: bool) -> Objective:
    node.only("kind", "name", "side", "points", "cells", "units")
    kind = KINDS[node["kind"].one_of(KINDS, "kind")]
    named = node.optional("units", []).elements(MAX_UNITS)
    objective = kind(
        node.optional("name", {}).localised(),
        sides=(side.one_of(Side, "side"),) if (side := node.get("side")) else tuple(Side),
        points=node.optional("points", 1).integer(1, 999),
        cells=_area(node.optional("cells", []), map_),
        units=tuple(dict.fromkeys(_target(unit, units, whole) for unit in named)),
    )
    for flaw in objective.flaws(units[unit] for unit in objective.units if unit in units):
        if whole or flaw in (ObjectiveFlaw.NEEDLESS_CELLS, ObjectiveFlaw.NEEDLESS_UNITS):
            node.fail(_(_FLAWS[flaw]).format(kind=kind.kind))
    return objective


def _target(node: Node, units: dict[str, Unit], whole: bool) -> str:
    """Reads a unit's id. In an unfinished scenario, that unit may have been erased."""
    return node.one_of(units, "unit") if whole else find(node.id(), units) or node.id()


def _area(listed: Node, map_: Map) -> frozenset[Cell]:
    cells: list[Cell] = []
    for node in listed.elements(MAX_SIDE**2):
        cells += _rectangle(node, map_)
        if len(cells) > MAX_SIDE**2:
            words = _("with their overlaps, these are more than {most} cells")
            listed.fail(words.format(most=MAX_SIDE**2))
    return frozenset(cells)


def _rectangle(node: Node, map_: Map) -> set[Cell]:
    """Reads one cell, or two corners such as B2:D4."""
    corners = [node.holding(name).cell() for name in node.text().split(":", 1)]
    for corner in corners:
        if corner not in map_:
            node.fail(_off_map(corner, map_))
    return rectangle(corners[0], corners[-1])
