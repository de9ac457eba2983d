"""The list of a server's battles and missions, and those who are looking at it."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from functools import partial

from firephase.protocol.codec import encode_lobby
from firephase.protocol.messages import MAX_REPLY_BYTES, Listing, Lobby
from firephase_server.lobby.audience import Peer
from firephase_server.pacing import Slices
from firephase_server.storage.store import StoreError
from firephase_server.workers import WorkerLane

logger = logging.getLogger(__name__)

_NEWS_DELAY = 0.3  # many changes make one announcement


class LobbyNews:
    """Makes the lobby's frame, and sends it to the browsers again after each change."""

    def __init__(
        self,
        offers: Callable[[], Lobby],
        listings: Callable[[], Iterator[Listing]],
        lane: WorkerLane,
    ) -> None:
        """`offers` gives all of the lobby but its battles, and is called in a thread."""
        self._offers, self._listings, self._lane = offers, listings, lane
        self.browsers: set[Peer] = set()
        self._making = asyncio.Lock()
        self._begun = self._made = 0  # each frame has a number
        self._frame = b""
        self._stale = False
        self._telling: asyncio.Task[None] | None = None

    async def frame(self) -> bytes:
        """Returns the lobby as it stands. A crowd that asks at once shares one frame."""
        asked = self._begun
        async with self._making:
            if self._made <= asked:
                self._begun += 1
                self._frame, self._made = await self._make(), self._begun
            return self._frame

    def changed(self) -> None:
        """Has the browsers told of a change, after a short delay."""
        self._stale = bool(self.browsers)
        if self._stale and (self._telling is None or self._telling.done()):
            self._telling = asyncio.create_task(self._tell())

    def close(self) -> None:
        """Stops telling the browsers."""
        if self._telling:
            self._telling.cancel()

    async def _make(self) -> bytes:
        listed, slices = {}, Slices()
        for listing in self._listings():
            listed[listing.battle] = listing
            await slices.give_way()
        return await self._lane.run(partial(self._encoded, list(listed.values())))

    def _encoded(self, listings: list[Listing]) -> bytes:
        """If a frame cannot hold them all, those at the end are left out."""
        offers = self._offers()
        while len(frame := encode_lobby(offers, listings)) > MAX_REPLY_BYTES and listings:
            del listings[len(listings) * 3 // 4 :]
        return frame

    async def _tell(self) -> None:
        while self._stale:
            await asyncio.sleep(_NEWS_DELAY)
            self._stale = False
            try:
                frame = await self.frame()
            except StoreError as error:
                logger.error("%s", error)
            else:
                for peer in list(self.browsers):
                    peer.send(frame)
