"""Looking at a battle, live or stored: all that a screen reads, and the signals that it gets."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from firephase.files.names import cell_meant
from firephase.locales import _
from firephase.plain import plain
from firephase.protocol.entries import Entry
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.units import Side, Unit
from firephase_client.play.beats import Scene
from firephase_client.play.cursor import Cursor
from firephase_client.play.journal import Journal
from firephase_client.play.recap import Recap, recap, turn_is_fresh
from firephase_client.play.selection import Job


class Moment(Enum):
    """Something that happened without a key being pressed."""

    CHANGED = auto()  # there is something new to draw
    CAUGHT_UP = auto()  # all that the log has is shown
    NEW_FIELD = auto()  # a war has gone on to another map
    TURN_CAME = auto()  # the battle has come round to the player


class LookAt(NamedTuple):
    """This cell should be in view."""

    cell: Cell


Signal = Moment | LookAt


class Viewer(ABC):
    """A cursor on the state that is shown. A subclass says which state that is."""

    journal: Journal
    scene: Scene | None = (
        None  # the move or shot that is shown in place of what the cursor would do
    )

    def __init__(self, sides: Sequence[Side] = ()) -> None:
        self.cursor = Cursor(lambda: self.battle, sides)
        self.notice = ""  # shown in place of the hint, until the next key
        self.listeners: list[Callable[[Signal], None]] = []
        self._recap: tuple[Battle, Recap | None] | None = None

    @property
    @abstractmethod
    def battle(self) -> Battle:
        """The state that is shown. Everything on the screen is worked out from it."""

    @property
    @abstractmethod
    def entries(self) -> Sequence[Entry]:
        """The log, at least up to the start of the turn that is shown, and not into the next."""

    @property
    def recap(self) -> Recap | None:
        """The turn before, until somebody moves in this one."""
        if self.playing:
            return None
        battle = self.battle
        if not self._recap or self._recap[0] is not battle:
            self._recap = battle, recap(self.entries, battle) if turn_is_fresh(battle) else None
        return self._recap[1]

    @property
    def playing(self) -> bool:
        """Whether entries of the log are being played out."""
        return False

    def leave_scene(self) -> None:
        """Stops showing the last move or shot."""
        self.scene = None

    def look(self, change: Callable[..., object], *arguments: object) -> None:
        """Changes the cursor, and turns the view from the last shot to it."""
        change(*arguments)
        self._signal(LookAt(self.cursor.cell))
        if not self.playing:
            self.leave_scene()

    def select(self, unit: Unit | None) -> None:
        """Selects the unit, or nobody."""
        self.look(self.cursor.select, unit)

    def next_target(self) -> None:
        """Goes to the next target, or says that there is none."""
        if not self.cursor.targets():
            walking = self.cursor.tool is Job.WALK
            self.notice = (
                _("No cell in reach gives a shot.") if walking else _("No target for that.")
            )
        self.look(self.cursor.next_target)

    def go_to(self, name: str) -> None:
        """Points at the cell of this name, or says why it cannot."""
        map_ = self.battle.map
        if (cell := cell_meant(name)) and cell in map_:
            self.look(self.cursor.point, cell)
            return
        words = _("There is no cell {name}. The map goes from A1 to {last}.")
        last = Cell(map_.width - 1, map_.height - 1)
        self.notice = words.format(name=cell or plain(name), last=last)

    def click(self, cell: Cell) -> bool:
        """Points there. True if it should act as well: a second click does, or one on a friend."""
        cursor, again = self.cursor, cell == self.cursor.cell
        self.look(cursor.point, cell)
        friend = cursor.pointed and (not cursor.unit or cursor.pointed.side is cursor.unit.side)
        if cursor.volley:  # No click on the map fires it all.
            if cursor.pointed in cursor.to_act:
                self.select(cursor.pointed)
            return False
        if cursor.sending:
            return again
        return again or bool(friend and isinstance(cursor.intent, Refusal | None))

    def _signal(self, signal: Signal) -> None:
        for listener in self.listeners:
            listener(signal)
