"""How one cell looks: its ground, with a unit or one sign on it."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from firephase.rules.model.grid import Terrain
from firephase.signs import OBJECTIVE
from firephase_client.glyphs import terrain_glyph
from firephase_client.ui.map.counters import Counter
from firephase_client.ui.map.figures import figure
from firephase_client.ui.map.marks import Mark
from firephase_client.ui.map.scale import Scale
from firephase_client.ui.text import Line, Span

_ONLY_ON_UNITS = ("target", "alert", "member")
_ON_UNITS = (*_ONLY_ON_UNITS, "blocked", "flash")  # Other marks are about the ground under him.
_ON_OBSTACLES = ("blocked", "flash", "line", "planned", "cut", "enemy-line", "better")
_THICK = (Terrain.FOREST, Terrain.WALL, Terrain.WATER)
_PALE = ("selected", "ghost")  # These would not show on the cursor.


class Contents(NamedTuple):
    """All that decides how a cell looks. The last of the `marks` is on top."""

    terrain: Terrain
    odd: bool = False  # Open ground is chequered, so that cells can be counted.
    objective: bool = False
    counter: Counter | None = None
    marks: tuple[Mark, ...] = ()
    cursor: bool = False


@lru_cache(maxsize=4096)  # A map has few kinds of cell, and a key redraws a whole path of them.
def drawn(contents: Contents, scale: Scale, plain: bool) -> list[Line]:
    """Returns the cell's rows of text. A `plain` one uses no half blocks."""
    counter, marks = contents.counter, _shown_marks(contents)
    ink = contents.terrain.value + ("-odd" if contents.odd else "")
    ink = " ".join([ink, *["objective"] * contents.objective, *(mark.ink for mark in marks)])
    if contents.terrain is Terrain.FOREST and _hides_trees(marks) and not counter:
        ink += " wooded"
    if contents.cursor:
        ink += " cursor"
    top = next((mark for mark in reversed(marks) if mark.sign or mark.glyph or mark.ghost), None)
    if counter := (top and top.ghost) or counter:
        if any(mark.ink == "member" for mark in marks):
            counter = counter._replace(ink="selected")
        elif any(mark.ink == "target" for mark in marks):
            counter = counter._replace(ink=f"{counter.ink} underlined")
        if contents.cursor and scale is Scale.SMALL:
            counter = counter._replace(ink="cursor")
        elif contents.cursor and counter.ink in _PALE:
            counter = counter._replace(ink=f"{counter.side}-deep")
        rows = figure(counter, ink, top.sign if top else "", scale, plain=plain)
    else:
        rows = [[Span(c, ink) for c in row] for row in _ground(contents, top, scale)]
    return [_joined(row) for row in rows]


def _shown_marks(contents: Contents) -> list[Mark]:
    if contents.counter:
        return [mark for mark in contents.marks if mark.ink in _ON_UNITS or mark.ghost]
    if contents.terrain in (Terrain.WALL, Terrain.WATER):
        return [mark for mark in contents.marks if mark.ink in _ON_OBSTACLES]
    return [mark for mark in contents.marks if mark.ink not in _ONLY_ON_UNITS]


def _hides_trees(marks: list[Mark]) -> bool:
    """A sign takes the trees' place, so the ground under it has to say that this is a forest."""
    return bool(marks and marks[-1].sign) and marks[-1].ink not in ("flash", "area", "path")


def _ground(contents: Contents, mark: Mark | None, scale: Scale) -> list[str]:
    """A mark's sign takes the place of an objective's, which takes that of the ground's texture."""
    texture = terrain_glyph(contents.terrain)[0]
    sign = mark.glyph or mark.sign if mark else ""
    if contents.objective and not sign:
        sign = OBJECTIVE
    if not sign and contents.terrain in _THICK:
        return _texture(texture, scale, sparse=contents.terrain is Terrain.FOREST)
    sign = sign or texture
    rows = [" " * scale.columns] * scale.rows
    rows[scale.top] = (" " * scale.left + sign).ljust(scale.columns)[: scale.columns]
    return rows


def _texture(sign: str, scale: Scale, *, sparse: bool) -> list[str]:
    if not sparse or scale.columns < 3:
        return [sign * scale.columns] * scale.rows
    return [
        "".join(sign if (x + 2 * y) % 3 == 1 else " " for x in range(scale.columns))
        for y in range(scale.rows)
    ]


def _joined(row: Line) -> Line:
    runs = groupby(row, key=lambda span: span.ink)
    return [Span("".join(span.text for span in run), ink) for ink, run in runs]
