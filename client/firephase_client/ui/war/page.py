"""What a campaign's pages share: they are drawn whole, as lines with links, and show the clock."""

from collections.abc import Callable, Hashable, Sequence
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from textual import events
from textual.app import ComposeResult

from firephase_client.ui.kit.page import Page
from firephase_client.ui.line_view import LineView
from firephase_client.ui.literal import literal
from firephase_client.ui.text import Line, Span, fit

T = TypeVar("T")

_READING = 15  # seconds that a page stays for one who presses nothing


class Outside(NamedTuple):
    """What a page knows of the war that goes on under it."""

    notes: Callable[[], list[str]] = list  # such as the clock
    moved_on: Callable[[], bool] = bool  # The page should make way, unless it is being read.


class _Canvas(LineView):
    DEFAULT_CSS = "_Canvas { height: 1fr; }"

    def __init__(self, page: "WarPage[Any]") -> None:
        super().__init__()
        self._page = page

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self._page.draw(width, height)

    def on_click(self, event: events.Click) -> None:
        span = self.span_at(event.x, event.y)
        if event.button == 1 and span and span.click and self._page.listening:
            self._page.follow_link(span.click)
            self._page.touched()

    def on_mouse_scroll_down(self) -> None:
        self._page.wheel(1)
        self._page.touched()

    def on_mouse_scroll_up(self) -> None:
        self._page.wheel(-1)
        self._page.touched()


class WarPage(Page[T]):
    """A page that is drawn whole, by its `draw`, after each key, click and second."""

    def __init__(self, heading: str, outside: Outside) -> None:
        super().__init__(heading)
        self._outside, self._canvas = outside, _Canvas(self)
        self._touched_at = monotonic()
        self._notes = ""
        self._top, self._more = 0, False  # of the text that is `scrolled`: its place, and any rest

    def draw(self, width: int, height: int) -> list[Line]:
        """Returns all that stands inside the frame."""
        raise NotImplementedError

    def follow_link(self, link: Hashable) -> None:
        """Acts on the `click` of a span."""

    def wheel(self, by: int) -> None:
        """Answers a notch of the wheel, which is 1 for down."""
        self._top = max(0, self._top + by)

    def scrolled(self, text: list[Line], width: int, height: int) -> list[Line]:
        """Returns the part of the text that is in view, with an arrow if it goes on."""
        lines, self._top = window(text, self._top, height)
        self._more = len(text) > self._top + height
        if self._more:
            lines[-1] = [*fit(lines[-1], width - 1), Span("↓", "key")]
        return lines

    def body(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self._tick()
        self.set_interval(0.5, self._tick)

    def take_key(self, key: str, event: events.Key) -> bool:
        self._touched_at = monotonic()
        return super().take_key(key, event)

    def touched(self) -> None:
        self._touched_at = monotonic()
        self.repaint()

    def repaint(self) -> None:
        self._canvas.repaint()
        super().repaint()

    def keep_up(self) -> None:
        """Looks at whatever may have changed under the page."""

    def _tick(self) -> None:
        if (notes := " · ".join(self._outside.notes())) != self._notes:
            self._notes = notes
            self.query_one("#frame").border_subtitle = literal(notes) if notes else None
        self.keep_up()
        if not self.is_active:
            self._touched_at = monotonic()
        elif self._outside.moved_on() and monotonic() - self._touched_at > _READING:
            self.close(None)


def window(lines: list[Line], top: int, height: int) -> tuple[list[Line], int]:
    """Returns exactly `height` lines from `top`, or from as near it as they go, and that place."""
    top = max(0, min(top, len(lines) - height))
    shown = lines[top : top + height]
    return shown + [[]] * (height - len(shown)), top
