"""How one cell looks: its ground or its counter, under its marks."""

from enum import Enum
from functools import lru_cache

from firephase.rules.model.grid import Terrain
from firephase_client.glyphs import terrain_glyph
from firephase_client.ui.map.backdrop import Counter
from firephase_client.ui.map.marks import Mark
from firephase_client.ui.text import Line, Span

_ONLY_FOR_UNITS = ("target", "alert")
_UNIT_MARKS = (*_ONLY_FOR_UNITS, "blocked")  # the rest is about the ground under him

Halves = list[Line]
"""A cell: for each row of text that it takes, its left span and its right."""


class Scale(Enum):
    """The columns and rows of text that a cell takes, from the least to the most."""

    SMALL = 1, 1
    NORMAL = 2, 1
    WIDE = 3, 1
    MEDIUM = 3, 2
    LARGE = 4, 2
    LARGER = 5, 2
    HUGE = 6, 3

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.left, self.top = (
            max(0, columns // 2 - 1),
            (rows - 1) // 2,
        )  # of a cell's two characters


@lru_cache(maxsize=4096)
def counter_cell(counter: Counter, marks: tuple[Mark, ...], scale: Scale) -> Halves:
    """A cell with a unit on it."""
    letter, glyph, ink, foot = counter
    for mark in marks:
        if mark.ink in _UNIT_MARKS:
            ink += " " + mark.ink
            glyph = glyph[0] + mark.sign if mark.sign and glyph[1] == " " else glyph
        elif mark.ink == "path" and mark.glyph:
            glyph = mark.glyph
    if scale is Scale.SMALL:
        return _halves([letter], ink, ink)
    if not scale.left:
        texts = [glyph, foot.replace("_", " ")][: scale.rows]
        return _halves([text.ljust(scale.columns) for text in texts], ink, ink)
    rows = [*[("  ", " ")] * scale.top, (glyph, " "), (foot, "_")]
    return _halves([f"[{_padded(*row, scale)[1:-1]}]" for row in rows], ink, ink)


@lru_cache(maxsize=4096)
def ground_cell(
    terrain: Terrain, goal: bool, marks: tuple[Mark, ...], sign: Mark | None, scale: Scale
) -> Halves:
    """A cell with no unit. Where there are two halves, the left says what the terrain is."""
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
        elif goal and mark.sign.strip() and mark.ink != "command":
            first = mark.sign
        elif mark.sign.strip():
            second = mark.sign
    covered = any(mark.glyph for mark in marks)
    left = ink if bare or solid or covered else f"{ink} {terrain}/fg"
    right = f"{ink} objective/fg" if second == "*" else ink
    if sign and not (solid or covered):
        if second != fill and not goal:  # the zone's own sign keeps a place
            first, left = second, right
        second, right = sign.sign, f"{ink} {sign.ink}"
        first = first if first != "." else "*" if goal else " "
        left = right if first == " " else left  # one ink along a field is far less to send
    if scale is Scale.SMALL:
        return _halves([first if covered or second == fill else second], left, right)
    texts = [fill * scale.columns] * scale.rows
    texts[scale.top] = _padded(first + second, fill, scale)
    return _halves(texts, left, right)


def _padded(pair: str, fill: str, scale: Scale) -> str:
    return (fill * scale.left + pair).ljust(scale.columns, fill)


def _halves(texts: list[str], left: str, right: str) -> Halves:
    half = len(texts[0]) // 2
    return [[Span(text[:half], left), Span(text[half:], right)] for text in texts]
