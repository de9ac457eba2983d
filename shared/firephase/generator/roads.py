"""Roads, each of which joins two places or leaves the map."""

from collections.abc import Set
from heapq import heappop, heappush

from firephase.generator.canvas import Canvas, UnfitMap
from firephase.rules.model.grid import Cell, Terrain

# What a cell of road costs to lay, where open ground takes 0.5 to 4.5.
_OLD_ROAD = 1
_SHUNNED = 4  # along an edge, a zone, another road, or the middle row, which joins the zones
_BRIDGE = 9
_BEND = 1.2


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
