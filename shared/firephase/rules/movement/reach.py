"""T2: everywhere that a unit can go, for a caller who needs few of the routes themselves."""

from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.units import Unit
from firephase.rules.movement.graph import FACINGS, SCALE
from firephase.rules.movement.ground import Ground
from firephase.rules.movement.routes import Route, can_move, routes_found, step_to
from firephase.rules.movement.search import Search


class Reach:
    """What `routes` gives, and the place where the unit stands, at a fraction of the cost.

    `places` holds each cell, and for each facing there the number of units run over on the way.
    """

    def __init__(self, battle: Battle, unit: Unit) -> None:
        ground = Ground(battle, unit)
        self._unit, self._found = unit, routes_found(battle, unit)
        self.victims = ground.victims
        self._search = search = Search(ground)
        self._routes = {ground.start: Route(unit.at, unit.facing)}
        if can_move(battle, unit):
            search.finish()
        nodes, cells = [ground.start, *search.previous], ground.graph.cells
        self.places: dict[Cell, dict[Facing, int]] = {}
        if unit.is_vehicle:
            scores, count = search.scores, len(FACINGS)
            scores[ground.start] = 0
            for node in nodes:
                facings = self.places.setdefault(cells[node // count], {})
                facings[FACINGS[node % count]] = scores[node] % SCALE
        else:
            as_he_is = {unit.facing: 0}
            self.places = dict.fromkeys(map(cells.__getitem__, nodes), as_he_is)
        for cell in ground.no_stopping - {unit.at}:
            self.places.pop(cell, None)

    def route(self, cell: Cell, facing: Facing) -> Route:
        """The best one to a place that is in reach."""
        search, routes, unit = self._search, self._routes, self._unit
        node, new = search.ground.graph.node(cell, facing), []
        while node not in routes:  # routes share their first steps
            new.append(node)
            node = search.previous[node]
        route = routes[node]
        for node in reversed(new):
            route = routes[node] = step_to(search.ground, node, search.scores[node], route)
        if route.previous and cell not in search.ground.no_stopping:
            self._found[unit.id, cell, facing if unit.is_vehicle else None] = route
        return route
