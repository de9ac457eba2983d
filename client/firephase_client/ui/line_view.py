"""A widget on Textual's line API that sends the terminal only the spans that changed.

A `Static` sends all of itself at every update, which is too slow for what follows the cursor.
"""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from firephase_client.ui.palette import style_of
from firephase_client.ui.screen import game_of
from firephase_client.ui.text import Line, Span, fit, width_of


class LineView(Widget):
    """A subclass says what to `draw`, and calls `repaint` when that may have changed."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Line] = []
        self._drawn_for = Size()
        self._strips: dict[int, tuple[object, Strip]] = {}  # by row, with what it was made from

    def draw(self, width: int, height: int) -> Sequence[Line]:
        """What the widget shows at this size."""
        raise NotImplementedError

    def repaint(self) -> None:
        """Draws again, and refreshes what came out differently."""
        width, height = self._drawn_for = self.size
        if not (width and height):
            return
        old, self.lines = self.lines, self.draw(width, height)[:height]
        changed = [
            _difference(before or [], after or [], y, width)
            for y, (before, after) in enumerate(zip_longest(old, self.lines))
            if before != after
        ]
        if changed:
            self.refresh(*changed)

    def span_at(self, x: int, y: int) -> Span | None:
        """The span that is drawn at this offset."""
        for span in self.lines[y] if 0 <= y < len(self.lines) else ():
            if (x := x - cell_len(span.text)) < 0:
                return span
        return None

    def render_lines(self, crop: Region) -> list[Strip]:
        """In place of Textual's own, which is slow for the borders and padding that these lack."""
        if self.size != self._drawn_for:  # the resize event comes only after the first frame
            width, height = self._drawn_for = self.size
            self.lines = self.draw(width, height)[:height]
        look = (self._drawn_for.width, game_of(self).palette)
        return [self._strip(y, look).crop(*crop.column_span) for y in crop.line_range]

    def _strip(self, y: int, look: tuple[int, str]) -> Strip:
        source = (self.lines[y] if y < len(self.lines) else [], *look)
        if y not in self._strips or self._strips[y][0] != source:
            self._strips[y] = (source, _styled(*source))
        return self._strips[y][1]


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


def _difference(before: Line, after: Line, y: int, width: int) -> Region:
    """The stretch of the row between what the two have in common at either end."""
    same = 0
    while same < min(len(before), len(after)) and before[same] == after[same]:
        same += 1
    start = width_of(after[:same])
    before, after = before[same:], after[same:]
    if width_of(before) == width_of(after):
        while before and after and before[-1] == after[-1]:
            before.pop(), after.pop()
    start = min(start, width - 1)  # a line that is too long ends in an ellipsis
    return Region(start, y, min(width - start, max(width_of(before), width_of(after))), 1)
