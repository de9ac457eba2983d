"""All that the battle screen asks of a mode. The screen itself knows no battle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

from firephase.locales import _
from firephase.rules.model.grid import Cell
from firephase_client.keys import Action, Keymap, Where
from firephase_client.play.journal import Journal
from firephase_client.ui.map.backdrop import Backdrop
from firephase_client.ui.map.marks import Marks
from firephase_client.ui.map.view import MapView
from firephase_client.ui.screen import GameScreen
from firephase_client.ui.text import Line

T = TypeVar("T")


class KeyAction(NamedTuple):
    """An action that works now. One list of them serves the keys, the key line and the menu."""

    action: Action
    run: Callable[[], object]
    label: str | None = None  # in place of the table's
    urgent: bool = False  # it goes first in the key line

    @property
    def shown(self) -> str:
        """The label is in the reader's language. An action with none works, but is not listed."""
        if self.label is not None:
            return self.label
        return self.action.label and _(self.action.label)


class Mode(ABC, Generic[T]):
    """What a battle screen shows and does. It ends by closing its `screen` with a `T`."""

    where: Where  # the keys of the table that apply
    rows_under_map = 4  # the fewest that the log and the caption need together

    # The screen sets these before it asks anything.
    screen: GameScreen[T]
    map_view: MapView
    keymap: Keymap

    async def run(self) -> None:
        """Whatever goes on by itself. It is cancelled when the screen closes."""

    def resumed(self) -> None:
        """The screen is on top, for the first time or again."""

    # Input. The screen repaints after each.

    @abstractmethod
    def actions(self) -> list[KeyAction]:
        """What can be done now, in any order."""

    @abstractmethod
    def move_cursor(self, dx: int, dy: int, *, far: bool) -> None:
        """Answers a cursor key."""

    def click(self, cell: Cell) -> Action | None:
        """A click on the map. It may return an action, which is then done as if by its key."""
        return None

    def follow_link(self, link: Hashable) -> None:
        """A click on a span whose `click` is no `Action`."""

    def hover_link(self, link: Hashable) -> bool:
        """The pointer is over a span with this `click`. Only True gets a repaint."""
        return False

    def drag(self, start: Cell, cell: Cell, *, done: bool) -> None:
        """A drag over the map has come to `cell`."""

    def before_input(self, action: Action | None) -> bool:
        """Comes before every action and click. False drops it."""
        return True

    def after_input(self, action: Action | None) -> None:
        """Comes after every action and click."""

    # What each part of the screen shows

    @property
    @abstractmethod
    def cursor_cell(self) -> Cell:
        """Where the cursor is."""

    @property
    @abstractmethod
    def journal(self) -> Journal:
        """The journal holds the lines that the log shows."""

    @abstractmethod
    def backdrop(self) -> Backdrop:
        """The map. While nothing on it changes, this should be the same object."""

    def marks(self) -> Marks:
        """What lies over the backdrop and follows the cursor."""
        return {}

    @abstractmethod
    def header(self, notes: list[str], width: int) -> Line:
        """The top line, exactly this wide, with the mode's `notes` at the right."""

    def notes(self) -> list[str]:
        """A few short words for the header."""
        return []

    @abstractmethod
    def panel(self, width: int, height: int) -> list[Line]:
        """The lines beside the map. There may be fewer than it has room for."""

    def caption(self, width: int) -> list[Line]:
        """Lines under the log, which take their room from it."""
        return []

    @abstractmethod
    def hint(self) -> Line:
        """What to do now, or what just went wrong."""
