"""The steps of each battle that pages are watching, worked out once for each language."""

from collections.abc import Callable, Iterator, Sequence
from time import monotonic

from firephase.locales import reading
from firephase.page.document import as_json
from firephase.page.steps import Steps, setting
from firephase_server.audience import Peer
from firephase_server.battles import Battles
from firephase_server.room import Room
from firephase_server.timer import Timer

_SLICE = 0.005  # seconds of work, after which the players get a turn
_STEPS_A_FRAME = 200


class Showing:
    """One battle in one language, and the pages that watch it."""

    def __init__(self, room: Room, language: str, queue: Callable[["Showing"], None]) -> None:
        self.room, self.language, self._queue = room, language, queue
        self.pages: set[Peer] = set()
        self.queued = False
        self._steps = Steps(room.log.entries[0])
        with reading(language):
            self._setting = setting(room.log)
            self._shown = [_encoded(self._steps.first())]

    @property
    def behind(self) -> bool:
        """Whether the battle has entries that are not worked out yet."""
        return self._steps.log.last.n < self.room.log.last.n

    def admit(self, page: Peer, rematch: str | None) -> None:
        """Sends it all that is worked out. The rest follows."""
        self.pages.add(page)
        head = _encoded({"type": "battle", "setting": self._setting, "rematch": rematch})
        page.catch_up((head, *self._frames(self._shown)))
        self.wake()

    def wake(self) -> None:
        """There may be new entries."""
        if not self.queued and self.behind:
            self._queue(self)

    def advance(self) -> None:
        """Works for one slice of time, and tells every page."""
        until, new = monotonic() + _SLICE, []
        with reading(self.language):
            while self.behind and monotonic() < until:
                if step := self._steps.add(self.room.log.entries[self._steps.log.last.n]):
                    new.append(_encoded(step))
        self._shown += new
        frames = list(self._frames(new))
        for page in list(self.pages) if frames else ():
            if len(new) > 1:
                page.catch_up(frames)
            else:
                page.send(frames[0])

    def _frames(self, steps: Sequence[bytes]) -> Iterator[bytes]:
        for start in range(0, len(steps), _STEPS_A_FRAME):
            end = start + _STEPS_A_FRAME
            more = b"true" if end < len(steps) or self.behind else b"false"
            yield b'{"type":"steps","more":%b,"steps":[%b]}' % (more, b",".join(steps[start:end]))


class Showings:
    """Those that are behind take turns, so that long battles together hold nobody up."""

    def __init__(self, battles: Battles) -> None:
        self.battles = battles
        self._all: dict[tuple[Room, str], Showing] = {}
        self._due: list[Showing] = []
        self._turn = Timer(self._work)

    def join(self, room: Room, language: str, page: Peer) -> Showing:
        """Adds a page to the showing of this battle, which begins with its first page."""
        if (room, language) not in self._all:
            self._all[room, language] = Showing(room, language, self._queue)
        showing = self._all[room, language]
        showing.admit(page, self.battles.find(room.listing.battle).rematch)
        return showing

    def leave(self, showing: Showing, page: Peer) -> None:
        """A showing ends with its last page."""
        showing.pages.discard(page)
        if not showing.pages:
            del self._all[showing.room, showing.language]

    def _queue(self, showing: Showing) -> None:
        showing.queued = True
        self._due.append(showing)
        self._turn.start(0)

    def _work(self) -> None:
        showing = self._due.pop(0)
        showing.queued = False
        if self._due:
            self._turn.start(0)
        if showing.pages:
            showing.advance()
            showing.wake()


def _encoded(message: object) -> bytes:
    return as_json(message).encode(errors="replace")
