"""What `firephase check` says of a file that is right."""

from collections.abc import Iterator

from rich.text import Text

from firephase import Battle, Cell, Ruleset, Side, Unit, parse_ruleset
from firephase.files import rulesets, scenarios
from firephase.files.differences import differences
from firephase.files.dumping import rectangles
from firephase.files.nodes import Node
from firephase.files.text import read_text
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.model.grid import column_name
from firephase.signs import OBJECTIVE
from firephase.words import names
from firephase.words.terms import edited_tables
from firephase_client.editor.warnings import slips
from firephase_client.glyphs import IN_ASCII, ZONE_SIGNS, terrain_glyph, unit_glyph
from firephase_client.reports.columns import SIDE_STYLES, Words, columns, dim, tag
from firephase_client.user.shelf import mission_file, mission_under

_OBJECTIVE_MARKS = "123456789" + IN_ASCII[OBJECTIVE] * 7
_TO_ASCII = str.maketrans(IN_ASCII)  # The map is printed in the signs of its file.


def inspect(file: str, rules: Ruleset | None) -> Iterator[Words]:
    """Yields the lines about a scenario or a ruleset. Raises `FileError` before the first one."""
    if path := mission_file(file):
        text = read_text(path)
        if rulesets.is_ruleset(Node.parse(text, str(path), scenarios.FORMAT)):
            return _ruleset(str(path), parse_ruleset(text, str(path)))
    return _scenario(str(path or file), Battle.start(mission_under(file, rules)))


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
    yield from _edits(rules)


def _edits(rules: Ruleset) -> Iterator[str]:
    if places := differences(rules):
        yield edited_tables(places, most=len(places))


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
    yield from _edits(battle.rules)
    yield ""
    yield from _map(battle)
    yield ""
    yield from _rosters(battle)
    if scenario.objectives:
        yield Text(_("Objectives"), "bold")
        yield from _objectives(battle)
    yield from (slip.text for slip in slips(scenario))


def _map(battle: Battle) -> Iterator[Words]:
    letters = [column_name(x).rjust(2) for x in range(battle.map.width)]
    for place in (0, 1):  # AB is written downwards, to keep a gap between columns
        if heading := " ".join(name[place] for name in letters).rstrip():
            yield dim(f"    {heading}")
    for y in range(battle.map.height):
        cells = (_glyph(battle, Cell(x, y)) for x in range(battle.map.width))
        yield Text.assemble(dim(f"{y + 1:>3} "), *cells)


def _glyph(battle: Battle, cell: Cell) -> Text:
    """An objective's or a zone's mark takes the second column of its ground."""
    if unit := battle.occupants.get(cell):
        return _marker(battle, unit)
    ground = terrain_glyph(battle.map.terrain[cell]).translate(_TO_ASCII)
    deployment = battle.scenario.deployment
    for mark, objective in zip(_OBJECTIVE_MARKS, battle.scenario.objectives, strict=False):
        if cell in objective.cells:
            return Text(ground[0] + mark, "bold")
    for side, mark in ZONE_SIGNS.items():
        if deployment and cell in deployment.zones[side]:
            return Text(ground[0] + mark, SIDE_STYLES[side])
    return dim(ground)


def _marker(battle: Battle, unit: Unit) -> Text:
    return Text(unit_glyph(unit, battle.rules).translate(_TO_ASCII), SIDE_STYLES[unit.side])


def _rosters(battle: Battle) -> Iterator[Words]:
    forces = {side: [u for u in battle.scenario.units if u.side is side] for side in Side}
    rows = columns([_row(battle, unit) for force in forces.values() for unit in force])
    for side, force in forces.items():
        yield Text(names.side_name(side), "bold")
        if deployment := battle.scenario.deployment:
            zone = ", ".join(rectangles(deployment.zones[side]))
            words = _("an army of up to {points} points, placed in {zone}")
            yield f"  {ZONE_SIGNS[side]}  " + words.format(points=deployment.points, zone=zone)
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
                mark if objective.cells else "",
                names.task_name(objective.kind),
                names.named(objective.name) or plain(", ".join(objective.units)),
                ", ".join(map(names.side_name, objective.sides)),
                _("points: {points}").format(points=objective.points),
                ", ".join(rectangles(objective.cells)),
            )
            for mark, objective in zip(_OBJECTIVE_MARKS, battle.scenario.objectives, strict=False)
        ]
    )
