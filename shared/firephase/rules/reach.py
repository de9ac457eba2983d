"""T2: everywhere that a unit can go, for a caller who needs few of the routes themselves."""

from collections import deque

from firephase.rules.battle import Battle
from firephase.rules.graph import SCALE
from firephase.rules.grid import Cell, Facing
from firephase.rules.ground import Ground
from firephase.rules.routes import Route, can_move, route_along
from firephase.rules.search import Search
from firephase.rules.units import Unit


class Reach:
    """What `routes` gives, and the place where the unit stands, at a fraction of the cost.

    `places` holds each cell, and for each facing there the number of units run over on the way.
    """

    def __init__(self, battle: Battle, unit: Unit) -> None:
        ground = Ground(battle, unit)
        self._search = Search(ground)
        self.places: dict[Cell, dict[Facing, int]] = {unit.at: {unit.facing: 0}}
        if not can_move(battle, unit):
            return
        deque(self._search.run(), maxlen=0)
        cells, facings, scores = ground.graph.cells, ground.facings, self._search.scores
        count = len(facings)
        for node in self._search.previous:
            if (cell := cells[node // count]) in self.places:
                self.places[cell][facings[node % count]] = scores[node] % SCALE
            elif cell not in ground.no_stopping:
                self.places[cell] = {facings[node % count]: scores[node] % SCALE}

    def route(self, cell: Cell, facing: Facing) -> Route:
        """The best one to a place that is in reach."""
        ground = self._search.ground
        return route_along(ground, self._search.chain(ground.graph.node(cell, facing)))
