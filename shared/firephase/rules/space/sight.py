"""G3: the line of fire between two cells. `sweep.py` finds many at once.

Seen from the shooter's centre, a shape spans an interval of bearings. There is a line of fire
when the shadows of nearer blockers leave some of the target's interval open.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from firephase.rules.model.geometry import Blockers, Shape
from firephase.rules.model.grid import Cell, Offset

Span = tuple[int, int]
"""An interval of bearings."""

Spans = tuple[Span, Span]
"""The bearings that each shape spans on one cell, indexed by `Shape`."""

_CORNERS = (((1, 0), (0, 1), (-1, 0), (0, -1)), ((1, 1), (-1, 1), (-1, -1), (1, -1)))

_Lane = tuple[int, int, int, int, int]
"""The offset to a target, the map's width, and the `cells` and `squares` of the blockers between.

Those are bits, counted from the top left of the box that has origin and target for its corners.
"""


def has_line(origin: Cell, target: Cell, shape: Shape, blockers: Blockers) -> bool:
    """Says whether a fan of rays, wider than zero, reaches the target's shape."""
    return _is_open(_lane(origin, target, blockers), shape)


def line_cells(origin: Cell, target: Cell, shape: Shape, blockers: Blockers) -> list[Cell]:
    """Returns the cells between, along a ray that gets through, or else from centre to centre."""
    dx, dy = origin.to(target)
    width, height = abs(dx), abs(dy)
    if not width + height:
        return []
    gaps, centre = list(_gaps(_lane(origin, target, blockers), shape)), _bearing(width, height)
    x, y = width, height
    if gaps and not any(start < centre < end for start, end in gaps):
        x, y = _direction(sum(max(gaps, key=lambda gap: gap[1] - gap[0])) // 2)
    lead = x if width >= height else y
    x, y = x if dx > 0 else -x, y if dy > 0 else -y
    steps = range(1, max(width, height))
    return [origin.shifted(round(n * x / lead), round(n * y / lead)) for n in steps]


def obstacles(origin: Cell, target: Cell, shape: Shape, blockers: Blockers) -> list[Cell]:
    """Returns the blockers that hide some part of the target, from the origin's column outwards."""
    offsets = [offset for offset, _span in _shadows(_lane(origin, target, blockers), shape)]
    return [origin.shifted(*at) for at in sorted(offsets, key=lambda at: (abs(at[0]), abs(at[1])))]


@cache  # A map has few offsets, and every line asks about several.
def outlines(dx: int, dy: int) -> Spans:
    """Returns the spans of a cell at an offset with dx, dy >= 0. Other quadrants mirror these."""
    diamond, square = (
        [_bearing(2 * dx + x, 2 * dy + y) for x, y in corners] for corners in _CORNERS
    )
    return (min(diamond), max(diamond)), (min(square), max(square))


@lru_cache(maxsize=8192)  # The bots meet the same lanes again and again, as they try their moves.
def _is_open(lane: _Lane, shape: Shape) -> bool:
    return any(_gaps(lane, shape))


def _gaps(lane: _Lane, shape: Shape) -> Iterator[Span]:
    """Yields the parts of the target's outline on which no shadow falls.

    Shadows that touch leave nothing between them, so diagonal walls have no gap.
    """
    lit_from, last = outlines(abs(lane[0]), abs(lane[1]))[shape]
    shadows = []
    for _offset, (start, end) in _shadows(lane, shape):
        if start <= lit_from and end >= last:  # This is only a short cut.
            return
        shadows.append((start, end))
    for start, end in sorted(shadows):
        if start > lit_from:
            yield lit_from, start
        lit_from = max(lit_from, end)
    if lit_from < last:
        yield lit_from, last


def _shadows(lane: _Lane, shape: Shape) -> Iterator[tuple[Offset, Span]]:
    """Yields the offset and the shadow of each blocker that hides some of the target."""
    dx, dy, width, cells, squares = lane
    first, last = outlines(abs(dx), abs(dy))[shape]
    left, top = min(dx, 0), min(dy, 0)
    while cells:
        # The rows beside the origin come first, since their shadows are the widest.
        number = (cells & -cells if dy > 0 else cells).bit_length() - 1
        cells ^= 1 << number
        x, y = left + number % width, top + number // width
        start, end = span = outlines(abs(x), abs(y))[squares >> number & 1]
        if start < last and end > first:
            yield (x, y), span


def _lane(origin: Cell, target: Cell, blockers: Blockers) -> _Lane:
    x, y, width = origin[0], origin[1], blockers.width
    dx, dy = target[0] - x, target[1] - y
    corner = (y if dy > 0 else y + dy) * width + (x if dx > 0 else x + dx)
    cells = blockers.cells >> corner & _band(abs(dx), abs(dy), dx * dy < 0, width)
    return dx, dy, width, cells, cells and blockers.squares >> corner & cells


@lru_cache(maxsize=4096)  # Drawing a band takes several times as long as using it.
def _band(across: int, down: int, mirrored: bool, width: int) -> int:
    """Returns the cells that are near enough to a box's diagonal to cast a shadow along it.

    They are bits, counted from the box's top left on a map of this width. The diagonal starts
    there, or at the top right if it is `mirrored`. Its two ends are left out.
    """
    band = 0
    for y in range(down + 1):
        # These are the cells for which abs(x * down - y * across) <= across + down.
        left = max(0, -((across - y * across) // down) - 1) if down else 0
        right = min(across, (y * across + across) // down + 1) if down else across
        left, right = left + (y == 0), right - (y == down)
        if left <= right:
            run = (2 << right - left) - 1
            band |= run << y * width + (across - right if mirrored else left)
    return band


def _bearing(x: int, y: int) -> int:
    """Returns an integer that grows with the angle. 32 bits tell apart any corners of any map."""
    length = abs(x) + abs(y)
    return ((y if x >= 0 else 2 * length - y) << 32) // length


def _direction(bearing: int) -> Offset:
    """Returns an offset, at some scale, that has this bearing."""
    right_angle = _bearing(0, 1)
    return right_angle - abs(bearing), min(bearing, 2 * right_angle - bearing)
