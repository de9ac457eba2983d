"""A list to choose from."""

from collections.abc import Iterable

from rich.segment import Segment
from textual import events
from textual.strip import Strip
from textual.widgets import OptionList

from firephase_client.ui.literal import literal
from firephase_client.ui.text import Line

_MARKER = "▸"


class ItemList(OptionList):
    """One line to an item, with a marker before the highlighted one.

    A click chooses an item. With `look_first`, one click highlights it and a second chooses it.
    """

    def __init__(
        self, labels: Iterable[str | Line], index: int = 0, *, look_first: bool = False
    ) -> None:
        super().__init__(*map(literal, labels))
        self.highlighted = index
        self._look_first = look_first

    def render_line(self, y: int) -> Strip:
        """The highlight covers an item's own inks, which may not show against it."""
        strip = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted:
            return strip
        style = self.get_component_rich_style("option-list--option-highlighted")
        segments = [Segment(_MARKER), *strip.crop(1)]
        marked = Strip(Segment.apply_style(segments, post_style=style), strip.cell_length)
        return marked.apply_meta({"option": self.highlighted})

    def on_click(self, event: events.Click) -> None:
        """Keeps a first click from choosing, if `look_first` is set."""
        clicked = event.style.meta.get("option")
        if self._look_first and clicked not in (None, self.highlighted):
            event.prevent_default()
            self.highlighted = clicked
