"""The log on the battle screen."""

import asyncio
from collections.abc import Callable, Iterable, Sequence

from textual import events
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from firephase.locales import _
from firephase.words import narration
from firephase.words.narration import Tone
from firephase_client.keys import Action, Keymap
from firephase_client.play.journal import Journal
from firephase_client.ui.literal import strip_of
from firephase_client.ui.screen import game_of
from firephase_client.ui.text import Line, Span, fit, indented, paragraph, width_of

_INKS = {Tone.DICE: "dim", Tone.HARM: "warn", Tone.CHAT: "chat"}
_MARGINS = 2  # columns: one at the left, and the scrollbar's


def log_lines(lines: Iterable[narration.LogLine], width: int) -> list[Line]:
    """The log's lines in their inks, wrapped to this width."""
    return [row for line in lines for row in paragraph(line.text, width, _ink(line), hang=4)]


def unread_line(unread: Sequence[narration.LogLine], keymap: Keymap, width: int) -> Line:
    """Shows the last line of chat, with how many wait and the key that opens the log."""
    count = Span(" " + _("unread: {n}").format(n=len(unread)) + " ", "chosen", Action.LOG)
    key = [Span(f" {keymap.name(Action.LOG)}", "key"), Span(f" {_(Action.LOG.label)} ")]
    said = fit([count, Span(" " + unread[-1].text, "chat")], width - width_of(key))
    return [span._replace(click=Action.LOG) for span in said + key]


class LogView(ScrollView, can_focus=False):
    """Shows the journal's end, unless it is scrolled back. Dice are shown on request."""

    def __init__(self, journal: Callable[[], Journal], id: str) -> None:
        super().__init__(id=id)
        self._journal = journal
        self._rows: list[Line] = []
        self._heads: list[narration.LogLine] = []  # for each row, the line that it comes under
        self._all_dice = False
        self._clicked: set[int] = set()  # the lines, by identity, whose dice are otherwise
        # What the rows were made from: which list, how many of its lines, and at what size.
        self._lines: list[narration.LogLine] | None = None
        self._count = 0
        self._wrapped_for = Size()
        self._rendered: tuple[object, list[Strip]] | None = None
        self._reading = False  # the entries before the first row
        self._back = 0  # rows between the last one in view and the end

    def scroll_by(self, rows: int) -> None:
        """Scrolls at once, with no animation."""
        self.scroll_to(y=self.scroll_y + rows, animate=False)

    def to_end(self) -> None:
        """Follows the end again."""
        if self._back:
            self.scroll_by(self._back)

    def toggle_dice(self) -> None:
        """Shows every attack's dice, or none."""
        self._all_dice, self._clicked, self._lines = not self._all_dice, set(), None
        self.repaint()

    def on_click(self, event: events.Click) -> None:
        """Shows or hides the dice of the attack under the pointer."""
        index = self.scroll_offset.y + event.y
        if event.button == 1 and 0 <= index < len(self._heads):
            self._clicked ^= {id(self._heads[index])}
            self._lines = None
            self.repaint()

    def repaint(self) -> None:
        """Takes in the journal's new lines."""
        lines, size = self._journal().lines, self.size
        if lines is not self._lines or size != self._wrapped_for:
            self._lines, self._wrapped_for, self._count = lines, size, 0
            self._rows, self._heads = [], []
        elif len(lines) == self._count:
            return
        if not size.area:
            return
        had, self._rendered = len(self._rows), None
        for line in lines[self._count :]:
            self._add(line, size.width - _MARGINS)
        back = self._back and self._back + (len(self._rows) - had if self._count else 0)
        self._count = len(lines)
        self.virtual_size = Size(0, len(self._rows))
        self._refresh_scrollbars()
        self.scroll_to(y=self.max_scroll_y - back, animate=False, force=True)
        self._scrolled()
        self.refresh()

    def on_resize(self) -> None:
        """Wraps the lines again."""
        self.repaint()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        """Notes whether the reader has left the end."""
        super().watch_scroll_y(old_value, new_value)
        self._scrolled()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks whenever a change lies both above and below, so the rows are kept."""
        look = (crop, self.scroll_offset, self.size, game_of(self).palette)
        if self._rendered is None or self._rendered[0] != look:
            rows = [self.render_line(y).crop(*crop.column_span) for y in crop.line_range]
            self._rendered = look, rows
        return self._rendered[1]

    def render_line(self, y: int) -> Strip:
        """One row of those in view."""
        index = self.scroll_offset.y + y
        row = self._rows[index] if index < len(self._rows) else []
        if index == 0 and self._reading and self._back:
            row = [Span(" " + _("Reading the log…"), "warn")]
        return strip_of(row, self.size.width, game_of(self).palette)

    def _add(self, line: narration.LogLine, width: int) -> None:
        head = self._heads[-1] if line.tone is Tone.DICE and self._heads else line
        if head is line or self._all_dice != (id(head) in self._clicked):
            rows = indented(log_lines([line], width))
            self._rows += rows
            self._heads += [head] * len(rows)

    def _scrolled(self) -> None:
        self._back = self.max_scroll_y - self.scroll_offset.y
        if self.scroll_offset.y == 0 and not (self._journal().whole or self._reading):
            self._reading = True
            self.run_worker(self._read_earlier(self._journal()))

    async def _read_earlier(self, journal: Journal) -> None:
        """A long log takes seconds to word, so the top row says that it is being read."""
        journal.begin_with(await asyncio.to_thread(journal.earlier_lines))
        self._reading, self._rendered = False, None
        self.repaint()
        self.refresh()


def _ink(line: narration.LogLine) -> str:
    side = f"{line.side}-text" if line.side else "text"
    return f"title {side}" if line.tone is Tone.HEADING else _INKS.get(line.tone, "dim")
