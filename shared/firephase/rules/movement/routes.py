"""T2: where a unit can move, by which path and at what cost."""

from collections.abc import Iterable, Iterator
from sys import maxsize
from typing import NamedTuple

from firephase.rules.model.battle import Battle, require_active
from firephase.rules.model.events import Pose
from firephase.rules.model.grid import Cell, Facing, Map
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.ruleset import Movement, UnitType
from firephase.rules.model.units import CRIPPLING_DAMAGE, Unit
from firephase.rules.movement.crews import is_driver
from firephase.rules.movement.graph import BARRED, SCALE, graph_of
from firephase.rules.movement.ground import Ground
from firephase.rules.movement.search import Search, cheapest, scores_to


class Route(NamedTuple):
    """A way to a cell and a facing: the last step of it, after the `previous` ones."""

    cell: Cell
    facing: Facing
    cost: int = 0  # in thousandths of a point
    overruns: int = 0
    previous: "Route | None" = None

    @property
    def steps(self) -> "list[Route]":
        """From where the unit stands, the route as far as each step and each turn."""
        steps = []
        route: Route | None = self
        while route:
            steps.append(route)
            route = route.previous
        return steps[::-1]

    @property
    def path(self) -> list[Pose]:
        """The pose of each of its `steps`."""
        return [Pose(step.cell, step.facing) for step in self.steps]


def require_mobile(battle: Battle, unit: Unit) -> None:
    """Raises `Refusal` unless the unit has some move left."""
    require_active(unit)
    if is_driver(battle, unit):
        raise Refusal(Why.INSIDE_VEHICLE, unit=unit.id)
    if unit.damage >= CRIPPLING_DAMAGE:
        raise Refusal(Why.IMMOBILISED, unit=unit.id)
    if unit.spent >= unit.allowance:
        raise Refusal(Why.NO_MOVE_LEFT, unit=unit.id)


def can_move(battle: Battle, unit: Unit) -> bool:
    """Whether the unit has some move left."""
    try:
        require_mobile(battle, unit)
    except Refusal:
        return False
    return True


def routes(battle: Battle, unit: Unit) -> Iterator[Route]:
    """The best route to each place and facing to which the unit can be sent, cheapest first."""
    if not can_move(battle, unit):
        return
    ground = Ground(battle, unit)
    search, cells, facings = Search(ground), ground.graph.cells, ground.facings
    scores, previous, count = search.scores, search.previous, len(facings)
    found = {ground.start: Route(unit.at, unit.facing)}
    for batch in search.run():
        for node in batch:
            if node not in found:
                cost, overruns = divmod(scores[node], SCALE)
                cell, facing, before = cells[node // count], facings[node % count], previous[node]
                found[node] = route = Route(cell, facing, cost, overruns, found[before])
                if cell not in ground.no_stopping:
                    yield route


def route_to(battle: Battle, unit: Unit, to: Cell, facing: Facing | None) -> Route | None:
    """The first of `routes` that ends so, found without the others."""
    if (key := (unit.id, to, facing)) in (found := routes_found(battle, unit)):
        return found[key]
    ground, route = Ground(battle, unit, to), None
    for node, score in () if to in ground.no_stopping else cheapest(ground, to, facing):
        route = step_to(ground, node, score, route)
    found.clear()  # or refused orders could fill it
    found[key] = route
    return route


def routes_found(battle: Battle, unit: Unit) -> dict[tuple[str, Cell, Facing | None], Route | None]:
    """The answers that `route_to` has ready. There are none for a unit that is only imagined."""
    return battle.routes_found if battle.units.get(unit.id) is unit else {}


def step_to(ground: Ground, node: int, score: int, previous: Route | None) -> Route:
    """The route that goes on to a search's node, which it reaches with this score."""
    number, facing = divmod(node, ground.graph.facings)
    cell = ground.graph.cells[number]
    return Route(cell, ground.facings[facing], score // SCALE, score % SCALE, previous)


def destinations(battle: Battle, unit: Unit) -> dict[Cell, Route]:
    """The cheapest route to each other cell."""
    found: dict[Cell, Route] = {}
    for route in routes(battle, unit):
        if route.cell != unit.at:
            found.setdefault(route.cell, route)
    return found


def marches(
    map_: Map,
    movement: Movement,
    unit_type: UnitType,
    goal: Iterable[Cell],
    barred: frozenset[Cell],
) -> dict[Cell, int]:
    """The cost from each cell to the nearest of `goal`, turning free and with nobody about."""
    graph = graph_of(map_, movement, unit_type)
    kinds, goals = bytearray(graph.kinds[:: graph.facings]), set(map(graph.number, goal))
    for number in set(map(graph.number, barred)) - goals:
        kinds[number] = BARRED
    scores = scores_to(goals, kinds, graph.walks, maxsize)
    return {cell: scores[n] // SCALE for n, cell in graph.cells.items() if scores[n] < maxsize}
