"""Drawing a whole map, from its zones and places to its last tree."""

from collections import Counter
from collections.abc import Iterable, Set
from random import Random
from typing import NamedTuple

from firephase.generator.buildings import (
    BuiltLandmark,
    Roads,
    build_houses,
    build_place,
    plough_fields,
)
from firephase.generator.canvas import Canvas, UnfitMap
from firephase.generator.parts import Landscape, parts
from firephase.generator.sizes import Size
from firephase.rules.model.geometry import Shape, distance_squared, terrain_blockers
from firephase.rules.model.grid import Cell, Terrain
from firephase.rules.space.cell_sets import CellSets
from firephase.rules.space.sight import has_line, line_cells
from firephase.rules.space.sweep import finish, sweep

_SLANT = 4  # rows, by which a zone may lie north or south of the centre
_FLANK = (7, 10)  # the fewest and the most rows from the centre to a flank

_DRIVABLE = (Terrain.OPEN, Terrain.ROAD, Terrain.ROUGH)
_DETOUR = 4  # steps, beyond the way across an empty map
_SAMPLE = 40  # lines are enough to show where a copse would stop the most


class Country(NamedTuple):
    """A finished map. The zone, the flank and the rear each have a twin."""

    canvas: Canvas
    zone: frozenset[Cell]  # the western
    centre: BuiltLandmark
    flank: BuiltLandmark  # the northern
    rear: BuiltLandmark | None  # the western


def draw_country(size: Size, landscape: Landscape, random: Random, *, with_rear: bool) -> Country:
    """Makes one attempt at a map, and raises `UnfitMap` if it turns out badly."""
    canvas = Canvas(size.width, size.height, random)
    country = _settle(canvas, size, landscape, with_rear)
    _lay_roads(country, landscape)
    sites = [site for site in (country.centre, country.flank, country.rear) if site]
    if landscape.lakes:
        _flood(canvas, landscape.lakes)
    villages = sites if landscape.streets or landscape.fields > 0.1 else sites[:1]
    build_houses(canvas, landscape.houses, [site.middle for site in villages])
    plough_fields(canvas, landscape.fields)
    _plant_woods(canvas, landscape.woods)
    _screen_zones(canvas, country.zone)
    held = [cell for site in sites for cell in site.cells]
    _require_ways(canvas, country.zone, [*held, *canvas.twins([*held, *country.zone])])
    return country


def _settle(canvas: Canvas, size: Size, landscape: Landscape, with_rear: bool) -> Country:
    """Marks out the zones, and builds the places that may be fought over."""
    random, places, middle = canvas.random, parts().places, canvas.centre
    # On a long front, zones in opposite corners or flanks at the edges would add a turn of walking.
    slant = random.randint(-_SLANT, _SLANT)
    top = middle.y + slant - size.zone_length // 2
    rows = range(top, top + size.zone_length)
    zone = [Cell(x, y) for x in size.zone_columns for y in rows]
    for cell in zone:
        canvas.paint(cell, Terrain.OPEN)
        canvas.paint(cell.shifted(1, 0), Terrain.OPEN)  # room for vehicles to pull out

    outer, inner = (places[name] for name in random.sample(landscape.outskirts, 2))
    row = max(2, middle.y - random.randint(*_FLANK))
    if landscape.river:
        outer, at = places["ford"], _dig_river(canvas, row)
    else:
        stray = size.width // 8  # any farther, and one side could keep it with no fight
        at = Cell(middle.x + random.randint(-stray, stray), row)
    centre = build_place(canvas, places[random.choice(landscape.centres)], middle)
    flank = build_place(canvas, outer, at)
    rear = None
    if with_rear:  # It stands at whichever end of the zone has more room.
        row = rows[0] - 3 if slant > 0 else rows[-1] + 3
        at = Cell(size.zone_columns[-1] + random.randint(-1, 2), row)
        rear = build_place(canvas, inner, at)
    return Country(canvas, frozenset(zone), centre, flank, rear)


def _lay_roads(country: Country, landscape: Landscape) -> None:
    """The main road joins the edges through the centre, and a branch leads to each other place."""
    canvas, flank = country.canvas, country.flank.middle
    random, roads = canvas.random, Roads(canvas, country.zone)
    # A road that ran straight across would be a line of fire between the zones.
    back = min(country.zone).x
    gates = [at for at in sorted(country.zone) if at.x == back and abs(at.y - canvas.centre.y) > 1]
    gate = random.choice(gates[1:-1])
    roads.join(Cell(0, gate.y), gate)
    main = roads.join(gate, country.centre.middle)
    if country.centre.middle != canvas.centre:  # something stands in the very middle
        roads.join(country.centre.middle, canvas.twin(country.centre.middle))
    fork = main[random.randint(5, len(main) // 2)]
    if landscape.river:
        roads.join(fork, flank)
        if landscape.streets or random.random() < 0.5:
            roads.join(canvas.twin(fork), flank)
    else:
        roads.join(flank, country.centre.middle)
        roads.join(flank, Cell(flank.x + random.randint(-3, 3), 0))
        if landscape.streets or random.random() < 0.5:
            roads.join(fork, min(flank, canvas.twin(flank)))
    if country.rear:
        rear = country.rear.middle
        roads.join(rear, min(main[5:], key=lambda cell: distance_squared(cell, rear)))


def _dig_river(canvas: Canvas, ford_row: int) -> Cell:
    """Winds a river from the centre to the north edge, and returns the ford's western cell."""
    random = canvas.random
    x, drift = canvas.centre.x, random.choice((-1, 1))
    course = {}
    for y in range(canvas.centre.y, -1, -1):
        straight = y >= canvas.centre.y - 1 or -1 <= y - ford_row <= 1
        before = x
        if not straight and random.random() < 0.7:
            drift = -drift if random.random() < 0.25 else drift
            x = max(canvas.centre.x - 4, min(canvas.centre.x + 3, x + drift))
        course[y] = x
        # A bend is wider, so that nobody slips between two corners.
        for column in range(min(x, before), max(x, before) + 2):
            canvas.paint(Cell(column, y), Terrain.WATER)
    return Cell(course[ford_row], ford_row)


def _flood(canvas: Canvas, part: float) -> None:
    """Fills the lowest ground with water, and the next lowest with bog."""
    ground = canvas.noise(4)
    for cell in canvas.near(Terrain.WATER):
        ground[cell] -= 0.25
    lowest = _ranked(canvas, ground)
    lakes = canvas.share(part)
    for cell in _in_clumps(canvas, lowest[:lakes]):
        canvas.paint(cell, Terrain.WATER)
    for cell in lowest[: 2 * lakes]:
        if canvas.free(cell) and canvas.touches(cell, Terrain.WATER):
            canvas.paint(cell, Terrain.ROUGH)


def _plant_woods(canvas: Canvas, part: float) -> None:
    """Plants woods, which are thicker at the map's edges, and then scrub."""
    random = canvas.random
    ground = canvas.noise(random.choice((2, 3, 3)))
    built_up = canvas.near(Terrain.WALL)
    for cell in canvas.half():
        ground[cell] += 0.08 * (cell in built_up) - 0.05 * max(0, 2 - canvas.from_edge(cell))
    best, trees = _ranked(canvas, ground), canvas.share(part)
    for cell in _in_clumps(canvas, best[:trees]):
        canvas.paint(cell, Terrain.FOREST)
    scrub = _ranked(canvas, canvas.noise(3))[: canvas.share(0.04)]
    for cell in _in_clumps(canvas, scrub):
        canvas.paint(cell, Terrain.ROUGH, finish=False)


def _ranked(canvas: Canvas, values: dict[Cell, float]) -> list[Cell]:
    return sorted(filter(canvas.free, canvas.half()), key=values.__getitem__)


def _in_clumps(canvas: Canvas, cells: list[Cell]) -> list[Cell]:
    """Leaves out the cells that would stand alone."""
    chosen = {*cells, *canvas.twins(cells)}
    return [cell for cell in cells if not chosen.isdisjoint(canvas.beside[cell])]


def _screen_zones(canvas: Canvas, zone: Set[Cell]) -> None:
    """Plants copses until no cell of the zone has a line of fire to its twin, at any range."""
    sets, blockers = CellSets(map_ := canvas.map()), terrain_blockers(map_)
    # One sweep rules out most pairs far sooner than a test of each.
    seen = finish(sweep(sets, sets.of(zone), canvas.width + map_.height, blockers))[Shape.SQUARE]
    enemy = canvas.twins(zone)
    gap = min(enemy).x - max(zone).x
    lines = sorted(
        (cell, target)
        for (dx, dy), origins in seen.items()
        if dx >= gap
        for cell in sets.cells(origins)
        if (target := cell.shifted(dx, dy)) in enemy
    )
    while lines := [line for line in lines if has_line(*line, Shape.SQUARE, blockers)]:
        sample = lines[:: 1 + len(lines) // _SAMPLE]
        crossed = Counter(c for line in sample for c in line_cells(*line, Shape.SQUARE, blockers))
        if not (plots := list(filter(canvas.free, crossed))):
            raise UnfitMap
        best = max(plots, key=lambda cell: crossed[cell] + canvas.touches(cell, Terrain.FOREST))
        for cell in (best, *filter(canvas.free, canvas.beside[best])):
            if cell == best or canvas.random.random() < 0.6:
                canvas.paint(cell, Terrain.FOREST)
                blockers = blockers.plus((cell, canvas.twin(cell)), Shape.SQUARE)


def _require_ways(canvas: Canvas, zone: Set[Cell], goals: Iterable[Cell]) -> None:
    """Raises `UnfitMap` unless a vehicle can get from the zone to each goal with no long detour."""
    steps = dict.fromkeys(sorted(zone), 0)
    queue = list(steps)
    for cell in queue:
        for near in canvas.beside[cell]:
            if near not in steps and canvas.terrain[near] in _DRIVABLE:
                steps[near] = steps[cell] + 1
                queue.append(near)
    (left, top), (right, bottom) = min(zone), max(zone)
    for goal in goals:
        direct = max(0, left - goal.x, goal.x - right) + max(0, top - goal.y, goal.y - bottom)
        if goal not in steps or steps[goal] > direct + _DETOUR + direct // 4:
            raise UnfitMap
    for cell in canvas.half():  # a pocket that no vehicle can enter would only mislead
        if cell not in steps and canvas.terrain[cell] in _DRIVABLE and canvas.free(cell):
            canvas.paint(cell, Terrain.FOREST)
