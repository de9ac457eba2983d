"""Which state of the battle is shown: it can lag behind the log, or run a little ahead of it."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from firephase.protocol.entries import Entry, Ordered
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import EndPhase, Move, Order, Undo
from firephase.rules.model.units import Side
from firephase.rules.referee import judge
from firephase.words.digest import entry_digest
from firephase_client.play.beats import Beat, Scene, beats
from firephase_client.play.journal import Journal

_LONG_QUEUE = 150  # beats: beyond about one turn's worth, they go faster, to catch up


class _Anticipated(NamedTuple):
    order: Order
    after: Battle


class Playback:
    """Says which state is shown: a beat's, that of a move on its way, or else the log's."""

    def __init__(self, logged: Callable[[], Battle], journal: Journal) -> None:
        self.scene: Scene | None = None  # stays after its last beat, until the player looks away
        self.slowness = 1.0  # each beat lasts this many times its usual length
        self._logged, self._journal = logged, journal
        self._beat: Beat | None = None
        self._queue: deque[Beat] = deque()
        self._ahead: deque[_Anticipated] = deque()

    @property
    def battle(self) -> Battle:
        """The state to show now."""
        if self._beat:
            return self._beat.battle
        return self._ahead[-1].after if self._ahead else self._logged()

    @property
    def playing(self) -> bool:
        """Whether a beat is being shown, so that the log is ahead."""
        return self._beat is not None

    def anticipate(self, side: Side, order: Order) -> bool:
        """Shows a move at once, since the server can only agree. False if it must wait."""
        if self.playing or not isinstance(order, Move | Undo | EndPhase):
            return False
        judged = judge(self.battle, side, order)
        if judged.needs_dice:
            return False
        after = judged.resolve().battle
        if after.result or after.side is not side:
            return False
        self._ahead.append(_Anticipated(order, after))
        self.scene = None
        return True

    def fall_back(self) -> bool:
        """Takes back what was shown ahead of the server. False if there was nothing."""
        was_ahead = bool(self._ahead)
        self._ahead.clear()
        return was_ahead

    def add(self, entry: Entry, before: Battle) -> bool:
        """Queues a new entry's beats. False if it was anticipated, and so has none."""
        body = entry.body
        if self._ahead and isinstance(body, Ordered) and body.order == self._ahead[0].order:
            self._ahead.popleft()
            self._journal.add(*entry_digest(entry, before))
            return False
        self.fall_back()
        self._queue += beats(entry, before)
        return True

    def repeat(self, entries: Iterable[tuple[Entry, Battle]]) -> None:
        """Queues the beats of entries that were told already."""
        for entry, before in entries:
            self._queue += (beat._replace(lines=()) for beat in beats(entry, before))

    def step(self) -> float | None:
        """Shows beats up to one that lasts, and says for how long. None: it has caught up."""
        while self._queue:
            last, beat = self._beat, self._queue.popleft()
            new_turn = beat.battle.preparing or (last and last.battle.side is not beat.battle.side)
            self._beat, self.scene = beat, beat.scene or (None if new_turn else self.scene)
            self._journal.add(*beat.lines)
            if beat.seconds:
                return self.slowness * beat.seconds / max(1, len(self._queue) / _LONG_QUEUE) ** 2
        self._beat = None
        return None

    def skip(self) -> None:
        """Goes to the end of what is queued."""
        while self.step() is not None:
            pass
