"""What `firephase check` says of a scenario, or of one sector of a campaign."""

from collections.abc import Iterator

from rich.text import Text

from firephase import Battle, Cell, Side, Unit
from firephase.files.dumping import rectangles
from firephase.locales import _
from firephase.plain import plain
from firephase.rules.model.grid import column_name
from firephase.rules.model.scenario import Scenario
from firephase.signs import OBJECTIVE
from firephase.words import names
from firephase.words.objectives import further_terms
from firephase_client.editor.warnings import likely_mistakes
from firephase_client.glyphs import IN_ASCII, ZONE_SIGNS, terrain_glyph, unit_glyph
from firephase_client.reports.columns import SIDE_STYLES, Words, columns, dim, tag

_OBJECTIVE_MARKS = "123456789" + IN_ASCII[OBJECTIVE] * 7
_TO_ASCII = str.maketrans(IN_ASCII)  # The map is printed in the signs of its file.


def heading(scenario: Scenario) -> Text:
    """Returns its name, its size, its length and who moves first."""
    facts = _("{width}x{height} cells, turn limit {turns}, {side} moves first").format(
        width=scenario.map.width,
        height=scenario.map.height,
        turns=scenario.turns,
        side=names.side_name(scenario.first),
    )
    name = names.named(scenario.name)
    return Text.assemble((name, "bold"), ": " if name else "", facts)


def battlefield_lines(scenario: Scenario) -> Iterator[Words]:
    """Yields the map, the forces, the objectives and terms, and a note on each likely mistake."""
    battle = Battle.start(scenario)
    yield from _map(battle)
    yield ""
    yield from _rosters(battle)
    if scenario.objectives:
        yield Text(_("Objectives"), "bold")
        yield from _objectives(battle)
    yield from further_terms(scenario)
    yield from (mistake.text for mistake in likely_mistakes(scenario))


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
                names.task_name(objective),
                names.named(objective.name) or plain(", ".join(objective.units)),
                ", ".join(map(names.side_name, objective.sides)),
                _("points: {points}").format(points=objective.points),
                ", ".join(rectangles(objective.cells)),
            )
            for mark, objective in zip(_OBJECTIVE_MARKS, battle.scenario.objectives, strict=False)
        ]
    )
