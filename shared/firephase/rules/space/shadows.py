"""A quick way to rule out lines of fire from one cell to many. It is no rule: G3 has the last word.

Overwatch needs it for a long move past many watchers. `sweep` visits every offset in range, which
is too slow there. Here rays are followed a row at a time, so the work grows only with the rows.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from math import ceil, floor

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import OPAQUE, Shape
from firephase.rules.model.grid import Cell, Map
from firephase.rules.model.units import Unit
from firephase.rules.space.lines_of_fire import are_mutual

_Fan = tuple[float, float]  # The slopes, across over along, between which rays are still open.
_WIDEST = 3  # This is the slope of the ray to the near corner of a diagonal neighbour.
_MISSES = 6  # Following a watcher's rays through a crowd costs about as much as this many lines.


class PathSights:
    """Which units may have a line to each cell of a mover's path.

    At first only the terrain is taken to hide a cell, since that is quick. Units count too for one
    who keeps finding no line. Those on the path never count, as they may be run over.
    """

    def __init__(
        self, battle: Battle, mover: Unit, path: set[Cell], radii: Mapping[str, int]
    ) -> None:
        """`radii` holds the ids of the units, and how far each looks."""
        self._battle, self._mover, self._path, self._radii = battle, mover, path, radii
        self._misses = Counter[str]()
        self._seen: dict[str, set[tuple[int, int]]] = {}
        self._seen_from = defaultdict[tuple[int, int], set[tuple[int, int]]](set)
        if not radii:
            return
        if are_mutual(battle):  # H3: a line from the path to the unit serves as well.
            back = Shadows(battle.map, self._crowd, (battle.units[unit].at for unit in radii))
            for origin in path:
                for cell in back.maybe_seen(origin, max(radii.values())):
                    self._seen_from[cell].add(origin)
        by_terrain = Shadows(battle.map, {}, path)
        self._seen = {unit: seen for unit in radii if (seen := self._look(by_terrain, unit))}

    def __bool__(self) -> bool:
        """Says whether anybody may see some of the path."""
        return bool(self._seen)

    def who_may_see(self, cell: Cell) -> list[str]:
        """Returns the ids of all who have a line to the cell, and perhaps of some more."""
        return [unit for unit, seen in self._seen.items() if cell in seen]

    def note_miss(self, unit: str) -> None:
        """Notes that the unit was asked about a cell for nothing."""
        self._misses[unit] += 1
        if self._misses[unit] == _MISSES:
            self._seen[unit] = self._look(self._by_all, unit)

    def _look(self, shadows: "Shadows", unit: str) -> set[tuple[int, int]]:
        at = self._battle.units[unit].at
        return {*shadows.maybe_seen(at, self._radii[unit]), *self._seen_from.get(at, ())}

    @cached_property
    def _crowd(self) -> dict[Cell, Shape]:
        others = (unit for unit in self._battle.units.values() if unit.id != self._mover.id)
        staying = (unit for unit in others if unit.at not in self._path)
        return {unit.at: unit.shape for unit in staying if unit.standing or unit.is_vehicle}

    @cached_property
    def _by_all(self) -> "Shadows":
        return Shadows(self._battle.map, self._crowd, self._path)


class Stripes:
    """Cells as a bit each in the integer of their row, and again in that of their column."""

    lines: tuple[list[int], list[int]]

    def __init__(self, map_: Map, cells: Iterable[Cell], base: "Stripes | None" = None) -> None:
        rows, columns = base.lines if base else ([0] * map_.height, [0] * map_.width)
        rows, columns = self.lines = rows.copy(), columns.copy()
        for x, y in cells:
            rows[y] |= 1 << x
            columns[x] |= 1 << y


class Shadows:
    """The terrain and some more blockers, set against some targets."""

    def __init__(self, map_: Map, blockers: Mapping[Cell, Shape], targets: Iterable[Cell]) -> None:
        squares = (cell for cell, shape in blockers.items() if shape is Shape.SQUARE)
        self._squares = Stripes(map_, squares, _terrain(map_))
        self._blockers = Stripes(map_, blockers, self._squares)
        self._targets = Stripes(map_, targets)
        used = ([n for n, bits in enumerate(lines) if bits] for lines in self._targets.lines)
        self._bounds = [(found[0], found[-1]) for found in used if found]

    def maybe_seen(self, origin: Cell, radius: int) -> Iterator[tuple[int, int]]:
        """Yields each target within the radius to which the origin has a line, and a few more."""
        for sign in (1, -1) if self._bounds else ():
            yield from self._cast(0, origin.x, origin.y, sign, radius)
            yield from ((x, y) for y, x in self._cast(1, origin.y, origin.x, sign, radius))

    def _cast(
        self, axis: int, across: int, along: int, sign: int, radius: int
    ) -> Iterator[tuple[int, int]]:
        """Looks one way along an axis, at the targets that lie no more across it than along it."""
        near, far = sorted(sign * (end - along) for end in self._bounds[axis])
        left, right = (end - across for end in self._bounds[1 - axis])
        near, far = max(near, 1), min(far, radius)
        if near > far or left > far or right < -far:
            return
        low, high = _span(left, right, near - 0.5, far + 0.5)
        fans = [(max(low, -_WIDEST), min(high, _WIDEST))]
        targets, blockers = self._targets.lines[axis], self._blockers.lines[axis]
        for steps in range(1, far + 1):
            line = along + sign * steps
            if not (here := targets[line] | blockers[line]):
                continue
            seen, still_open = 0, []
            for fan in fans:
                met = here & _crossed(fan, across, steps)
                seen |= met
                if not met & blockers[line]:
                    still_open.append(fan)
                    continue
                squares = met & self._squares.lines[axis][line]
                shadows = [_span(a, b, steps - 0.5, steps + 0.5) for a, b in _runs(squares, across)]
                # A diamond fills only the middle of its row.
                diamonds = _runs((met & blockers[line]) ^ squares, across)
                shadows += [_span(a, b, steps, steps) for a, b in diamonds]
                still_open += _without(fan, shadows)
            for first, last in _runs(seen & targets[line], across) if seen else ():
                for offset in range(max(first, -steps), min(last, steps) + 1):
                    yield across + offset, line
            if not (fans := still_open):
                return


@lru_cache(maxsize=32)  # Every move under watch needs it, and a large map has thousands of walls.
def _terrain(map_: Map) -> Stripes:
    return Stripes(map_, (cell for cell, terrain in map_.terrain.items() if terrain in OPAQUE))


def _span(first: int, last: int, near: float, far: float) -> _Fan:
    """Returns the slopes of the rays that meet these cells between two distances along."""
    left, right = first - 0.5, last + 0.5
    return left / (far if left > 0 else near), right / (near if right > 0 else far)


def _crossed(fan: _Fan, across: int, steps: int) -> int:
    """Returns the bits of the cells that the fan crosses in the row so many steps away."""
    low, high = fan
    first = across + floor(low * (steps - 0.5 if low > 0 else steps + 0.5) + 0.5)
    last = across + ceil(high * (steps + 0.5 if high > 0 else steps - 0.5) - 0.5)
    first = first if first > 0 else 0
    return (2 << last) - (1 << first) if last >= first else 0


def _runs(bits: int, across: int) -> Iterator[tuple[int, int]]:
    """Yields the two ends of each run of set bits, counted from the origin."""
    while bits:
        lowest = bits & -bits
        past = (bits + lowest) & ~bits
        yield lowest.bit_length() - 1 - across, past.bit_length() - 2 - across
        bits &= -past


def _without(fan: _Fan, shadows: list[_Fan]) -> Iterator[_Fan]:
    low, high = fan
    for start, end in sorted(shadows):
        if low < min(start, high):
            yield low, min(start, high)
        low = max(low, end)
    if low < high:
        yield low, high
