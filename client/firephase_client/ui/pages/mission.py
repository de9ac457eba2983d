"""A mission's briefing, its terms and its forces."""

from functools import partial

from firephase.locales import _
from firephase.rules.battle import Battle
from firephase.rules.scenario import Scenario, objective_cells
from firephase.rules.units import Side
from firephase.words.names import named, side_name
from firephase_client.glyphs import terrain_glyph, unit_glyph
from firephase_client.ui.battle.cards import roster
from firephase_client.ui.battle.chart import unit_ink
from firephase_client.ui.battle.objectives import objective_lines, terms
from firephase_client.ui.pages.reader import Writer
from firephase_client.ui.text import Line, Span, paragraph, rule


def mission_tabs(battle: Battle) -> dict[str, Writer]:
    pages = {_("Briefing"): briefing, _("Forces"): forces, _("Whole map"): overview}
    return {name: partial(page, battle) for name, page in pages.items()}


def briefing(battle: Battle, width: int) -> list[Line]:
    scenario = battle.scenario
    lines = [[Span(named(scenario.name), "title")], [], *paragraph(named(scenario.briefing), width)]
    lines += [[], rule(width, _("How it is won"))]
    for term in terms(battle):
        lines += paragraph("- " + term, width, hang=2)
    return [*lines, [], *objective_lines(battle, width)]


def forces(battle: Battle, width: int) -> list[Line]:
    return [
        line
        for side in Side
        for line in (rule(width, side_name(side)), *roster(battle, side, width))
    ]


def preview(scenario: Scenario, width: int, height: int) -> list[Line]:
    """For picking a mission."""
    map_ = scenario.map
    facts = _("{width}×{height} cells. Units: {units}. Turns: {turns}.")
    size = facts.format(
        width=map_.width, height=map_.height, units=len(scenario.units), turns=scenario.turns
    )
    lines = [*paragraph(named(scenario.briefing), width), *paragraph(size, width, "dim"), []]
    return lines + overview(Battle.start(scenario), width)


def overview(battle: Battle, width: int) -> list[Line]:
    """The map, at one column to a cell if two would not fit."""
    scenario, map_ = battle.scenario, battle.map
    columns = 2 if 2 * map_.width <= width else 1
    goals = objective_cells(scenario)
    rows: list[Line] = [[] for _row in map_.rows]
    for cell, terrain in map_.terrain.items():
        if unit := battle.occupants.get(cell):
            glyph = unit_glyph(unit, battle.rules)
            span = Span(glyph if columns == 2 else glyph.lstrip("</\\")[0], unit_ink(unit))
        elif cell in goals:
            span = Span(terrain_glyph(terrain)[: columns - 1] + "*", terrain + " objective")
        else:
            span = Span(terrain_glyph(terrain)[:columns], terrain)
        rows[cell.y].append(span)
    return rows
