"""How one cell looks: its ground, with a unit or a sign on it."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from firephase.rules.model.grid import Terrain
from firephase.signs import OBJECTIVE, VETERAN
from firephase_client.glyphs import terrain_glyph
from firephase_client.ui.map.figures import Counter, figure
from firephase_client.ui.map.marks import Mark
from firephase_client.ui.map.scale import Scale
from firephase_client.ui.text import Line, Span

# Marks are told apart here by their inks.
_ONLY_ON_UNITS = ("target", "alert", "duel", "member")
_ON_UNITS = (*_ONLY_ON_UNITS, "blocked", "flash")  # Other marks are about the ground under him.
_ON_OBSTACLES = ("blocked", "flash", "line", "planned", "cut", "enemy-line", "better")
_OPAQUE = ("flash", "area", "path", "way", "blocked", "chosen")  # They hide the ground's colour.

_THICK = (Terrain.FOREST, Terrain.WALL, Terrain.WATER)
_OUTLINE = (" ││", "─┌┐", "─└┘")
_PALE = ("selected", "ghost")  # These units would not show on the cursor.


class Contents(NamedTuple):
    """All that decides how a cell looks. The last of the `marks` is on top."""

    terrain: Terrain
    odd: bool = False  # Open ground is chequered, so that cells can be counted.
    foot: bool = False  # A wall shows its face where it ends, which makes it look raised.
    objective: bool = False
    edges: tuple[bool, ...] = ()  # whether the objective ends to the north, south, west and east
    counter: Counter | None = None
    marks: tuple[Mark, ...] = ()
    cursor: bool = False
    stars: tuple[int, ...] = ()  # the columns that hold the star of a vehicle with no room for it


@lru_cache(maxsize=4096)  # A map has few kinds of cell, and a key redraws a whole path of them.
def drawn(contents: Contents, scale: Scale, plain: bool) -> list[Line]:
    """Returns the cell's rows of text. A `plain` one uses no half blocks."""
    marks = _shown_marks(contents)
    top = next((mark for mark in reversed(marks) if mark.sign or mark.glyph or mark.ghost), None)
    ink = _ground_ink(contents, marks)
    if contents.cursor:
        ink += " cursor" if scale.rows == 1 else " wide-cursor"
    if counter := (top and top.ghost) or contents.counter:
        counter = _lit(counter, marks, scale, cursor=contents.cursor)
        # Small ghosts would run together with their signs, and the panel lists their risks.
        sign = top.sign if top and not (top.ghost and scale.rows == 1) else ""
        rows = figure(counter, ink, sign, scale, plain=plain)
    else:
        rows = _ground(contents, top, ink, scale)
        if contents.foot and scale.rows > 1 and not (plain or marks or contents.cursor):
            rows[-1] = [Span("▄" * scale.columns, f"{ink} wall-face")]
    if contents.stars and scale is Scale.NORMAL:
        row = [Span(sign, span.ink) for span in rows[0] for sign in span.text]
        own = row if counter else row[:1] * 2  # The ground's sign moves over for a star.
        star = Span(VETERAN, row[contents.stars[0]].ink if counter else f"{ink} title")
        rows = [[star if x in contents.stars else span for x, span in enumerate(own)]]
    if any(contents.edges) and scale.rows > 1 and not plain:
        rows = _outlined(rows, ink, *contents.edges)
    return [_joined(row) for row in rows]


def _shown_marks(contents: Contents) -> list[Mark]:
    if contents.counter:
        return [mark for mark in contents.marks if mark.ink in _ON_UNITS or mark.ghost]
    if contents.terrain in (Terrain.WALL, Terrain.WATER):
        return [mark for mark in contents.marks if mark.ink in _ON_OBSTACLES]
    return [mark for mark in contents.marks if mark.ink not in _ONLY_ON_UNITS]


def _ground_ink(contents: Contents, marks: list[Mark]) -> str:
    """An objective and a forest keep their colours under most marks, which take only the sign."""
    layers = [contents.terrain.value + "-odd" * contents.odd, *["objective"] * contents.objective]
    layers += [mark.ink for mark in marks]
    if marks and marks[-1].ink not in _OPAQUE and not contents.counter:
        if contents.objective:
            layers.append("objective/ground")
        elif contents.terrain is Terrain.FOREST and marks[-1].sign:
            layers.append("wooded")
    return " ".join(layers)


def _lit(counter: Counter, marks: list[Mark], scale: Scale, *, cursor: bool) -> Counter:
    """Gives the unit the ink that its marks and the cursor ask for."""
    inks = [mark.ink for mark in marks]
    ink = "selected" if "member" in inks else counter.ink
    if cursor and scale is Scale.SMALL:
        return counter._replace(ink="cursor")
    if cursor and ink in _PALE and scale.rows == 1:
        ink = f"{counter.side}-deep"
    ink += " on-cursor" * cursor
    return counter._replace(ink=ink + " underlined" * ("target" in inks or "duel" in inks))


def _ground(contents: Contents, mark: Mark | None, ink: str, scale: Scale) -> list[Line]:
    """Draws a mark's sign with the ground's own beside it, or else the ground alone."""
    terrain, texture = contents.terrain, terrain_glyph(contents.terrain)[0]
    if not (mark or contents.objective) and terrain in _THICK:
        sparse = terrain is Terrain.FOREST
        return [[Span(row, ink)] for row in _texture(texture, scale, sparse=sparse)]
    signs = [Span(sign, ink) for sign in mark.glyph or mark.sign] if mark else []
    if contents.objective and len(signs) < 2:
        signs.insert(0, Span(OBJECTIVE, ink if contents.cursor else f"{ink} objective/fg lit"))
    elif not mark:
        signs.append(Span(texture, ink))
    elif terrain is not Terrain.OPEN:
        signs.append(Span(texture, f"{ink} faint {terrain.value}/fg"))
    signs = signs[: scale.columns - scale.left]
    rows = [[Span(" " * scale.columns, ink)] for _ in range(scale.rows)]
    after = " " * (scale.columns - scale.left - len(signs))
    rows[scale.top] = [Span(" " * scale.left, ink), *signs, Span(after, ink)]
    return rows


def _outlined(rows: list[Line], ink: str, *edges: bool) -> list[Line]:
    """Draws an objective's outline wherever the cell is blank, so that no mark hides it."""
    north, south, west, east = edges
    rows = [[Span(c, span.ink) for span in row for c in span.text] for row in rows]
    for y, row in enumerate(rows):
        for x, span in enumerate(row):
            across = 1 if north and not y else 2 if south and y == len(rows) - 1 else 0
            down = 1 if west and not x else 2 if east and x == len(row) - 1 else 0
            if span == Span(" ", ink):
                row[x] = Span(_OUTLINE[across][down], f"{ink} objective/fg")
    return rows


def _texture(sign: str, scale: Scale, *, sparse: bool) -> list[str]:
    if not sparse or scale.columns < 3:
        return [sign * scale.columns] * scale.rows
    return [
        "".join(sign if (x + 2 * y) % 3 == 1 else " " for x in range(scale.columns))
        for y in range(scale.rows)
    ]


def _joined(row: Line) -> Line:
    runs = groupby((span for span in row if span.text), key=lambda span: span.ink)
    return [Span("".join(span.text for span in run), ink) for ink, run in runs]
