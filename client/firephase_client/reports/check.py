"""What `firephase check` says of a file that is right."""

from collections.abc import Iterator
from pathlib import Path

from rich.text import Text

from firephase import Battle, Cell, Ruleset, Side, Unit, load_mission, parse_ruleset, parse_scenario
from firephase.files import rulesets, scenarios
from firephase.files.dumping import rectangles
from firephase.files.missions import is_file
from firephase.files.nodes import Node
from firephase.files.text import read_text
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.grid import column_name
from firephase.words import names
from firephase_client.glyphs import terrain_glyph, unit_glyph
from firephase_client.reports.columns import SIDE_STYLES, Words, columns, dim, tag


def inspect(file: str, rules: Ruleset) -> Iterator[Words]:
    """The lines about a scenario or a ruleset. Raises `FileError` before the first one."""
    if not is_file(file):
        return _scenario(file, Battle.start(load_mission(file, rules)))
    text = read_text(Path(file))
    if rulesets.is_ruleset(Node.parse(text, file, max(rulesets.FORMAT, scenarios.FORMAT))):
        return _ruleset(file, parse_ruleset(text, file))
    return _scenario(file, Battle.start(parse_scenario(text, rules, file)))


def _ruleset(file: str, rules: Ruleset) -> Iterator[Words]:
    vehicles = sum(kind.is_vehicle for kind in rules.types.values())
    yield _("{file} is a valid ruleset.").format(file=plain(file))
    yield ""
    yield Text(names.named(rules.name), "bold")
    counts = {
        _("weapons"): len(rules.weapons),
        _("soldier types"): len(rules.types) - vehicles,
        _("vehicles and guns"): vehicles,
    }
    yield from columns([(str(count), what) for what, count in counts.items()], right=(0,))


def _scenario(file: str, battle: Battle) -> Iterator[Words]:
    scenario = battle.scenario
    yield _("{file} is a valid scenario.").format(file=plain(file))
    yield ""
    facts = _("{width}x{height} cells, turn limit {turns}, {side} moves first").format(
        width=battle.map.width,
        height=battle.map.height,
        turns=scenario.turns,
        side=names.side_name(scenario.first),
    )
    name = names.named(scenario.name)
    yield Text.assemble((name, "bold"), ": " if name else "", facts)
    yield ""
    yield from _map(battle)
    yield ""
    yield from _rosters(battle)
    if scenario.objectives:
        yield Text(_("Objectives"), "bold")
        yield from _objectives(battle)
    yield from _warnings(battle)


def _map(battle: Battle) -> Iterator[Words]:
    letters = [column_name(x).rjust(2) for x in range(battle.map.width)]
    for place in (0, 1):  # AB is written downwards, to keep a gap between columns
        if heading := " ".join(name[place] for name in letters).rstrip():
            yield dim(f"    {heading}")
    for y in range(battle.map.height):
        cells = (_glyph(battle, Cell(x, y)) for x in range(battle.map.width))
        yield Text.assemble(dim(f"{y + 1:>3} "), *cells)


def _glyph(battle: Battle, cell: Cell) -> Text:
    unit = battle.occupants.get(cell)
    if unit:
        return _marker(battle, unit)
    ground, deployment = terrain_glyph(battle.map.terrain[cell]), battle.scenario.deployment
    owners = [side for side in Side if deployment and cell in deployment.zones[side]]
    return Text(ground, SIDE_STYLES[owners[0]]) if owners else dim(ground)


def _marker(battle: Battle, unit: Unit) -> Text:
    return Text(unit_glyph(unit, battle.rules), SIDE_STYLES[unit.side])


def _rosters(battle: Battle) -> Iterator[Words]:
    forces = {side: [u for u in battle.scenario.units if u.side is side] for side in Side}
    rows = columns([_row(battle, unit) for force in forces.values() for unit in force])
    for side, force in forces.items():
        yield Text(names.side_name(side), "bold")
        if deployment := battle.scenario.deployment:
            zone = ", ".join(rectangles(deployment.zones[side]))
            words = _("an army of up to {points} points, placed in {zone}")
            yield "  " + words.format(points=deployment.points, zone=zone)
        yield from (next(rows) for _unit in force)


def _row(battle: Battle, unit: Unit) -> list[Words]:
    notes = [names.state_name(unit.state)]
    if unit.is_vehicle:
        notes.append(_("facing {facing}").format(facing=names.facing_name(unit.facing)))
    if unit.inside:
        notes.append(_("inside {vehicle}").format(vehicle=plain(unit.inside)))
    if unit.arrives > 1:
        notes.append(_("arrives in turn {turn}").format(turn=unit.arrives))
    marker = _marker(battle, unit) if unit.on_map else ""
    return [marker, str(unit.at), tag(unit), names.named(unit.type.name), ", ".join(notes)]


def _objectives(battle: Battle) -> Iterator[Text]:
    return columns(
        [
            (
                names.task_name(objective.kind),
                names.named(objective.name) or plain(", ".join(objective.units)),
                ", ".join(map(names.side_name, objective.sides)),
                _("points: {points}").format(points=objective.points),
                ", ".join(rectangles(objective.cells)),
            )
            for objective in battle.scenario.objectives
        ]
    )


def _warnings(battle: Battle) -> Iterator[str]:
    """What is allowed, and is more often a slip."""
    for side in Side:
        fielded = (unit for unit in battle.scenario.units if unit.side is side)
        if not battle.scenario.deployment and not any(unit.active for unit in fielded):
            words = _("Note: {side} has nobody who can act, and would lose at once.")
            yield words.format(side=names.side_name(side))
    for cell, unit in battle.occupants.items():
        if (terrain := battle.map.terrain[cell]) not in battle.rules.movement.costs(unit.type):
            words = _("Note: {unit} stands on ground that it could not enter: {terrain}, {cell}.")
            yield words.format(unit=plain(unit.id), terrain=names.terrain_name(terrain), cell=cell)
