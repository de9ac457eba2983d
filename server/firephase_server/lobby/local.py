"""A connection to a server in the same process: the same frames, through a queue."""

import asyncio
from collections.abc import Iterable

from firephase_server.lobby.battles import Battles
from firephase_server.lobby.handler import RequestHandler


class _QueuePeer:
    address = "local"
    closed = False

    def __init__(self) -> None:
        self.frames: asyncio.Queue[bytes | None] = asyncio.Queue()

    def send(self, frame: bytes) -> None:
        self.frames.put_nowait(frame)

    def catch_up(self, frames: Iterable[bytes]) -> None:
        for frame in frames:
            self.send(frame)

    def close(self) -> None:
        self.closed = True
        self.frames.put_nowait(None)


class LocalLink:
    """The client's end."""

    def __init__(self, battles: Battles) -> None:
        self._peer = _QueuePeer()
        self._handler = RequestHandler(battles, self._peer)
        self._in_turn = asyncio.Lock()  # frames that are sent at once keep their order

    async def send(self, frame: bytes) -> None:
        """Hands the server one frame, and returns once it is dealt with."""
        async with self._in_turn:
            await self._handler.receive(frame)

    async def receive(self) -> bytes:
        """Returns the server's next frame. Raises `ConnectionError` once it has closed."""
        if (frame := await self._peer.frames.get()) is None:
            raise ConnectionError("the connection is closed")
        return frame

    async def close(self) -> None:
        self._handler.leave()
        self._peer.close()
