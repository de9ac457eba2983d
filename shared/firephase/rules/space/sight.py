"""G2 and G3: shapes, and the line of fire between them.

Seen from the shooter's centre, a shape spans an interval of bearings. There is a line of fire
when the shadows of nearer blockers leave some of the target's interval open.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from functools import cache, lru_cache

from firephase.rules.model.geometry import distance, within
from firephase.rules.model.grid import Cell, Map, Offset, Terrain


class Shape(IntEnum):
    """The outline of whatever is in a cell, as a line of fire meets it."""

    DIAMOND = 0
    SQUARE = 1


Blockers = Mapping[Cell, Shape]
Span = tuple[int, int]
Spans = tuple[Span, Span]  # of one cell, indexed by Shape
Slivers = tuple[int, int]  # a span as the number of its first sliver, and a bit for each one

# Longer lines are not kept: their many small objects would make each garbage collection long.
_KEPT_LINES = 24
_CORNERS = (((1, 0), (0, 1), (-1, 0), (0, -1)), ((1, 1), (-1, 1), (-1, -1), (1, -1)))


@lru_cache(maxsize=32)
def terrain_blockers(map_: Map) -> dict[Cell, Shape]:
    """G2: walls and forest fill their square."""
    opaque = (Terrain.WALL, Terrain.FOREST)
    return {cell: Shape.SQUARE for cell, terrain in map_.terrain.items() if terrain in opaque}


def has_line(origin: Cell, target: Cell, shape: Shape, blockers: Blockers) -> bool:
    """G3: a fan of rays, wider than zero, reaches the target's shape."""
    first, last = outline = _spans(abs(target[0] - origin[0]), abs(target[1] - origin[1]))[shape]
    shadows = []
    for _, (start, end) in _in_the_way(origin, target, outline, blockers):
        if start <= first and end >= last:  # only a short cut
            return False
        shadows.append((start, end))
    return not shadows or any(_gaps(outline, shadows))


def line_cells(origin: Cell, target: Cell, shape: Shape, blockers: Blockers) -> list[Cell]:
    """The cells between, along a ray that gets through. With none, centre to centre."""
    dx, dy = origin.to(target)
    width, height = abs(dx), abs(dy)
    if not width + height:
        return []
    outline = _spans(width, height)[shape]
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
    """The blockers that hide some part of the target."""
    outline = _spans(abs(target.x - origin.x), abs(target.y - origin.y))[shape]
    return [Cell(*cell) for cell, _ in _in_the_way(origin, target, outline, blockers)]


def field_of_view(
    map_: Map, origin: Cell, radius: int, shape: Shape, blockers: Blockers
) -> set[Cell]:
    """Every other cell within `radius` for which `has_line` holds, found in one sweep."""
    seen = set()
    rows = _cells(map_)
    x, y = origin
    offsets = outwards(min(radius, distance(Cell(0, 0), Cell(map_.width, map_.height))))
    for sign_x, room_x in ((1, map_.width - 1 - x), (-1, x)):
        for sign_y, room_y in ((1, map_.height - 1 - y), (-1, y)):
            lit = ~0  # a bit for each sliver
            for dx, dy, slivers in offsets:
                if dx <= room_x and dy <= room_y:
                    cell = rows[y + sign_y * dy][x + sign_x * dx]
                    first, bits = slivers[shape]
                    if (lit >> first) & bits:
                        seen.add(cell)
                    if cell in blockers:
                        first, bits = slivers[blockers[cell]]
                        lit &= ~(bits << first)
    return seen


def _gaps(outline: Span, shadows: Iterable[Span]) -> Iterator[Span]:
    """The open parts of an outline, given shadows that each fall on some of it.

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
) -> Iterator[tuple[tuple[int, int], Span]]:
    """Each blocker whose shadow falls on some of the target's outline, with that shadow."""
    (x, y), (first, last) = origin, outline
    across, down = target[0] - x, target[1] - y
    short = abs(across) <= _KEPT_LINES >= abs(down)
    for dx, dy in (_kept_between if short else _between)(across, down):
        # A bare pair finds its Cell in a mapping, and is several times cheaper to make.
        if (x + dx, y + dy) in blockers:
            start, end = span = _spans(abs(dx), abs(dy))[blockers[x + dx, y + dy]]  # type: ignore[index]
            if start < last and end > first:
                yield (x + dx, y + dy), span


def _between(dx: int, dy: int) -> list[Offset]:
    """The cells near enough to the line to shade a target at this offset."""
    width, height = abs(dx), abs(dy)
    sign_x, sign_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    if not width:
        return [(0, sign_y * y) for y in range(1, height)]
    # Those for which abs(x * height - y * width) <= width + height, without the two ends.
    return [
        (sign_x * x, sign_y * y)
        for x in range(width + 1)
        for y in range(
            max(0, -((height - x * height) // width) - 1),
            min(height, (x * height + height) // width + 1) + 1,
        )
    ][1:-1]


_kept_between = cache(_between)


@lru_cache(maxsize=64)
def outwards(radius: int) -> list[tuple[int, int, list[Slivers]]]:
    """One quadrant's offsets, in an order in which every ray meets them, with each shape's span.

    The ends of all the spans cut the quadrant into slivers, each wholly lit or wholly in shadow.
    """
    square = (Cell(x, y) for x in range(radius + 1) for y in range(radius + 1) if x or y)
    offsets = sorted((at for at in square if within(Cell(0, 0), at, radius)), key=sum)
    ends = sorted({bearing for at in offsets for span in _spans(*at) for bearing in span})
    rank = {bearing: n for n, bearing in enumerate(ends)}

    def slivers(start: int, end: int) -> Slivers:
        return rank[start], (1 << (rank[end] - rank[start])) - 1

    return [(*at, [slivers(*span) for span in _spans(*at)]) for at in offsets]


@lru_cache(maxsize=32)
def _cells(map_: Map) -> list[list[Cell]]:
    return [[Cell(x, y) for x in range(map_.width)] for y in range(map_.height)]


@cache
def _spans(dx: int, dy: int) -> Spans:
    """Only for dx, dy >= 0: the other quadrants are mirror images."""
    diamond, square = (
        [_bearing(2 * dx + x, 2 * dy + y) for x, y in corners] for corners in _CORNERS
    )
    return (min(diamond), max(diamond)), (min(square), max(square))


def _bearing(x: int, y: int) -> int:
    """An integer that grows with the angle. 32 bits tell apart any two corners of any map."""
    length = abs(x) + abs(y)
    return ((y if x >= 0 else 2 * length - y) << 32) // length


def _direction(bearing: int) -> Offset:
    """The way back from `_bearing`, at some scale."""
    right_angle = _bearing(0, 1)
    return right_angle - abs(bearing), min(bearing, 2 * right_angle - bearing)
