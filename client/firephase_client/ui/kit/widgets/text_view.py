"""Text to scroll through."""

from collections.abc import Callable

from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from firephase_client.ui.literal import strip_of
from firephase_client.ui.screen import game_of
from firephase_client.ui.text import Line, width_of

Writer = Callable[[int], list[Line]]
"""From a width to the text."""


class TextView(ScrollView, can_focus=True):
    """Text to scroll through. Only the lines in view are drawn, so any log opens at once."""

    BINDINGS = [("space", "page_down"), ("shift+left", "page_left"), ("shift+right", "page_right")]

    def __init__(self, writer: Writer | None = None, *, at_end: bool = False) -> None:
        super().__init__()
        self._writer, self._at_end = writer, at_end
        self._lines: list[Line] = []
        self._written_for = 0

    def show(self, writer: Writer | None) -> None:
        """Replaces the text, and goes back to its top."""
        self._writer = writer
        self.rewrite()
        self.scroll_to(0, 0, animate=False, immediate=True)

    def rewrite(self) -> None:
        """Asks the writer again, and stays at the same place."""
        self._written_for = 0
        self._write()

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        line = self._lines[top + y] if top + y < len(self._lines) else []
        return strip_of(line, left + self.size.width, game_of(self).palette).crop(left)

    def on_resize(self) -> None:
        """Writes the text for the new width."""
        self._write()
        if self._at_end:
            self._at_end = False
            self.scroll_end(animate=False)

    def _write(self) -> None:
        width = self.size.width - 2  # for the scrollbar, and a gap before it
        if width > 0 and width != self._written_for:
            self._lines = self._writer(width) if self._writer else []
            self._written_for = width
            self.virtual_size = Size(max(map(width_of, self._lines), default=0), len(self._lines))
            self.refresh()
