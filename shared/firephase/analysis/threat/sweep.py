"""G3 from many cells at once: the sweep of `field_of_view`, with a set of origins for each ray."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache, reduce
from math import inf
from operator import or_

from firephase.analysis.threat.answers import Steps
from firephase.analysis.threat.cell_sets import CellSet, CellSets
from firephase.rules.model.grid import Offset
from firephase.rules.space.sight import Shape, Span, outwards

Lines = dict[Offset, CellSet]
"""For each offset, the cells from which a target at that offset is reached."""

_OFFSETS_IN_A_STEP = 100


def sweep(
    sets: CellSets, origins: CellSet, radius: int, shape: Shape, blockers: Mapping[Shape, CellSet]
) -> Steps[Lines]:
    """The origins that have a line to a target of this shape, by its offset within the radius."""
    lines: Lines = defaultdict(int)
    for sign_x, sign_y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        rays = _Rays(origins)
        for n, (x, y, outlines) in enumerate(_outwards(sets, radius), 1):
            dx, dy = sign_x * x, sign_y * y
            if seen := rays.lit(outlines[shape]) & sets.shifted(sets.all, -dx, -dy):
                lines[dx, dy] |= seen
            for blocker, cells in blockers.items():
                if shaded := cells and sets.shifted(cells, -dx, -dy) & origins:
                    rays.shade(outlines[blocker], origins ^ shaded)
            if not n % _OFFSETS_IN_A_STEP:
                yield
    return dict(lines)


class _Rays:
    """A quadrant cut into fans of rays, each with the origins from which it is still open."""

    def __init__(self, origins: CellSet) -> None:
        self._edges: list[float] = [-inf, inf]
        self._open = [origins]

    def lit(self, span: Span) -> CellSet:
        """The origins from which some of the span is open."""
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


@lru_cache(maxsize=64)
def _outwards(sets: CellSets, radius: int) -> list[tuple[int, int, list[Span]]]:
    """The offsets of `outwards` that fit on the map, with each shape's first and last edge."""
    return [
        (x, y, [(first, first + bits.bit_length()) for first, bits in slivers])
        for x, y, slivers in outwards(min(radius, sets.width + sets.height))
        if x < sets.width and y < sets.height
    ]
