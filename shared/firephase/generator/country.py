"""Drawing a whole map, from its zones and places to its last tree."""

from random import Random
from typing import NamedTuple

from firephase.generator.buildings import Site, build_houses, build_place, plough_fields
from firephase.generator.canvas import Canvas
from firephase.generator.fitness import require_ways, screen_zones
from firephase.generator.nature import dig_river, flood, plant_woods
from firephase.generator.parts import Landscape, parts
from firephase.generator.roads import Roads
from firephase.generator.sizes import Size
from firephase.rules.model.geometry import distance_squared
from firephase.rules.model.grid import Cell, Terrain

_SLANT = 4  # rows, by which a zone may lie north or south of the centre
_FLANK = (7, 10)  # the fewest and the most rows from the centre to a flank


class Country(NamedTuple):
    """A finished map. The zone, the flank and the rear each have a twin."""

    canvas: Canvas
    zone: frozenset[Cell]  # the western
    centre: Site
    flank: Site  # the northern
    rear: Site | None  # the western


def draw_country(size: Size, landscape: Landscape, random: Random, *, with_rear: bool) -> Country:
    """Makes one attempt at a map, and raises `Unfit` if it turns out badly."""
    canvas = Canvas(size.width, size.height, random)
    country = _settle(canvas, size, landscape, with_rear)
    _lay_roads(country, landscape)
    sites = [site for site in (country.centre, country.flank, country.rear) if site]
    if landscape.lakes:
        flood(canvas, landscape.lakes)
    villages = sites if landscape.streets or landscape.fields > 0.1 else sites[:1]
    build_houses(canvas, landscape.houses, [site.middle for site in villages])
    plough_fields(canvas, landscape.fields)
    plant_woods(canvas, landscape.woods)
    screen_zones(canvas, country.zone)
    held = [cell for site in sites for cell in site.cells]
    require_ways(canvas, country.zone, [*held, *canvas.twins([*held, *country.zone])])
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
        outer, at = places["ford"], dig_river(canvas, row)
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
