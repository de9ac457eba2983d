"""T2: the steps over a bare map and their costs, as a graph of integers that is quick to search.

A node is a cell, and for a vehicle one of its eight facings too. Cells are numbered in reading
order, inside a barred border, so a step adds a constant to a node and never leaves the graph.
"""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from firephase.rules.model.grid import NEIGHBOURS, SYMBOLS, Cell, Facing, Map, Offset, Terrain
from firephase.rules.model.ruleset import Movement
from firephase.rules.model.units import POINT

SCALE = 1024
"""A score is a cost times this, plus the units run over: of two cheapest routes, the one that
runs over fewer is the better."""

BARRED = 0
"""A node's kind says what it costs to enter: this, or its terrain's number."""

VICTIM = len(Terrain)
"""This is added to the kind of a node on which somebody would be run over."""

NEVER = 1 << 29
"""This score is beyond any one move."""

ENDLESS = 1 << 59
"""This score is beyond any march, however many turns it takes."""

FACINGS = tuple(Facing)

Step = tuple[int, tuple[int, ...], int, int]
"""A step holds what it adds to a node, its score by the kind that it enters, and for a diagonal
what to add for the two cells beside it. A plain tuple unpacks faster than a named one."""


class StepTable(NamedTuple):
    """The steps out of every node: `by_mode[modes[node]]`. None scores under `least_price`."""

    by_mode: Sequence[Sequence[Step]]
    modes: Sequence[int]
    least_price: int


class StepGraph:
    """A map with nobody on it, as soldiers or as vehicles cross it."""

    def __init__(self, map_: Map, movement: Movement, is_vehicle: bool) -> None:
        self.map, self.stride = map_, map_.width + 1
        self.facings = len(FACINGS) if is_vehicle else 1
        self._costs = movement.vehicle if is_vehicle else movement.soldier
        self._movement, self.turn = movement, _score(movement.turn)
        self.kinds = self._kinds()
        self._best_factor = min(1, movement.reverse) if is_vehicle else 1
        straight, slanting = (self._step(way, self._best_factor)[1] for way in NEIGHBOURS[:2])
        self.cheapest_kind = straight.index(min(straight))
        self.cheapest_step = min(*straight, *slanting)
        self.diagonal_extra = min(*slanting, 2 * self.cheapest_step) - self.cheapest_step
        # The order of a node's steps decides between equal routes, so old logs depend on it.
        if is_vehicle:
            by_facing = [self._drives(facing) for facing in FACINGS]
            least_price = min(self.cheapest_step, self.turn)
        else:
            by_facing, least_price = [[self._step(way) for way in NEIGHBOURS]], self.cheapest_step
        modes = bytes(range(self.facings)) * (len(self.kinds) // self.facings)
        self.steps = StepTable(by_facing, modes, least_price)
        self._walks_back = cache(self._reversed_walks)

    def number(self, cell: Cell) -> int:
        """Returns the cell's number, which is also its node for a soldier."""
        return (cell[1] + 1) * self.stride + cell[0] + 1

    def nodes(self, cell: Cell) -> range:
        """Returns the cell's nodes. A vehicle's are in the order of `FACINGS`."""
        first = self.number(cell) * self.facings
        return range(first, first + self.facings)

    def node(self, cell: Cell, facing: Facing) -> int:
        number = self.number(cell)
        return number if self.facings == 1 else number * self.facings + FACINGS.index(facing)

    @cached_property
    def cells(self) -> Mapping[int, Cell]:
        """Gives each cell by its number."""
        return {self.number(cell): cell for cell in self.map.terrain}

    @cached_property
    def least_scores(self) -> list[int]:
        """Gives the score between two cells over the cheapest ground, by their numbers' difference.

        A negative difference counts from the list's end. One difference stands for two offsets,
        to the right and to the left a row further on, so the list holds the lower of their scores.
        """
        straight, extra, across = self.cheapest_step, self.diagonal_extra, range(self.stride + 1)
        rows = [
            [straight * x + extra * y if x > y else straight * y + extra * x for x in across]
            for y in range(self.map.height + 3)
        ]
        half = [*chain.from_iterable(map(min, row, below[:0:-1]) for row, below in pairwise(rows))]
        return half + half[:0:-1]

    def walks_back(self, kinds: Sequence[int], *, at_best: bool = False) -> StepTable:
        """Returns the steps between cell numbers, for a search that runs back from a goal.

        `at_best` prices each step as the cheaper of driving ahead and astern.
        """
        return StepTable(self._walks_back(self._best_factor if at_best else 1), kinds, 0)

    def _reversed_walks(self, factor: float) -> list[list[Step]]:
        """Returns the steps backwards, priced by the kind that they leave, unless it is barred."""
        kinds, walks = range(2 * VICTIM + 1), [self._step(way, factor) for way in NEIGHBOURS]
        return [
            [
                (offset, (ENDLESS, *(prices[kind or to] for to in kinds[1:])), left, right)
                for offset, prices, left, right in walks
            ]
            for kind in kinds
        ]

    def _kinds(self) -> bytes:
        kinds = {
            ord(symbol): chr(kind if terrain in self._costs else BARRED) * self.facings
            for kind, (symbol, terrain) in enumerate(SYMBOLS.items(), 1)
        }
        border = chr(BARRED) * self.facings
        rows = "".join(border + row.translate(kinds) for row in self.map.rows)
        return (border * self.stride + rows + border * (self.stride + 1)).encode()

    def _drives(self, facing: Facing) -> list[Step]:
        """Returns a vehicle's steps: ahead, astern, and a turn to the right or left."""
        now, turn = FACINGS.index(facing), (self.turn,) * (2 * VICTIM + 1)
        return [
            self._step(facing.offset, 1, self.facings),
            self._step(facing.turned(4).offset, self._movement.reverse, self.facings),
            *((FACINGS.index(facing.turned(way)) - now, turn, 0, 0) for way in (1, -1)),
        ]

    def _step(self, offset: Offset, factor: float = 1, facings: int = 1) -> Step:
        across, down = offset[0] * facings, offset[1] * self.stride * facings
        slant = self._movement.diagonal if across and down else 1
        prices = [
            _score(self._costs[terrain] * slant * factor) if terrain in self._costs else NEVER
            for terrain in SYMBOLS.values()
        ]
        by_kind = (NEVER, *prices, *(price + 1 for price in prices))
        return (across + down, by_kind, *((across, down) if across and down else (0, 0)))


graph_of = lru_cache(maxsize=32)(StepGraph)  # Making a graph takes longer than most searches of it.


def _score(cost: float) -> int:
    # Nothing is free, or a turn could go on for ever.
    return (round(cost * POINT) or 1) * SCALE
