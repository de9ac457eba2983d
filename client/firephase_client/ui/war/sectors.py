"""What the war map shows under its board: the campaign, a sector with its map, and the gains."""

from math import ceil

from firephase.locales import _
from firephase.rules.fold_war import battlefield
from firephase.rules.model.battle import Battle
from firephase.rules.model.campaign import Campaign, Sector
from firephase.rules.model.grid import Cell, Terrain
from firephase.rules.model.objectives import Destroy
from firephase.rules.model.scenario import Scenario, objective_cells
from firephase.rules.model.units import Side
from firephase.rules.model.war import War
from firephase.rules.setup.armies import Allowance
from firephase.signs import OBJECTIVE
from firephase.words.campaigns import fronts_words, gains_words, how_a_war_goes, spoils_words
from firephase.words.chronicle import chronicle
from firephase.words.names import named, objective_name, side_name, task_name
from firephase_client.glyphs import ZONE_SIGNS, terrain_glyph
from firephase_client.ui.map.backdrop import backdrop_of
from firephase_client.ui.map.renderer import MapRenderer, Scale, size_needed
from firephase_client.ui.text import Line, Span, fit, flow, paragraph
from firephase_client.ui.war.board import SHADING


def campaign_lines(campaign: Campaign, width: int) -> list[Line]:
    story = paragraph(named(campaign.briefing), width)
    rules = f"{how_a_war_goes(campaign)} {fronts_words(campaign)}".rstrip()
    return [*story, [], *paragraph(rules, width, "warn")]


def gains_lines(war: War, first: Side, width: int) -> list[Line]:
    """Says what each side has won, once there has been a battle. It is also the board's legend."""
    gains = [
        [
            Span(SHADING[side] * 2, f"{side}-zone"),
            Span(f" {side_name(side)}: ", f"title {side}-text"),
            Span(gains_words(war, side), "text" if war.held_by(side) else "dim"),
        ]
        for side in (first, first.enemy)
    ]
    return [fit(line, width) for line in flow(gains, width, 3)] if war.fought else []


def sector_lines(war: War, sector: Sector, reader: Side, width: int) -> list[Line]:
    """Tells a sector's story if it was fought for, and otherwise its stakes and terms."""
    briefing = paragraph(named(sector.scenario.briefing), width)
    for past, story in zip(war.fought, chronicle(war), strict=True):
        if past.sector.id == sector.id:
            return [*paragraph(story, width, "warn"), *briefing]
    field = battlefield(war, sector)
    return [
        *_stakes(war, sector, reader, width),
        *paragraph(_terms(war, sector, field, reader), width, "dim"),
        *briefing,
        *paragraph(_task(field, reader), width, "warn", hang=2),
    ]


def _stakes(war: War, sector: Sector, reader: Side, width: int) -> list[Line]:
    if sector is war.campaign.last:
        return paragraph(_("Whoever wins here wins the war."), width, "key")
    if war.at_last_battle:
        return paragraph(_("The war has passed it by."), width, "dim")
    ours, theirs = (spoils_words(war, sector, side) for side in (reader, reader.enemy))
    lines = paragraph(_("Prize: {prize}.").format(prize=ours), width, "key", hang=2)
    if theirs != ours:
        briefly = spoils_words(war, sector, reader.enemy, brief=True)
        words = _("For {side}: {prize}").format(side=side_name(reader.enemy), prize=briefly)
        lines += paragraph(words, width, f"{reader.enemy}-text", hang=2)
    return lines


def _terms(war: War, sector: Sector, field: Scenario, reader: Side) -> str:
    sides, last = (reader, reader.enemy), sector is war.campaign.last
    ours, theirs = (Allowance.of(field, side).points + war.supply(side) * last for side in sides)
    words = _("Budget {points}. Turns: {turns}. {side} moves first.")
    points = (
        ours if ours == theirs else _("{ours} against {theirs}").format(ours=ours, theirs=theirs)
    )
    return words.format(points=points, turns=field.turns, side=side_name(field.first))


def _task(field: Scenario, reader: Side) -> str:
    tasks: dict[str, list[str]] = {}
    for objective in field.objectives:
        if reader in objective.sides:
            anyone = isinstance(objective, Destroy) and not objective.units
            name = _("enemies") if anyone else objective_name(objective)
            tasks.setdefault(task_name(objective), []).append(name)
    told = (
        task if set(names) == {task} else f"{task}: {', '.join(dict.fromkeys(names))}"
        for task, names in tasks.items()
    )
    shared = field.objectives and all(len(each.sides) > 1 for each in field.objectives)
    who = _("Both sides") if shared else side_name(reader)
    return f"{OBJECTIVE} {who} — " + ("; ".join(told) or _("stop the enemy"))


def thumbnail(scenario: Scenario, width: int, height: int, *, plain: bool) -> list[Line]:
    """Draws the map in this room, down to two cells a character. `plain` has no half blocks."""
    map_, size = scenario.map, size_needed(scenario.map, Scale.NORMAL)
    if size[0] <= width and size[1] <= height:
        renderer = MapRenderer()
        renderer.plain = plain
        return renderer.draw(backdrop_of(Battle.start(scenario)), {}, None, Scale.NORMAL, size)
    dots = _dots(scenario)
    step = max(1, map_.width / width, map_.height / (2 * max(1, height)))

    def dot(x: int, y: int) -> tuple[int, Span]:
        xs, ys = (range(int(n * step), int((n + 1) * step)) for n in (x, y))
        cells = [Cell(across, down) for across in xs for down in ys]
        return max((dots[cell] for cell in cells if cell in dots), default=(-1, Span(" ")))

    def character(x: int, y: int) -> Span:
        upper, lower = dot(x, 2 * y), dot(x, 2 * y + 1)
        if plain:
            return max(upper, lower)[1]
        return Span("▀", f"{upper[1].ink}/fg" + f" {lower[1].ink}/fill" * (lower[0] >= 0))

    columns, rows = round(map_.width / step), ceil(round(map_.height / step) / 2)
    return [[character(x, y) for x in range(columns)] for y in range(rows)]


def _dots(scenario: Scenario) -> dict[Cell, tuple[int, Span]]:
    """Where several cells share a dot, it shows the one with the highest number."""
    order = list(Terrain)
    dots = {
        cell: (order.index(kind), Span(terrain_glyph(kind)[0], kind.value))
        for cell, kind in scenario.map.terrain.items()
    }
    for side, cells in scenario.deployment.zones.items() if scenario.deployment else ():
        dots |= dict.fromkeys(cells, (len(order), Span(ZONE_SIGNS[side], f"{side}-faint")))
    goal = len(order) + 1, Span(OBJECTIVE, "objective")
    vehicles = (unit.at for unit in scenario.units if unit.arrives == 1 and not unit.active)
    return dots | dict.fromkeys([*objective_cells(scenario), *vehicles], goal)
