"""G3 for many cells at once: a sweep outwards, which keeps a set of origins for each fan of rays.

It finds the same lines as `sight.has_line`, from the same outlines.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Generator, Iterator
from functools import lru_cache, reduce
from itertools import product
from math import inf
from operator import or_
from typing import TypeVar

from firephase.rules.model.geometry import Blockers, Shape, within
from firephase.rules.model.grid import Cell, Map, Offset
from firephase.rules.space.cell_sets import HERE, CellSet, CellSets, cell_sets
from firephase.rules.space.sight import Span, Spans, outlines

_T = TypeVar("_T")

Steps = Generator[None, None, _T]
"""Work that pauses every millisecond or so, for a caller who must stay live, and has a result."""

Lines = dict[Offset, CellSet]
"""For each offset, the cells from which a target at that offset is reached."""

_OFFSETS_IN_A_STEP = 100


def finish(steps: Steps[_T]) -> _T:
    """Does the work with no pause, and returns its result."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]


def sweep(
    sets: CellSets, origins: CellSet, radius: int, blockers: Blockers, targets: CellSet = 0
) -> Steps[dict[Shape, Lines]]:
    """Finds the lines from the origins to a target of each shape, as far as the radius.

    Given `targets`, it leaves out every line that has passed them all by.
    """
    to_diamonds: Lines = {}
    to_squares: Lines = {}
    squares = sets.with_margin(blockers.squares)
    diamonds = sets.with_margin(blockers.cells) ^ squares
    for signs in product((1, -1), repeat=2):
        rays = _Rays(origins)
        for n, (offset, (diamond, square), inside) in enumerate(
            _quadrant(sets, origins, targets or sets.all, radius, *signs), 1
        ):
            if not n % _OFFSETS_IN_A_STEP:
                yield
            if not (seen := rays.lit(square) & inside):
                continue
            to_squares[offset] = to_squares.get(offset, 0) | seen
            if middle := rays.lit(diamond) & inside:
                to_diamonds[offset] = to_diamonds.get(offset, 0) | middle
            by = offset[1] * sets.stride + offset[0]
            if shaded := seen & (squares >> by if by > 0 else squares << -by):
                rays.shade(square, origins ^ shaded)
            if shaded := middle & (diamonds >> by if by > 0 else diamonds << -by):
                rays.shade(diamond, origins ^ shaded)
    return {Shape.DIAMOND: to_diamonds, Shape.SQUARE: to_squares}


def field_of_view(
    map_: Map, origin: Cell, radius: int, shape: Shape, blockers: Blockers
) -> set[Cell]:
    """Returns every other cell within the radius for which `has_line` holds."""
    sets = cell_sets(map_)
    lines = finish(sweep(sets, sets.bit(origin), radius, blockers))
    return {origin.shifted(*offset) for offset in lines[shape]}


def turned_round(sets: CellSets, lines: Lines) -> Lines:
    """Returns the same lines by their targets, and by the offset from there to the origin."""
    return {(-x, -y): sets.shifted(origins, x, y) for (x, y), origins in lines.items()}


class _Rays:
    """A quadrant cut into fans of rays, each with the origins from which it is still open."""

    def __init__(self, origins: CellSet) -> None:
        self._edges: list[float] = [-inf, inf]
        self._open = [origins]

    def lit(self, span: Span) -> CellSet:
        """Returns the origins from which some of the span is open."""
        first, last = bisect_right(self._edges, span[0]) - 1, bisect_left(self._edges, span[1])
        return reduce(or_, self._open[first:last])

    def shade(self, span: Span, spared: CellSet) -> None:
        """Closes the span to all origins but the `spared`."""
        first, last = self._cut(span[0]), self._cut(span[1])
        self._open[first:last] = [origins & spared for origins in self._open[first:last]]

    def _cut(self, edge: int) -> int:
        at = bisect_left(self._edges, edge)
        if self._edges[at] != edge:
            self._edges.insert(at, edge)
            self._open.insert(at, self._open[at - 1])
        return at


def _quadrant(
    sets: CellSets, origins: CellSet, targets: CellSet, radius: int, sign_x: int, sign_y: int
) -> Iterator[tuple[Offset, Spans, CellSet]]:
    """Yields its offsets outwards, each with the origins for which a target is there or beyond."""
    radius, short = sets.longest(radius), targets
    for power in range(radius.bit_length() if targets != sets.all else 0):
        short |= sets.shifted(short, -sign_x << power, 0)
        short |= sets.shifted(short, 0, -sign_y << power)
    columns = [origins & sets.shifted(short, -sign_x * x, 0) for x in range(radius + 1)]
    rows = [origins & sets.shifted(short, 0, -sign_y * y) for y in range(radius + 1)]
    for x, y, spans in _outwards(radius) if columns[0] else ():
        if inside := columns[x] & rows[y]:
            yield (sign_x * x, sign_y * y), spans, inside


@lru_cache(maxsize=64)  # Making this list takes as long as sweeping a quadrant.
def _outwards(radius: int) -> list[tuple[int, int, Spans]]:
    """Returns one quadrant's offsets in an order in which every ray meets them, with outlines."""
    square = (Cell(x, y) for x in range(radius + 1) for y in range(radius + 1) if x or y)
    offsets = sorted((at for at in square if within(HERE, at, radius)), key=sum)
    return [(x, y, outlines(x, y)) for x, y in offsets]
