"""What all screens share: keys and clicks arrive as presses, and each press repaints."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from firephase_client.ui.canvas import Canvas
from firephase_client.ui.keys import Offer
from firephase_client.ui.screen import GameScreen

if TYPE_CHECKING:
    from firephase_client.ui.app import Firephase

T = TypeVar("T")


class View(GameScreen[T]):
    def __init__(self) -> None:
        super().__init__()
        self._canvases: list[Canvas] = []

    @property
    def game(self) -> "Firephase":
        return cast("Firephase", self.app)

    def take_key(self, key: str, event: events.Key) -> bool:
        self.press(key)
        return True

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
