"""The battle as it is shown, which can lag behind the log or run a little ahead of it."""

from collections import deque
from collections.abc import Iterable

from firephase.protocol.entries import Entry, Ordered
from firephase.rules.battle import Battle
from firephase.rules.orders import EndPhase, Move, Order, Undo
from firephase.rules.referee import resolve
from firephase.rules.resolution import OutOfDice
from firephase.rules.units import Side
from firephase.words.chronicle import entry_lines
from firephase.words.narration import Line
from firephase_client.ui.battle.playback import Beat, Scene, beats

_LONG_QUEUE = 150  # beats: beyond about one turn's worth, they go faster, to catch up


class Stage:
    def __init__(self, battle: Battle, lines: Iterable[Line]) -> None:
        self.battle = battle
        self.lines = list(lines)
        self.scene: Scene | None = None
        self.playing = False
        self._queue: deque[Beat] = deque()
        self._ahead: deque[Order] = deque()

    def anticipate(self, side: Side, order: Order) -> bool:
        """Shows a move at once, since the server can only agree. False if it must wait."""
        if not isinstance(order, Move | Undo | EndPhase):
            return False
        try:
            after = resolve(self.battle, side, order).battle
        except OutOfDice:
            return False
        if after.result or after.side is not side:
            return False
        self.battle, self.scene = after, None
        self._ahead.append(order)
        return True

    def fall_back(self, battle: Battle) -> bool:
        """The server did not agree after all. False if nothing was shown ahead of it."""
        if not self._ahead:
            return False
        self._ahead.clear()
        self.battle = battle
        return True

    def add(self, entry: Entry, before: Battle) -> bool:
        """False if it has been shown already."""
        if self._ahead and isinstance(entry.body, Ordered) and entry.body.order == self._ahead[0]:
            self._ahead.popleft()
            self.lines += entry_lines(entry, before)
            return False
        self.fall_back(before)
        self._queue += beats(entry, before)
        return True

    def step(self) -> float | None:
        """Shows beats up to one that lasts, and says for how long. None: it has caught up."""
        while self._queue:
            beat = self._queue.popleft()
            same_turn = beat.battle.side is self.battle.side
            self.battle, self.scene = beat.battle, beat.scene or (self.scene if same_turn else None)
            self.lines += beat.lines
            if beat.seconds:
                self.playing = True
                return beat.seconds / max(1, len(self._queue) / _LONG_QUEUE) ** 2
        self.playing = False
        return None

    def skip(self) -> None:
        while self.step() is not None:
            pass
