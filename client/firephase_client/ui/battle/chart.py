"""The map as lines: terrain, units and marks, through a window that scrolls."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from firephase.rules.battle import Battle
from firephase.rules.crews import passengers
from firephase.rules.grid import Cell, Map, Terrain, column_name
from firephase.rules.scenario import Scenario, objective_cells
from firephase.rules.units import Unit
from firephase_client.glyphs import terrain_glyph, unit_glyph
from firephase_client.ui.battle.hazard import NOW
from firephase_client.ui.battle.overlays import Mark, Marks
from firephase_client.ui.text import Line, Span

_MARGIN = 2  # cells kept in view around the cursor
_ONLY_FOR_UNITS = ("target", "alert")
_UNIT_MARKS = (*_ONLY_FOR_UNITS, "blocked")  # the rest is about the ground under him

Halves = list[Line]
"""A cell: for each row of text that it takes, its left span and its right."""


class Backdrop(NamedTuple):
    """All that stays the same while only the cursor moves."""

    battle: Battle
    zone: Marks
    danger: Mapping[Cell, str]
    to_act: Collection[str]
    selected: str | None


def size_needed(map_: Map, zoom: int) -> tuple[int, int]:
    return _gutter(map_) + 2 * zoom * map_.width, 1 + zoom * map_.height


def unit_ink(unit: Unit, *, done: bool = False) -> str:
    if unit.lost:
        return "wreck"
    if not unit.active:
        return f"{unit.side}-down"
    if done:
        return f"{unit.side}-done"
    return f"{unit.side} damaged" if unit.is_vehicle and unit.damage else unit.side.value


class Chart:
    def __init__(self, scenario: Scenario) -> None:
        self._map = scenario.map
        self._goals = objective_cells(scenario)
        self.zoom = 1
        self._corner = Cell(0, 0)
        self._wanted: Cell | None = None
        self._backdrop: Backdrop | None = None
        self._covered: dict[int, list[Cell]] = {}  # by row, the cells that are not bare
        self._rows: dict[tuple[int, int, int, int], list[Line]] = {}
        self._bare_rows: dict[tuple[int, int, int, int], list[Line]] = {}

    def follow(self, cell: Cell) -> None:
        """Brings the cell into view at the next drawing."""
        self._wanted = cell

    def scroll(self, rows: int) -> None:
        self._corner = self._corner.shifted(0, rows)

    def draw(
        self, backdrop: Backdrop, marks: Marks, cursor: Cell, width: int, height: int
    ) -> list[Line]:
        if backdrop is not self._backdrop:
            self._backdrop, self._rows, self._covered = backdrop, {}, defaultdict(list)
            for cell in {*backdrop.zone, *backdrop.danger, *backdrop.battle.occupants}:
                self._covered[cell.y].append(cell)
        zoom, gutter = self.zoom, _gutter(self._map)
        columns = min(self._map.width, (width - gutter) // (2 * zoom))
        rows = min(self._map.height, (height - 1) // zoom)
        left, top = self._place(columns, rows)
        xs, ys = range(left, left + columns), range(top, top + rows)

        grid = {y: self._row(xs, y) for y in ys}
        for cell in {*marks, cursor}:
            if cell.x in xs and cell.y in ys:
                halves = self._cell(cell, marks.get(cell))
                if cell == cursor:
                    halves = [[span._replace(ink="cursor") for span in row] for row in halves]
                grid[cell.y] = _patched(grid[cell.y], left, {cell: halves})

        indent = Span(" " * ((width - gutter - 2 * zoom * columns) // 2))
        more = self._more(xs, ys)
        lines = [
            [
                indent,
                Span(more.ljust(gutter), "key"),
                *_header(xs, zoom, cursor.x),
            ]
        ]
        for y, stripes in grid.items():
            ink = "key" if cursor.y == y else "faint"
            for n, stripe in enumerate(stripes):
                lines.append([indent, Span(("" if n else f"{y + 1} ").rjust(gutter), ink), *stripe])
        return [*[[]] * ((height - len(lines)) // 2), *lines]

    def _place(self, columns: int, rows: int) -> Cell:
        x, y = self._corner
        if wanted := self._wanted:
            x, y = _jump(x, columns, wanted.x), _jump(y, rows, wanted.y)
        self._wanted = None
        self._corner = Cell(
            max(0, min(x, self._map.width - columns)), max(0, min(y, self._map.height - rows))
        )
        return self._corner

    def _more(self, xs: range, ys: range) -> str:
        """The ways in which the map goes on."""
        sideways = {(True, False): "<", (False, True): ">", (True, True): "-"}
        upright = {(True, False): "^", (False, True): "v", (True, True): "|"}
        across = sideways.get((xs.start > 0, xs.stop < self._map.width), "")
        return across + upright.get((ys.start > 0, ys.stop < self._map.height), "")

    def _row(self, xs: range, y: int) -> list[Line]:
        """The backdrop's row: the bare ground, patched where anything lies on it."""
        key = (xs.start, xs.stop, y, self.zoom)
        if key not in self._bare_rows:
            cells = (self._ground(Cell(x, y), (), "") for x in xs)
            self._bare_rows[key] = [list(chain(*stripe)) for stripe in zip(*cells, strict=True)]
        if key not in self._rows:
            patches = {cell: self._cell(cell) for cell in self._covered[y] if cell.x in xs}
            self._rows[key] = _patched(self._bare_rows[key], xs.start, patches)
        return self._rows[key]

    def _cell(self, cell: Cell, mark: Mark | None = None) -> Halves:
        assert self._backdrop
        battle, zone, danger, _to_act, _selected = self._backdrop
        marks = tuple(filter(None, (zone.get(cell), mark))) if mark or cell in zone else ()
        if unit := battle.occupants.get(cell):
            texts, ink = self._unit(unit, marks)
            return _halves(cell, texts, ink, ink)
        return self._ground(cell, marks, danger.get(cell, ""))

    def _ground(self, cell: Cell, marks: tuple[Mark, ...], danger: str) -> Halves:
        terrain, goal = self._map.terrain[cell], cell in self._goals
        return _halves(cell, *_ground(terrain, goal, marks, danger, self.zoom))

    def _unit(self, unit: Unit, marks: tuple[Mark, ...]) -> tuple[tuple[str, ...], str]:
        assert self._backdrop
        battle, _zone, _danger, to_act, selected = self._backdrop
        done = unit.side is battle.side and unit.id not in to_act and not battle.result
        glyph, ink = unit_glyph(unit, battle.rules), unit_ink(unit, done=done)
        if unit.id == selected:
            ink += " selected"
        for mark in marks:
            if mark.ink in _UNIT_MARKS:
                ink += " " + mark.ink
                glyph = glyph[0] + mark.sign if mark.sign and glyph[1] == " " else glyph
            elif mark.ink == "path" and mark.glyph:
                glyph = mark.glyph
        if self.zoom == 1:
            return (glyph,), ink
        return (f"[{glyph}]", _counter_foot(battle, unit)), ink


def _patched(rows: list[Line], left: int, patches: Mapping[Cell, Halves]) -> list[Line]:
    rows = [row.copy() for row in rows]
    for cell, halves in patches.items():
        start = 2 * (cell.x - left)
        for row, pair in zip(rows, halves, strict=True):
            row[start : start + 2] = pair
    return rows


@lru_cache(maxsize=1 << 14)
def _halves(cell: Cell, texts: tuple[str, ...], left: str, right: str) -> Halves:
    click, half = f"cell {cell.x} {cell.y}", len(texts[0]) // 2
    return [[Span(text[:half], left, click), Span(text[half:], right, click)] for text in texts]


def _counter_foot(battle: Battle, unit: Unit) -> str:
    """On a large counter: a vehicle's damage, and whether it is empty or has riders."""
    if not unit.is_vehicle or unit.lost:
        return "[__]"
    inside = "0" if not unit.crewed else str(min(9, len(passengers(battle, unit))) or "_")
    return f"[{'_!*'[min(unit.damage, 2)]}{inside}]"


@lru_cache(maxsize=4096)
def _ground(
    terrain: Terrain, goal: bool, marks: tuple[Mark, ...], danger: str, zoom: int
) -> tuple[tuple[str, ...], str, str]:
    """Its rows and the inks of its halves. The left half always says what the terrain is."""
    first, second = tuple(terrain_glyph(terrain))
    fill, ink = second, terrain.value
    solid, bare = terrain in (Terrain.WALL, Terrain.WATER), terrain is Terrain.OPEN
    marks = tuple(mark for mark in marks if mark.ink not in _ONLY_FOR_UNITS)
    marks = tuple(mark for mark in marks if not solid or mark.ink in ("blocked", "line"))
    if goal:
        second, ink = "*", ink + " objective"
    for mark in marks:
        ink += " " + mark.ink
        if mark.glyph:
            first, second = tuple(mark.glyph)
        elif bare and mark.ink != "command":  # which lies over other overlays, so keeps right
            first = mark.sign or first
        elif mark.sign.strip() and not (goal and mark.sign in ":+"):
            second = mark.sign
    covered = any(mark.glyph for mark in marks)
    left = ink if bare or solid or covered else f"{ink} {terrain}/fg"
    right = f"{ink} objective/fg" if second == "*" else ink
    if danger and not (solid or covered):
        second, right = danger, f"{ink} {'danger' if danger == NOW else 'risk'}"
        first = first if first != "." else "*" if goal else " "
        left = right if first == " " else left  # one ink along a field is far less to send
    texts = (first + second,) if zoom == 1 else (fill + first + second + fill, fill * 4)
    return texts, left, right


@lru_cache(maxsize=256)
def _header(xs: range, zoom: int, cursor_x: int) -> Line:
    """Names of two letters would run together, so only every other one of them shows."""
    spans = []
    for x in xs:
        name = column_name(x)
        crowded = zoom == 1 and len(name) > 1 and x != cursor_x
        if crowded and (x % 2 or abs(x - cursor_x) == 1):
            name = ""
        text = name.ljust(2) if zoom == 1 else f" {name}".ljust(4)
        spans.append(Span(text, "key" if x == cursor_x else "faint"))
    return spans


def _gutter(map_: Map) -> int:
    return max(2, len(str(map_.height))) + 1


def _jump(start: int, size: int, wanted: int) -> int:
    """A scroll redraws the whole map, so it goes by half a window at a time."""
    margin = min(_MARGIN, size // 4)
    return start if start + margin <= wanted < start + size - margin else wanted - size // 2
