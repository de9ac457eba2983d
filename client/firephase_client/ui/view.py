"""What all screens share: keys and clicks arrive as presses, and each press repaints."""

from collections.abc import Coroutine, Iterable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from firephase_client.locales import _
from firephase_client.ui.canvas import Canvas
from firephase_client.ui.keys import Offer, hotkey
from firephase_client.ui.text import Line, paragraph

if TYPE_CHECKING:
    from firephase_client.ui.app import Firephase

T = TypeVar("T")

SMALLEST = (80, 24)
QUIT_KEYS = ("ctrl+q", "ctrl+c")


class View(Screen[T], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__()
        self._canvases: list[Canvas] = []
        self._closed_by_us = False

    @property
    def game(self) -> "Firephase":
        return cast("Firephase", self.app)

    def parts(self) -> Iterable[Widget]:
        raise NotImplementedError

    def offers(self) -> list[Offer]:
        """The keys that work now."""
        return []

    def handle(self, press: str) -> None:
        """A key, a wheel's turn, or the `click` of a span."""
        for offer in self.offers():
            if offer.key == press:
                offer.action()
                return

    def compose(self) -> ComposeResult:
        parts = [*self.parts(), Canvas(self._too_small, "too-small")]
        self._canvases = [part for part in parts if isinstance(part, Canvas)]
        yield from parts

    def press(self, press: str) -> None:
        if press in QUIT_KEYS:
            self.app.exit()
        # Keys that were typed ahead may still arrive after the screen has closed.
        elif press and not self._closed_by_us and not self.has_class("cramped"):
            self.handle(press)
            self.repaint()

    def repaint(self) -> None:
        for canvas in self._canvases if self.is_attached else ():
            canvas.repaint()

    def close(self, result: T) -> None:
        if not self._closed_by_us and self.is_active:
            self._closed_by_us = True
            self.dismiss(result)

    def start(self, job: Coroutine[Any, Any, object]) -> None:
        """Runs something that waits, such as a dialog, and repaints after it."""

        async def then_repaint() -> None:
            await job
            self.repaint()

        self.run_worker(then_repaint())

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        self.press(hotkey(event.key, event.character))

    def on_resize(self, event: events.Resize) -> None:
        width, height = self.app.size
        self.set_class(width < SMALLEST[0] or height < SMALLEST[1], "cramped")

    def on_screen_resume(self) -> None:
        self.repaint()

    def _too_small(self, width: int, height: int) -> list[Line]:
        words = _("This terminal is {size}. Firephase needs {smallest}: make the window larger.")
        sizes = {"size": "{}x{}".format(*self.app.size), "smallest": "{}x{}".format(*SMALLEST)}
        return paragraph(words.format(**sizes), width, "warn")
