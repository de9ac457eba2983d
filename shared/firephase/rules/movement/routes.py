"""T2: where a unit can move, by which path and at what cost.

`route_to` finds the route to one place. `Reach` holds every place, and makes a route when asked.
`routes` and `destinations` make them all.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from firephase.rules.model.battle import Battle, require_active
from firephase.rules.model.grid import Cell, Facing, Pose
from firephase.rules.model.orders import Move
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.units import CRIPPLING_DAMAGE, POINT, Unit
from firephase.rules.movement.crews import is_driver
from firephase.rules.movement.dijkstra import Dijkstra, Estimate
from firephase.rules.movement.step_graph import FACINGS, SCALE
from firephase.rules.movement.surroundings import Course, Surroundings, can_pay_for_a_step

FAR = 24  # A move of this many steps is a long one, which no built-in unit has.
_TREES_KEPT = 256


class Route(Struct, frozen=True, gc=False):
    """A way to a cell and a facing: the last step of it, after the `previous` ones."""

    cell: Cell
    facing: Facing
    cost: int = 0  # in thousandths of a point
    overruns: int = 0
    previous: "Route | None" = None

    @property
    def steps(self) -> "list[Route]":
        """Lists the route as far as each step and each turn, from where the unit stands."""
        steps = []
        route: Route | None = self
        while route:
            steps.append(route)
            route = route.previous
        return steps[::-1]

    @property
    def path(self) -> list[Pose]:
        return [Pose(step.cell, step.facing) for step in self.steps]


def require_mobile(battle: Battle, unit: Unit) -> None:
    """Raises a `Refusal` that gives the cause, unless the unit can move."""
    if can_move(battle, unit):
        return
    require_active(unit)
    if is_driver(battle, unit):
        raise Refusal(Why.INSIDE_VEHICLE, unit=unit.id)
    why = Why.IMMOBILISED if unit.damage >= CRIPPLING_DAMAGE else Why.NO_MOVE_LEFT
    raise Refusal(why, unit=unit.id)


def can_move(battle: Battle, unit: Unit) -> bool:
    """Tells whether the unit has some move left. `require_mobile` says why it has not."""
    return unit.spent < unit.allowance and not is_driver(battle, unit)


class Reach:
    """Everywhere that a unit can go, and the place where it stands.

    `places` holds each cell, and for each facing there the number of units run over on the way.
    `victims` are the cells on which the unit would run somebody over.
    """

    def __init__(self, battle: Battle, unit: Unit) -> None:
        around = Surroundings(battle, unit)
        course = around.course if can_move(battle, unit) else replace(around.course, limit=0)
        self._tree = _tree(course)
        self.victims = tuple(map(course.graph.cells.__getitem__, course.victims))
        self.places = self._tree.places.copy()
        for cell in around.no_stopping - {unit.at}:
            self.places.pop(cell, None)

    def route(self, cell: Cell, facing: Facing) -> Route:
        """Returns the best route to one of the `places`."""
        return self._tree.route(self._tree.course.graph.node(cell, facing))


def routes(battle: Battle, unit: Unit) -> Iterator[Route]:
    """Yields the best route to each place and facing that an order can name, cheapest first."""
    if can_move(battle, unit):
        around = Surroundings(battle, unit)
        tree = _tree(around.course)
        yield from (r for r in map(tree.route, tree.nodes) if r.cell not in around.no_stopping)


def legal_moves(battle: Battle, unit: Unit) -> list[Move]:
    """Returns the order that takes each of `routes`."""
    if not (can_move(battle, unit) and can_pay_for_a_step(battle, unit)):
        return []
    around = Surroundings(battle, unit)
    moves, no_stopping = _tree(around.course).moves(unit.id), around.no_stopping
    return [move for move in moves if move.to not in no_stopping] if no_stopping else moves.copy()


def destinations(battle: Battle, unit: Unit) -> dict[Cell, Route]:
    """Returns the cheapest route to each other cell that the unit can be sent to."""
    found: dict[Cell, Route] = {}
    for route in routes(battle, unit):
        if route.cell != unit.at:
            found.setdefault(route.cell, route)
    return found


def route_to(battle: Battle, unit: Unit, to: Cell, facing: Facing | None) -> Route | None:
    """Returns the first of `routes` that ends so, without finding the others."""
    around = Surroundings(battle, unit)
    if to in around.no_stopping:
        return None
    if tree := _recent_trees.get(around.course):
        return tree.first_of(_goals(around.course, to, facing))
    return cheapest(around.course, to, facing)


def cheapest(course: Course, to: Cell, facing: Facing | None) -> Route | None:
    """Returns the best route to the cell, if there is one within the move.

    A search is the shorter the less it may stray, and most routes are about as dear as they look.
    So it first allows no more than that, and widens the allowance each time that it fails.
    """
    graph, (kinds, gaps) = course.graph, course.kinds_and_gaps()
    goals = _goals(course, to, facing)
    estimate = _estimate(course, kinds, to, facing)
    if (hoped := estimate.of(course.start)) > course.limit:
        return None
    for detour in _detours(course):
        limit = min(hoped + detour, course.limit)
        search = Dijkstra([course.start], len(kinds), limit, estimate)
        for _, batch in search.batches(graph.steps, kinds, gaps, course.dead_ends):
            if not goals.isdisjoint(batch):
                goal = next(filter(goals.__contains__, batch))
                return _route(course, goal, search.previous, search.scores, {})
        if limit == course.limit:
            break
    return None


def _goals(course: Course, to: Cell, facing: Facing | None) -> set[int]:
    return {course.graph.node(to, facing)} if facing else set(course.graph.nodes(to))


def _detours(course: Course) -> tuple[int, ...]:
    """Returns how far each search may stray. Any will do, if the last is the whole move."""
    point, turn = POINT * SCALE, course.graph.turn
    if course.graph.facings == 1:
        return (point // 4, 2 * point, 8 * point, course.limit)
    least = point + 4 * turn
    return (least, 3 * least, 9 * least, 27 * least, course.limit)


def _estimate(course: Course, kinds: bytearray, to: Cell, facing: Facing | None) -> Estimate:
    graph, count = course.graph, course.graph.facings
    turning = [0] * count
    if facing:
        eighths = ((n - FACINGS.index(facing)) % count for n in range(count))
        turning = [graph.turn * min(n, count - n) for n in eighths]
    if count > 1 and _is_long(course):
        return Estimate(_way_round_obstacles(course, kinds[::count], to), 0, turning)
    return Estimate(graph.least_scores, -graph.number(to), turning)


def _way_round_obstacles(course: Course, kinds: bytearray, to: Cell) -> Sequence[int]:
    """Returns each cell's least score to the goal, with turning free, to guide a long drive."""
    graph, start = course.graph, course.start // course.graph.facings
    kinds[start] = kinds[start] or graph.cheapest_kind  # It may stand where it could not go.
    search = Dijkstra([graph.number(to)], len(kinds), course.limit)
    for reached, _ in search.batches(graph.walks_back(kinds, at_best=True), kinds, kinds):
        if search.scores[start] <= reached:
            return [score if score < reached else reached for score in search.scores]
    return search.scores


class _Tree:
    """The cheapest ways to all the `nodes` of a course, which are listed cheapest first."""

    def __init__(self, course: Course) -> None:
        self.course, graph, (kinds, gaps) = course, course.graph, course.kinds_and_gaps()
        search = Dijkstra([course.start], len(kinds), course.limit)
        batches, scores = search.batches(graph.steps, kinds, gaps, course.dead_ends), search.scores
        self._scores = {node: scores[node] for _score, batch in batches for node in batch}
        self.nodes, self._previous = list(self._scores)[1:], search.previous
        self._routes: dict[int, Route] = {}
        self._moves: dict[str, list[Move]] = {}

    def route(self, node: int) -> Route:
        known = self._routes.get(node)
        return known or _route(self.course, node, self._previous, self._scores, self._routes)

    def first_of(self, goals: set[int]) -> Route | None:
        node = next(filter(goals.__contains__, self._scores), None)
        return None if node is None else self.route(node)

    @cached_property
    def places(self) -> dict[Cell, dict[Facing, int]]:
        cells, facings = self.course.graph.cells, self.course.facings
        nodes, count = [self.course.start, *self._previous], len(facings)
        if count == 1:
            return dict.fromkeys(map(cells.__getitem__, nodes), dict.fromkeys(facings, 0))
        places: dict[Cell, dict[Facing, int]] = {}
        for node in nodes:
            there = places.setdefault(cells[node // count], {})
            there[facings[node % count]] = self._scores[node] % SCALE
        return places

    def moves(self, unit_id: str) -> list[Move]:
        if unit_id not in self._moves:
            cells, count = self.course.graph.cells, self.course.graph.facings
            if count == 1:
                moves = [Move(unit_id, cells[node]) for node in self.nodes]
            else:
                moves = [Move(unit_id, cells[n // count], FACINGS[n % count]) for n in self.nodes]
            self._moves[unit_id] = moves
        return self._moves[unit_id]


# A move changes few other units' courses, so bots, threats and `legal_orders` meet the same again.
# Without this, listing and giving random orders takes 1.4 times as long.
_recent_trees: dict[Course, _Tree] = {}


def _tree(course: Course) -> _Tree:
    if _is_long(course):  # Its tree is too big to keep.
        return _Tree(course)
    if not (tree := _recent_trees.get(course)):
        if len(_recent_trees) >= _TREES_KEPT:
            _recent_trees.clear()
        tree = _recent_trees[course] = _Tree(course)
    return tree


def _is_long(course: Course) -> bool:
    return course.limit >= FAR * course.graph.cheapest_step


def _route(
    course: Course,
    node: int,
    previous: dict[int, int],
    scores: dict[int, int] | Sequence[int],
    known: dict[int, Route],
) -> Route:
    """Returns the route to a node. It builds on the `known` routes, and adds to them."""
    new = [node]
    while node in previous and (node := previous[node]) not in known:
        new.append(node)
    route, cells, facings = known.get(node), course.graph.cells, course.facings
    count = len(facings)
    for node in reversed(new):
        cost, overruns = divmod(scores[node], SCALE)
        route = Route(cells[node // count], facings[node % count], cost, overruns, route)
        known[node] = route
    return known[node]
