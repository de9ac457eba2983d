"""The steps of each battle that pages are watching, worked out once for each language."""

import asyncio
from collections.abc import Iterator, Sequence
from itertools import chain
from time import monotonic

from firephase.locales import reading
from firephase.page.document import as_json
from firephase.page.steps import StepWriter, setting
from firephase_server.lobby.audience import Peer
from firephase_server.lobby.battles import Battles
from firephase_server.lobby.room import Room
from firephase_server.lobby.room_log import forget_entries
from firephase_server.pacing import batches
from firephase_server.workers import WorkerLane

_SLICE = 0.005  # seconds of work, after which the other feeds get a turn
_STEPS_A_FRAME = 200
_BYTES_A_FRAME = 128 * 1024  # unless one step is larger
_ALL_PAGES = "pages"  # they count as one guest, and so leave a thread to the players


class StepFeed:
    """One battle in one language, and the pages that watch it. A thread works out its steps."""

    def __init__(self, room: Room, language: str, lane: WorkerLane) -> None:
        self.room, self.language, self._lane = room, language, lane
        self.pages: set[Peer] = set()
        self._newcomers: dict[Peer, str | None] = {}  # each with the rematch to tell it of
        self._steps: StepWriter | None = None
        self._setting = b""
        self._shown: list[bytes] = []
        self._entries_shown = 0
        self._working: asyncio.Task[None] | None = None

    @property
    def behind(self) -> bool:
        """Whether the battle has entries that are not worked out yet."""
        return self._entries_shown < self.room.log.last.n

    def admit(self, page: Peer, rematch: str | None) -> None:
        """Sends it all that is worked out. The rest follows."""
        self.pages.add(page)
        if self._shown:
            head = b'{"type":"battle","setting":%b,"rematch":%b}'
            steps = _frames(self._shown, len(self._shown), more=self.behind)
            page.catch_up(chain([head % (self._setting, _encoded(rematch))], steps))
        else:
            self._newcomers[page] = rematch
        self.wake()

    def wake(self) -> None:
        """Has any new entries worked out and sent."""
        if self.behind and (self._working is None or self._working.done()):
            self._working = asyncio.create_task(self._keep_up())

    async def _keep_up(self) -> None:
        with reading(self.language):
            while self.pages and self.behind:
                new, self._entries_shown = await self._lane.run(self._work, _ALL_PAGES)
                self._shown += new
                if self._newcomers:
                    for page in self.pages.intersection(self._newcomers):
                        self.admit(page, self._newcomers[page])
                    self._newcomers.clear()
                elif new:
                    self._tell(new)

    def _tell(self, steps: list[bytes]) -> None:
        frames = list(_frames(steps, len(steps), more=self.behind))
        for page in list(self.pages):
            if len(steps) == 1:
                page.send(frames[0])
            else:
                page.catch_up(frames)

    def _work(self) -> tuple[list[bytes], int]:
        """Returns the steps of one slice of time, and the number of the entry that they reach."""
        history = self.room.history
        if not (steps := self._steps):
            self._steps = StepWriter(history.entry(1))
            self._setting = _encoded(setting(self.room.log))
            return [_encoded(self._steps.first())], 1
        until, new = monotonic() + _SLICE, []
        while steps.log.last.n < self.room.log.last.n and monotonic() < until:
            if step := steps.add(history.entry(steps.log.last.n + 1)):
                new.append(_encoded(step))
        return new, forget_entries(steps.log).last.n


class StepFeeds:
    """All that a server has. Pages that watch one battle in one language share a feed."""

    def __init__(self, battles: Battles) -> None:
        self.battles = battles
        self._all: dict[tuple[Room, str], StepFeed] = {}

    def join(self, room: Room, language: str, page: Peer) -> StepFeed:
        """Adds a page to the feed of this battle, which begins with its first page."""
        if (room, language) not in self._all:
            lane = self.battles.workers.for_battle(room.log.start.scenario)
            self._all[room, language] = StepFeed(room, language, lane)
        feed = self._all[room, language]
        feed.admit(page, self.battles.find(room.listing.battle).rematch)
        return feed

    def leave(self, feed: StepFeed, page: Peer) -> None:
        """Takes a page out of its feed, which ends with its last page."""
        feed.pages.discard(page)
        if not feed.pages:
            del self._all[feed.room, feed.language]


def _frames(steps: Sequence[bytes], count: int, *, more: bool) -> Iterator[bytes]:
    """Yields the frames of the first `count` steps. Each is made when it is asked for."""
    for run in batches(steps, range(count), _STEPS_A_FRAME, _BYTES_A_FRAME):
        flag = b"true" if more or run.stop < count else b"false"
        yield b'{"type":"steps","more":%b,"steps":[%b]}' % (flag, b",".join(steps[run]))


def _encoded(message: object) -> bytes:
    return as_json(message).encode(errors="replace")
