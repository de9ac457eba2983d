"""What is built on a map: places to hold, houses, fields and roads."""

from collections.abc import Sequence, Set
from heapq import heappop, heappush
from math import isqrt
from typing import NamedTuple

from firephase.generator.canvas import Canvas, UnfitMap
from firephase.generator.parts import Drawing, Landmark, parts
from firephase.rules.model.geometry import distance, distance_squared
from firephase.rules.model.grid import SYMBOLS, Cell, Terrain

_HELD = {"*": Terrain.OPEN, "+": Terrain.ROAD, ";": Terrain.ROUGH}

# What a cell of road costs to lay, where open ground takes 0.5 to 4.5.
_OLD_ROAD = 1
_SHUNNED = 4  # along an edge, a zone, another road, or the middle row, which joins the zones
_BRIDGE = 9
_BEND = 1.2


class BuiltLandmark(NamedTuple):
    """A place as it was built: the cells to hold, and the one that its roads lead to."""

    place: Landmark
    cells: frozenset[Cell]
    middle: Cell


def build_place(canvas: Canvas, place: Landmark, at: Cell) -> BuiltLandmark:
    """Builds the place and its twin. Only one that belongs on the water is put over any."""
    laid = canvas.laid_out(place.drawing, at, fixed=place.fixed)
    for cell in laid:
        on_water = place.fixed and canvas.terrain.get(cell) is Terrain.WATER
        if not (canvas.free(cell) or on_water):
            raise UnfitMap
    for cell, symbol in laid.items():
        canvas.paint(cell, (SYMBOLS | _HELD)[symbol])
    held = [cell for cell, symbol in laid.items() if symbol in _HELD]
    return BuiltLandmark(place, frozenset(held), min(held, key=lambda cell: distance(cell, at)))


def build_houses(canvas: Canvas, part: float, villages: Sequence[Cell]) -> None:
    """Builds along the roads, from the middle of each village outwards."""
    random = canvas.random
    middles = [*villages, *map(canvas.twin, villages)]
    verges = canvas.near(Terrain.ROAD)
    roadside = {near for cell in verges for near in canvas.around[cell]}

    def remoteness(plot: Cell) -> float:
        away = isqrt(min(distance_squared(plot, middle) for middle in middles))
        return away + 3 * random.random() + 2 * (plot not in verges) + 5 * (plot not in roadside)

    nearest = sorted(filter(canvas.free, canvas.half()), key=remoteness)
    _fill(canvas, parts().houses, [plot for plot in nearest for _try in range(3)], part)


def plough_fields(canvas: Canvas, part: float) -> None:
    """Lays out fields, hedges and orchards, wherever there is room."""
    plots = canvas.half()
    canvas.random.shuffle(plots)
    _fill(canvas, parts().fields, plots, part)


def _fill(canvas: Canvas, drawings: Sequence[Drawing], plots: Sequence[Cell], part: float) -> None:
    """Covers this part of the map with drawings, with lanes between so that none bars the way."""
    crowded = canvas.near(Terrain.WALL, Terrain.FOREST, Terrain.ROUGH)
    wanted = canvas.share(part)
    for plot in plots:
        if wanted <= 0:
            return
        if plot in crowded or not canvas.free(plot):
            continue
        laid = canvas.laid_out(canvas.random.choice(drawings), plot)
        if all(map(canvas.free, laid)) and crowded.isdisjoint(laid):
            lanes = {near for cell in laid for near in canvas.around[cell]}
            if lanes.isdisjoint(canvas.twins(laid)):
                for cell, symbol in laid.items():
                    canvas.paint(cell, SYMBOLS[symbol])
                crowded |= lanes | canvas.twins(lanes)
                wanted -= len(laid)


class Roads:
    """Lays roads on a canvas, round hills that only it knows of, so that they wind."""

    def __init__(self, canvas: Canvas, zone: Set[Cell]) -> None:
        self._canvas = canvas
        hills, zones = canvas.noise(3), {*zone, *canvas.twins(zone)}
        self._costs = {
            cell: 0.5
            + 4 * hills[cell]
            + _SHUNNED * (cell in zones or cell.y == canvas.centre.y or not canvas.from_edge(cell))
            + _BRIDGE * (terrain is Terrain.WATER)
            for cell, terrain in canvas.terrain.items()
            if terrain not in (Terrain.WALL, Terrain.FOREST)
        }

    def join(self, start: Cell, goal: Cell) -> list[Cell]:
        """Lays the cheapest road and its twin. It bridges water, and leaves a ford as it is."""
        canvas = self._canvas
        route = self._route(start, goal)
        for cell in route:
            if canvas.terrain[cell] is not Terrain.ROUGH:
                canvas.paint(cell, Terrain.ROAD)
        paved = {*route, *canvas.twins(route)}
        for verge in {near for cell in paved for near in canvas.beside[cell]}:
            if verge in self._costs and canvas.terrain[verge] is not Terrain.ROAD:
                self._costs[verge] += _SHUNNED
        self._costs |= dict.fromkeys(paved, _OLD_ROAD)
        return route

    def _route(self, start: Cell, goal: Cell) -> list[Cell]:
        queue: list[tuple[float, float, bool, list[Cell]]] = [(0, 0, True, [start])]
        done = set()
        while queue:
            _, spent, across, route = heappop(queue)
            if (cell := route[-1]) == goal:
                return route
            if (cell, across) in done:
                continue
            done.add((cell, across))
            for near in self._canvas.beside[cell]:
                if near in self._costs and (near, near.y == cell.y) not in done:
                    cost = spent + self._costs[near] + _BEND * (across != (near.y == cell.y))
                    left = abs(goal.x - near.x) + abs(goal.y - near.y)
                    heappush(queue, (cost + 2 * left, cost, near.y == cell.y, [*route, near]))
        raise UnfitMap
