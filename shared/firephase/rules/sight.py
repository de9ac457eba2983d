"""G2 and G3: shapes, and the line of fire between them.

Seen from the shooter's centre, a shape spans an interval of bearings. There is a line of fire
when the shadows of nearer blockers leave some of the target's interval open.
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from functools import cache, lru_cache

from firephase.rules.geometry import within
from firephase.rules.grid import Cell, Map, Offset, Terrain


class Shape(IntEnum):
    """The outline of whatever is in a cell, as a line of fire meets it."""

    DIAMOND = 0
    SQUARE = 1


Blockers = Mapping[Cell, Shape]
Span = tuple[int, int]
Spans = tuple[Span, Span]  # of one cell, indexed by Shape
Slivers = tuple[int, int]  # a span as the number of its first sliver, and a bit for each one

_CORNERS = (((1, 0), (0, 1), (-1, 0), (0, -1)), ((1, 1), (-1, 1), (-1, -1), (1, -1)))


@lru_cache(maxsize=32)
def terrain_blockers(map_: Map) -> Blockers:
    """G2: walls and forest fill their square."""
    opaque = (Terrain.WALL, Terrain.FOREST)
    return {cell: Shape.SQUARE for cell, terrain in map_.terrain.items() if terrain in opaque}


def has_line(origin: Cell, target: Cell, shape: Shape, blockers: Blockers) -> bool:
    """G3: a fan of rays, wider than zero, reaches the target's shape."""
    found = _in_the_way(origin, target, shape, blockers)
    if not found:
        return True
    outline = _spans(abs(target.x - origin.x), abs(target.y - origin.y))[shape]
    return any(_gaps(outline, found.values()))


def line_cells(origin: Cell, target: Cell, shape: Shape, blockers: Blockers) -> list[Cell]:
    """The cells between, along a ray that gets through. With none, centre to centre."""
    dx, dy = origin.to(target)
    width, height = abs(dx), abs(dy)
    if not width + height:
        return []
    shadows = _in_the_way(origin, target, shape, blockers).values()
    gaps, centre = list(_gaps(_spans(width, height)[shape], shadows)), _bearing(width, height)
    x, y = width, height
    if gaps and not any(start < centre < end for start, end in gaps):
        x, y = _direction(sum(max(gaps, key=lambda gap: gap[1] - gap[0])) // 2)
    lead = x if width >= height else y
    x, y = x if dx > 0 else -x, y if dy > 0 else -y
    steps = range(1, max(width, height))
    return [origin.shifted(round(n * x / lead), round(n * y / lead)) for n in steps]


def obstacles(origin: Cell, target: Cell, shape: Shape, blockers: Blockers) -> list[Cell]:
    """The blockers that hide some part of the target."""
    return [Cell(*cell) for cell in _in_the_way(origin, target, shape, blockers)]


def field_of_view(
    map_: Map, origin: Cell, radius: int, shape: Shape, blockers: Blockers
) -> set[Cell]:
    """Every other cell within `radius` for which `has_line` holds, found in one sweep."""
    seen = set()
    rows = _cells(map_)
    x, y = origin
    outwards = _outwards(min(radius, map_.width + map_.height))
    for sign_x, room_x in ((1, map_.width - 1 - x), (-1, x)):
        for sign_y, room_y in ((1, map_.height - 1 - y), (-1, y)):
            lit = ~0  # a bit for each sliver
            for dx, dy, slivers in outwards:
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
    origin: Cell, target: Cell, shape: Shape, blockers: Blockers
) -> dict[tuple[int, int], Span]:
    x, y = origin
    found = {}
    for dx, dy, spans in _between(target[0] - x, target[1] - y, shape):
        # A bare pair finds its Cell in a mapping, and is several times cheaper to make.
        blocker = blockers.get((x + dx, y + dy))  # type: ignore[call-overload]
        if blocker is not None and (span := spans[blocker]):
            found[x + dx, y + dy] = span
    return found


@lru_cache(maxsize=1 << 14)
def _between(dx: int, dy: int, shape: Shape) -> list[tuple[int, int, list[Span | None]]]:
    """The cells that could shade a target at this offset, with each shape's span if it does."""
    width, height = abs(dx), abs(dy)
    if not width + height:
        return []
    start, end = _spans(width, height)[shape]
    cells = []
    for x in range(width + 1):
        for y in range(height + 1):
            near_the_line = abs(x * height - y * width) <= width + height
            if near_the_line and (x, y) not in ((0, 0), (width, height)):
                spans = [s if s[0] < end and s[1] > start else None for s in _spans(x, y)]
                if any(spans):
                    cells.append((x if dx > 0 else -x, y if dy > 0 else -y, spans))
    return cells


@lru_cache(maxsize=64)
def _outwards(radius: int) -> list[tuple[int, int, list[Slivers]]]:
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
