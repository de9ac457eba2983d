"""What all screens share: keys and clicks arrive as presses, and each press repaints."""

from collections.abc import Coroutine, Iterable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from firephase_client.ui.canvas import Canvas
from firephase_client.ui.keys import Offer

if TYPE_CHECKING:
    from firephase_client.ui.app import Firephase

T = TypeVar("T")


class View(Screen[T], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__()
        self._canvases: list[Canvas] = []
        self.listening = False  # for keys: not until it is drawn, nor while it opens another
        self._closed_by_us = False
        self._jobs = 0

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
        parts = list(self.parts())
        self._canvases = [part for part in parts if isinstance(part, Canvas)]
        yield from parts

    def press(self, press: str) -> None:
        if press and not self._closed_by_us:
            self.handle(press)
            self.repaint()

    def repaint(self) -> None:
        for canvas in self._canvases if self.is_attached else ():
            canvas.repaint()

    def close(self, result: T) -> None:
        if not self._closed_by_us and self.is_active:
            self._closed_by_us, self.listening = True, False
            self.dismiss(result)

    def start(self, job: Coroutine[Any, Any, object]) -> None:
        """Runs something that waits, such as a dialog."""

        async def then_listen() -> None:
            await job
            self._jobs -= 1
            self._listen()

        self._jobs, self.listening = self._jobs + 1, False
        self.run_worker(then_listen())

    def _listen(self) -> None:
        self.repaint()
        self.listening = not (self._jobs or self._closed_by_us)
        self.app.call_later(self.game.feed_keys)

    def on_screen_resume(self) -> None:
        self.call_later(self._listen)
