"""G3: the line of fire between two cells. `sweep.py` finds many at once.

Seen from the shooter's centre, a shape spans an interval of bearings. There is a line of fire
when the shadows of nearer blockers leave some of the target's interval open.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from firephase.rules.model.grid import Cell, Offset
from firephase.rules.model.shapes import Blockers, Shape

Span = tuple[int, int]
"""An interval of bearings."""

Spans = tuple[Span, Span]
"""The bearings that each shape spans on one cell, indexed by `Shape`."""

_CORNERS = (((1, 0), (0, 1), (-1, 0), (0, -1)), ((1, 1), (-1, 1), (-1, -1), (1, -1)))


def has_line(origin: Cell, target: Cell, shape: Shape, blockers: Blockers) -> bool:
    """Says whether a fan of rays, wider than zero, reaches the target's shape."""
    first, last = outline = outlines(abs(target[0] - origin[0]), abs(target[1] - origin[1]))[shape]
    shadows = []
    for _, (start, end) in _in_the_way(origin, target, outline, blockers):
        if start <= first and end >= last:  # This is only a short cut.
            return False
        shadows.append((start, end))
    return not shadows or any(_gaps(outline, shadows))


def line_cells(origin: Cell, target: Cell, shape: Shape, blockers: Blockers) -> list[Cell]:
    """Returns the cells between, along a ray that gets through, or else from centre to centre."""
    dx, dy = origin.to(target)
    width, height = abs(dx), abs(dy)
    if not width + height:
        return []
    outline = outlines(width, height)[shape]
    shadows = (span for _, span in _in_the_way(origin, target, outline, blockers))
    gaps, centre = list(_gaps(outline, shadows)), _bearing(width, height)
    x, y = width, height
    if gaps and not any(start < centre < end for start, end in gaps):
        x, y = _direction(sum(max(gaps, key=lambda gap: gap[1] - gap[0])) // 2)
    lead = x if width >= height else y
    x, y = x if dx > 0 else -x, y if dy > 0 else -y
    steps = range(1, max(width, height))
    return [origin.shifted(round(n * x / lead), round(n * y / lead)) for n in steps]


def obstacles(origin: Cell, target: Cell, shape: Shape, blockers: Blockers) -> list[Cell]:
    """Returns the blockers that hide some part of the target, from the origin's column outwards."""
    outline = outlines(abs(target.x - origin.x), abs(target.y - origin.y))[shape]
    found = (Cell(*cell) for cell, _ in _in_the_way(origin, target, outline, blockers))
    return sorted(found, key=lambda cell: (abs(cell.x - origin.x), abs(cell.y - origin.y)))


@cache  # A map has few offsets, and every line asks about several.
def outlines(dx: int, dy: int) -> Spans:
    """Returns the spans of a cell at an offset with dx, dy >= 0. Other quadrants mirror these."""
    diamond, square = (
        [_bearing(2 * dx + x, 2 * dy + y) for x, y in corners] for corners in _CORNERS
    )
    return (min(diamond), max(diamond)), (min(square), max(square))


def _gaps(outline: Span, shadows: Iterable[Span]) -> Iterator[Span]:
    """Yields the open parts of an outline, given shadows that each fall on some of it.

    Shadows that touch leave nothing between them, so diagonal walls have no gap.
    """
    lit_from, last = outline
    for start, end in sorted(shadows):
        if start > lit_from:
            yield lit_from, start
        lit_from = max(lit_from, end)
    if lit_from < last:
        yield lit_from, last


def _in_the_way(
    origin: Cell, target: Cell, outline: Span, blockers: Blockers
) -> Iterator[tuple[Offset, Span]]:
    """Yields each blocker whose shadow falls on some of the target's outline, with that shadow."""
    (x, y), (to_x, to_y), (first, last), width = origin, target, outline, blockers.width
    corner = (y if y < to_y else to_y) * width + (x if x < to_x else to_x)
    band = _band(abs(to_x - x), abs(to_y - y), (x < to_x) != (y < to_y), width)
    near = blockers.cells >> corner & band
    while near:
        # The rows beside the origin come first, since their shadows are the widest.
        number = (near & -near if y < to_y else near).bit_length() - 1
        near ^= 1 << number
        row, column = divmod(corner + number, width)
        shape = blockers.squares >> corner + number & 1
        start, end = span = outlines(abs(column - x), abs(row - y))[shape]
        if start < last and end > first:
            yield (column, row), span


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
