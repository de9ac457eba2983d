"""G2 and G3: shapes, and the line of fire between them.

Seen from the shooter's centre, a shape spans an interval of bearings. There is a line of fire
when the shadows of nearer blockers leave some of the target's interval open.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import cache, lru_cache

from firephase.rules.geometry import within
from firephase.rules.grid import Cell, Map, Offset, Terrain


class Shape(IntEnum):
    DIAMOND = 0
    SQUARE = 1


Blockers = Mapping[Cell, Shape]
Span = tuple[int, int]
Spans = tuple[Span, Span]  # of one cell, indexed by Shape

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
    return not _Shadow(found.values()).hides(outline)


def line_cells(origin: Cell, target: Cell, shape: Shape, blockers: Blockers) -> list[Cell]:
    """The cells between, along a ray that gets through. With none, centre to centre."""
    dx, dy = origin.to(target)
    width, height = abs(dx), abs(dy)
    if not width + height:
        return []
    shadow = _Shadow(_in_the_way(origin, target, shape, blockers).values())
    gaps, centre = shadow.gaps(_spans(width, height)[shape]), _bearing(width, height)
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
            shadow = _Shadow()
            for dx, dy, spans in outwards:
                if dx <= room_x and dy <= room_y:
                    cell = rows[y + sign_y * dy][x + sign_x * dx]
                    if not shadow.hides(spans[shape]):
                        seen.add(cell)
                    if cell in blockers:
                        shadow.cast(spans[blockers[cell]])
    return seen


class _Shadow:
    """Bearings that are blocked. Shadows that touch merge, so diagonal walls have no gap."""

    __slots__ = ("ends", "starts")

    def __init__(self, spans: Iterable[Span] = ()) -> None:
        self.starts: list[int] = []
        self.ends: list[int] = []
        for span in spans:
            self.cast(span)

    def cast(self, span: Span) -> None:
        start, end = span
        first, last = bisect_left(self.ends, start), bisect_right(self.starts, end)
        if first < last:
            start, end = min(start, self.starts[first]), max(end, self.ends[last - 1])
        self.starts[first:last], self.ends[first:last] = [start], [end]

    def hides(self, span: Span) -> bool:
        index = bisect_right(self.starts, span[0])
        return index > 0 and self.ends[index - 1] >= span[1]

    def gaps(self, span: Span) -> list[Span]:
        """The parts of the span that are open, where every shadow falls on some of it."""
        between = zip([span[0], *self.ends], [*self.starts, span[1]], strict=True)
        return [(start, end) for start, end in between if start < end]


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
def _outwards(radius: int) -> list[tuple[int, int, Spans]]:
    """One quadrant's offsets, in an order in which every ray meets them."""
    offsets = [Cell(x, y) for x in range(radius + 1) for y in range(radius + 1) if x or y]
    return [(*at, _spans(*at)) for at in sorted(offsets, key=sum) if within(Cell(0, 0), at, radius)]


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
