"""The websocket shell around a hall."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial

from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.typing import Origin

from firephase.protocol.messages import MAX_REQUEST_BYTES
from firephase_server.hall import Hall
from firephase_server.visitor import Visitor

logger = logging.getLogger(__name__)

HELLO_TIMEOUT = 10
PING_INTERVAL = 10
MAX_BACKLOG = 4 * 1024 * 1024


class _SocketPeer:
    def __init__(self, socket: ServerConnection) -> None:
        self.address = str(socket.remote_address[0]) if socket.remote_address else "?"
        self._socket = socket
        self._closing: asyncio.Task[None] | None = None

    def send(self, frame: bytes) -> None:
        transport = self._socket.transport
        if transport.is_closing():
            return
        # Nothing else ends a reader whose buffer is full: not the ping, and not close().
        if transport.get_write_buffer_size() > MAX_BACKLOG:
            logger.info("%s is dropped: it has stopped reading", self.address)
            transport.abort()
        else:
            broadcast((self._socket,), frame)

    def close(self) -> None:
        self._closing = asyncio.create_task(self._socket.close())


async def listen(hall: Hall, host: str | None, port: int, origins: Sequence[str] = ()) -> Server:
    """On all addresses if `host` is None. Raises `OSError` if the port cannot be had."""
    return await serve(
        partial(_attend, hall),
        host,
        port,
        origins=[None, *map(Origin, origins)],
        compression=None,
        max_size=MAX_REQUEST_BYTES,
        ping_interval=PING_INTERVAL,
        ping_timeout=PING_INTERVAL,
        close_timeout=1,
        server_header=None,
        backlog=1024,
    )


async def _attend(hall: Hall, socket: ServerConnection) -> None:
    visitor = Visitor(hall, _SocketPeer(socket))
    try:
        visitor.receive(await asyncio.wait_for(socket.recv(), HELLO_TIMEOUT))
        async for frame in socket:
            visitor.receive(frame)
    except (ConnectionClosed, TimeoutError):
        pass
    finally:
        visitor.leave()
