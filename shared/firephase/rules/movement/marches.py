"""How far each cell is from a goal over the terrain, with turning free and nobody about."""

from collections.abc import Iterable
from threading import Lock

from firephase.rules.model.grid import Cell, Map
from firephase.rules.model.ruleset import Movement, UnitType
from firephase.rules.movement.dijkstra import Dijkstra
from firephase.rules.movement.step_graph import BARRED, ENDLESS, SCALE, graph_of


class March:
    """The costs of marching to the nearest cell of `goal`, around the `barred` cells.

    It searches outwards from the goal, and only as far as it has been asked about.
    """

    def __init__(
        self,
        map_: Map,
        movement: Movement,
        unit_type: UnitType,
        goal: Iterable[Cell],
        barred: Iterable[Cell] = (),
    ) -> None:
        self._graph = graph = graph_of(map_, movement, unit_type.is_vehicle)
        kinds, goals = bytearray(graph.kinds[:: graph.facings]), set(map(graph.number, goal))
        for number in set(map(graph.number, barred)) - goals:
            kinds[number] = BARRED
        search = Dijkstra(goals, len(kinds), ENDLESS - 1)
        self._batches = search.batches(graph.walks_back(kinds), kinds, kinds)
        self._scores, self._settled = search.scores, 0  # No score up to that can still change.
        self._searching = Lock()  # Bots in different threads may share a march.

    def cost(self, cell: Cell) -> int | None:
        """Returns the cost from the cell in thousandths of a point, or None if there is no way."""
        number = self._graph.number(cell)
        if self._scores[number] > self._settled:
            self._settle(number)
        score = self._scores[number]
        return score // SCALE if score < ENDLESS else None

    def costs(self) -> dict[Cell, int]:
        """Returns the cost from every cell that has a way, in reading order."""
        self._settle(0)  # That is a cell of the border, which the search never finds.
        scores, cells = self._scores, self._graph.cells
        return {cell: scores[n] // SCALE for n, cell in cells.items() if scores[n] < ENDLESS}

    def _settle(self, number: int) -> None:
        with self._searching:
            for score, _ in self._batches:
                self._settled = score
                if self._scores[number] <= score:
                    return
            self._settled = ENDLESS
