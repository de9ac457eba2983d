"""A widget on Textual's line API that redraws only the spans that changed."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple, cast

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from firephase_client.ui.palette import as_ascii, style_of
from firephase_client.ui.text import Line, Span, fit, width_of

if TYPE_CHECKING:
    from firephase_client.ui.view import View

Painter = Callable[[int, int], Sequence[Line]]
"""From a width and a height to what goes there."""


class _Look(NamedTuple):
    width: int
    palette: str
    ascii: bool


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, paint: Painter, id: str | None = None) -> None:
        super().__init__(id=id)
        self._paint = paint
        self._painted_for = Size()
        self.lines: Sequence[Line] = []
        self._strips: dict[int, tuple[object, Strip]] = {}  # by row, with what it was made from

    @property
    def view(self) -> "View[object]":
        return cast("View[object]", self.screen)

    def repaint(self) -> None:
        width, height = self._painted_for = self.size
        if not (width and height):
            return
        old, self.lines = self.lines, self._paint(width, height)[:height]
        changed = [
            _difference(before or [], after or [], y, width)
            for y, (before, after) in enumerate(zip_longest(old, self.lines))
            if before != after
        ]
        if changed:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        """In place of Textual's own, which is slow for the borders and padding that we lack."""
        if self.size != self._painted_for:  # the resize event comes only after the first frame
            width, height = self._painted_for = self.size
            self.lines = self._paint(width, height)[:height]
        game = self.view.game
        look = _Look(self._painted_for.width, game.palette, game.ascii)
        return [self._strip(y, look).crop(*crop.column_span) for y in crop.line_range]

    def _strip(self, y: int, look: _Look) -> Strip:
        source = (self.lines[y] if y < len(self.lines) else [], look)
        if y not in self._strips or self._strips[y][0] != source:
            self._strips[y] = (source, _styled(*source))
        return self._strips[y][1]

    def on_click(self, event: events.Click) -> None:
        event.stop()
        self.view.press("escape" if event.button == 3 else self._click_at(event.x, event.y))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.view.press(f"wheel-up {self.id}")

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.view.press(f"wheel-down {self.id}")

    def _click_at(self, x: int, y: int) -> str:
        for span in self.lines[y] if 0 <= y < len(self.lines) else ():
            if (x := x - cell_len(span.text)) < 0:
                return span.click or ""
        return ""


def _styled(line: Line, look: _Look) -> Strip:
    """Exactly as wide as the canvas, with one segment for each run of an ink."""
    room = look.width - width_of(line)
    runs: list[list[str]] = []
    for text, ink, _ in fit(line, look.width) if room < 0 else [*line, Span(" " * room)]:
        if runs and runs[-1][1] == ink:
            runs[-1][0] += text
        elif text:
            runs.append([text, ink])
    spell = as_ascii if look.ascii else str
    return Strip([Segment(spell(t), style_of(look.palette, ink)) for t, ink in runs], look.width)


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
