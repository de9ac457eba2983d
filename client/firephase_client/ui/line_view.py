"""A widget on Textual's line API that sends the terminal only the spans that changed.

A `Static` sends all of itself at every update, which is too slow for what follows the cursor.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from itertools import takewhile, zip_longest
from operator import eq
from typing import ParamSpec, TypeVar

from rich.cells import cell_len
from rich.control import Control
from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from firephase.locales import language
from firephase_client.ui.palette import style_of
from firephase_client.ui.screen import game_of
from firephase_client.ui.text import Line, Span, fit, width_of


class LineView(Widget):
    """A subclass says what to `draw`, and calls `repaint` when that may have changed."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Line] = []
        self._drawn_for = Size()
        self._strips: dict[int, Strip] = {}  # by row
        self._look: object = None  # the width and the palette that they were made for

    def draw(self, width: int, height: int) -> Sequence[Line]:
        """What the widget shows at this size."""
        raise NotImplementedError

    def repaint(self, frame: list[str] | None = None) -> None:
        """Draws again, and has Textual refresh what came out differently.

        Given a `frame`, it adds the terminal's codes for those changes to that instead.
        """
        width, height = self._drawn_for = self.outer_size
        if not (width and height):
            return
        old, self.lines = self.lines, self.draw(width, height)[:height]
        changes = [
            _difference(before or [], after or [], y, width)
            for y, (before, after) in enumerate(zip_longest(old, self.lines))
            if before != after
        ]
        for region, _spans in changes:
            self._strips.pop(region.y, None)
        if changes and frame is None:
            self.refresh(*(region for region, _spans in changes))
        elif changes and frame is not None:
            (left, top), console = self.region.offset, self.app.console
            palette = game_of(self).palette
            for (x, y, columns, _rows), spans in changes:
                frame.append(Control.move_to(left + x, top + y).segment.text)
                frame.append(_styled(spans, columns, palette).render(console))

    def span_at(self, x: int, y: int) -> Span | None:
        """The span that is drawn at this offset."""
        for span in self.lines[y] if 0 <= y < len(self.lines) else ():
            if (x := x - cell_len(span.text)) < 0:
                return span
        return None

    def render_lines(self, crop: Region) -> list[Strip]:
        """Replaces Textual's own, which is slow for the sake of borders that these views lack."""
        if self.outer_size != self._drawn_for:  # the resize event comes only after the first frame
            width, height = self._drawn_for = self.outer_size
            self.lines, self._strips = self.draw(width, height)[:height], {}
        width, palette = look = self._drawn_for.width, game_of(self).palette
        if look != self._look:
            self._look, self._strips = look, {}
        strips, lines = self._strips, self.lines
        for y in set(crop.line_range).difference(strips):  # Textual asks for the unchanged rows too
            strips[y] = _styled(lines[y] if y < len(lines) else [], width, palette)
        rows = [strips[y] for y in crop.line_range]
        return rows if crop.width == width else [row.crop(*crop.column_span) for row in rows]


def _styled(line: Line, width: int, palette: str) -> Strip:
    """Exactly this wide, with one segment for each run of an ink."""
    room = width - width_of(line)
    runs: list[list[str]] = []
    for text, ink, _ in fit(line, width) if room < 0 else [*line, Span(" " * room)]:
        if runs and runs[-1][1] == ink:
            runs[-1][0] += text
        elif text:
            runs.append([text, ink])
    return Strip([Segment(text, style_of(palette, ink)) for text, ink in runs], width)


def _difference(before: Line, after: Line, y: int, width: int) -> tuple[Region, Line]:
    """Returns the stretch between what the rows have in common at either end, and its spans."""
    same = _in_common(before, after)
    start, before, after = width_of(after[:same]), before[same:], after[same:]
    tail = _in_common(reversed(before), reversed(after))
    changed = after[: len(after) - tail]
    columns = width_of(changed)
    if columns != width_of(before[: len(before) - tail]):  # The common end has shifted.
        changed, columns = after, max(width_of(before), width_of(after))
    return Region(start, y, max(0, min(width - start, columns)), 1), changed


def _in_common(these: Iterable[Span], those: Iterable[Span]) -> int:
    """How many spans they begin with that are the same."""
    return len(list(takewhile(bool, map(eq, these, those))))


P = ParamSpec("P")
T = TypeVar("T")


def remembered(draw: Callable[P, T]) -> Callable[P, T]:
    """Keeps the last result of something that is drawn on every key, and seldom changes.

    Unlike `lru_cache` it takes a battle, which has no hash but is quick to compare.
    """
    last: list[tuple[object, T]] = []

    @wraps(draw)
    def draw_or_recall(*args: P.args, **kwargs: P.kwargs) -> T:
        key = (language(), args, kwargs)
        if not last or last[0][0] != key:
            last[:] = [(key, draw(*args, **kwargs))]
        return last[0][1]

    return draw_or_recall
