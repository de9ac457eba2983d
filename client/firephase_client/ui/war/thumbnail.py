"""A sector's map in whatever room there is, down to two cells to a character."""

from math import ceil

from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Terrain
from firephase.rules.model.scenario import Scenario, objective_cells
from firephase.signs import OBJECTIVE
from firephase_client.glyphs import ZONE_SIGNS, terrain_glyph
from firephase_client.ui.map.backdrop import backdrop_of
from firephase_client.ui.map.renderer import MapRenderer, Scale, size_needed
from firephase_client.ui.text import Line, Span


def thumbnail(scenario: Scenario, width: int, height: int, *, plain: bool) -> list[Line]:
    """With `plain` it does without half blocks and colour."""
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
