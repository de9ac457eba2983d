"""T2's steps as a graph of integers, on which a search is many times faster than on cells.

A node is a cell, and for a vehicle one of its eight facings too. Cells are numbered in reading
order, inside a barred border, so a step adds a constant to a node and never leaves the graph.
"""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import chain

from firephase.rules.model.grid import NEIGHBOURS, SYMBOLS, Cell, Facing, Map, Offset, Terrain
from firephase.rules.model.ruleset import Movement, UnitType
from firephase.rules.model.units import POINT

SCALE = 1024
"""A score is a cost times this, plus the units run over: of two cheapest routes, the one that
runs over fewer is the better."""

BARRED = 0
"""A node's kind says what it costs to enter: this, or its terrain's number."""

VICTIM = len(Terrain)
"""Added to the kind of a node on which somebody would be run over."""

NEVER = 1 << 29
"""A score beyond any move."""

Step = tuple[int, tuple[int, ...], int, int]
"""What it adds to a node, its score by the kind that it enters, and for a diagonal what to add
for the two cells beside it. A plain tuple unpacks faster than a named one."""

FACINGS = tuple(Facing)


class Graph:
    """An empty map, for soldiers or for vehicles."""

    def __init__(
        self,
        map_: Map,
        is_vehicle: bool,
        costs: tuple[tuple[Terrain, float], ...],
        diagonal: float,
        reverse: float,
        turn: float,
    ) -> None:
        self.map, self.stride = map_, map_.width + 1
        self.facings = len(FACINGS) if is_vehicle else 1
        self._costs, self._diagonal, self.turn = dict(costs), diagonal, _score(turn)
        self.kinds = self._kinds()
        self.walks = [self._step(offset, 1, 1) for offset in NEIGHBOURS]
        # The order of a node's steps decides between equal routes, so old logs depend on it.
        self.steps = [self._drives(f, reverse) for f in FACINGS] if is_vehicle else [self.walks]
        factor = min(1, reverse) if is_vehicle else 1
        self.cheapest_walks = [self._step(offset, factor, 1) for offset in NEIGHBOURS]
        straight, slanting = (min(prices) for _, prices, _, _ in self.cheapest_walks[:2])
        self.cheapest_kind = self.cheapest_walks[0][1].index(straight)
        self.cheapest_step = min(straight, slanting)
        self.least_score = min(self.cheapest_step, self.turn if is_vehicle else NEVER)
        self._cheapest_diagonal = min(slanting, 2 * self.cheapest_step)

    def number(self, cell: Cell) -> int:
        """The cell's number, which is its node for a soldier."""
        return (cell[1] + 1) * self.stride + cell[0] + 1

    def nodes(self, cell: Cell) -> range:
        """The cell's nodes: a vehicle's are in the order of `FACINGS`."""
        first = self.number(cell) * self.facings
        return range(first, first + self.facings)

    def node(self, cell: Cell, facing: Facing) -> int:
        """Where a unit is, when it stands so."""
        return self.number(cell) * self.facings + FACINGS.index(facing) % self.facings

    @cached_property
    def cells(self) -> Mapping[int, Cell]:
        """By number."""
        return {self.number(cell): cell for cell in self.map.terrain}

    def least_scores(self, goal: Cell) -> tuple[list[int], int]:
        """What a move to `goal` would score over the cheapest ground.

        It is in this table, at the cell's entry in `spots` plus this number.
        """
        left, top = self.stride - goal.x - 1, self.map.height + 1 - goal.y
        return self._least_scores, top * (2 * self.stride + 1) + left

    @cached_property
    def spots(self) -> list[int]:
        """By cell number, its place in a table that is wide enough for every offset."""
        rows, width = range(self.map.height + 3), 2 * self.stride + 1
        return [*chain.from_iterable(range(y * width, y * width + self.stride) for y in rows)]

    @cached_property
    def _least_scores(self) -> list[int]:
        """For every offset, row by row, with no offset in the middle."""
        straight, extra = self.cheapest_step, self._cheapest_diagonal - self.cheapest_step
        across, down = range(self.stride + 1), range(self.map.height + 3)
        quarter = [
            [straight * x + extra * y if x > y else straight * y + extra * x for x in across]
            for y in down
        ]
        half = [row[:0:-1] + row for row in quarter]
        return [*chain.from_iterable(half[:0:-1] + half)]

    def _kinds(self) -> bytes:
        kinds = {
            ord(symbol): chr(kind if terrain in self._costs else BARRED) * self.facings
            for kind, (symbol, terrain) in enumerate(SYMBOLS.items(), 1)
        }
        border = chr(BARRED) * self.facings
        rows = "".join(border + row.translate(kinds) for row in self.map.rows)
        return (border * self.stride + rows + border * (self.stride + 1)).encode()

    def _drives(self, facing: Facing, reverse: float) -> list[Step]:
        """Ahead, astern, right and left."""
        now, turn = FACINGS.index(facing), (self.turn,) * (2 * VICTIM + 1)
        return [
            self._step(facing.offset, 1, self.facings),
            self._step(facing.turned(4).offset, reverse, self.facings),
            *((FACINGS.index(facing.turned(way)) - now, turn, 0, 0) for way in (1, -1)),
        ]

    def _step(self, offset: Offset, factor: float, facings: int) -> Step:
        across, down = offset[0] * facings, offset[1] * self.stride * facings
        slant = self._diagonal if across and down else 1
        prices = [
            _score(self._costs[terrain] * slant * factor) if terrain in self._costs else NEVER
            for terrain in SYMBOLS.values()
        ]
        by_kind = (NEVER, *prices, *(price + 1 for price in prices))
        return (across + down, by_kind, *((across, down) if across and down else (0, 0)))


_shared = lru_cache(maxsize=32)(Graph)
_latest: list[tuple[Map, Movement, bool, Graph]] = []


def graph_of(map_: Map, movement: Movement, unit_type: UnitType) -> Graph:
    """The one that all such units share."""
    for known_map, known_movement, is_vehicle, graph in _latest:  # far quicker than hashing them
        if known_map is map_ and known_movement is movement and is_vehicle == unit_type.is_vehicle:
            return graph
    costs = tuple(movement.costs(unit_type).items())
    factors = movement.diagonal, movement.reverse, movement.turn
    graph = _shared(map_, unit_type.is_vehicle, costs, *factors)
    _latest[:] = [(map_, movement, unit_type.is_vehicle, graph), *_latest[:1]]
    return graph


def _score(cost: float) -> int:
    # Nothing is free, or a turn could go on for ever.
    return (round(cost * POINT) or 1) * SCALE
