"""A link over a websocket, which runs on TCP, TLS or an SSH channel."""

from functools import partial
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from firephase.protocol.messages import MAX_REPLY_BYTES
from firephase_client.connection.address import NEXT_ADDRESS, bare_address, server_url
from firephase_client.connection.causes import NoTunnel, cause_of
from firephase_client.connection.link import Server

OPEN_TIMEOUT = 5
PING_INTERVAL = 2
SILENCE = 5  # seconds with no byte, after which the link counts as dead
_LOOKS = 5
_READ_AHEAD = 512  # frames: the longest catch-up, so that a ping behind it is answered in time


def remote(address: str, password: str | None = None) -> Server:
    """The server at this address, or in this pasted invitation. Raises `BadAddress`."""
    return Server(bare_address(address), partial(_dial, server_url(address)), password)


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """A server does not get to send us, and our token, somewhere else."""
        return exc


class _ConnectOverSsh(_Connect):
    def __init__(self, url: str, **options: Any) -> None:
        from firephase_client.connection.tunnel import open_tunnel  # before the timeout runs

        options["open_timeout"] *= 2  # SSH takes several more round trips
        super().__init__(url.replace("ssh", "ws", 1), **options)
        self._open = partial(open_tunnel, url)

    async def open_tcp_connection(self) -> ClientConnection:
        connection = self.factory(self.ws_uri)
        await self._open(connection)
        return connection


class _Watched(ClientConnection):
    """Any byte shows life. On a slow link, a ping's answer may be far behind a catch-up."""

    _silent_looks = 0  # counted, and not timed: our own process may have stood still

    def data_received(self, data: bytes) -> None:
        self._silent_looks = 0
        super().data_received(data)

    def look(self, interval: float) -> None:
        self._silent_looks += 1
        if self._silent_looks > _LOOKS:
            self.transport.abort()
        elif not self.transport.is_closing():
            self.loop.call_later(interval, self.look, interval)


class _SocketLink:
    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection

    async def send(self, frame: bytes) -> None:
        try:
            await self._connection.send(frame)
        except ConnectionClosed:
            raise ConnectionError("the connection was closed") from None

    async def receive(self) -> bytes | str:
        try:
            return await self._connection.recv()
        except ConnectionClosed:
            raise ConnectionError("the connection was closed") from None

    async def close(self) -> None:
        await self._connection.close()


async def _dial(url: str) -> _SocketLink:
    try:
        connection = await (_ConnectOverSsh if url.startswith("ssh:") else _Connect)(
            url,
            proxy=None,
            compression=None,
            max_size=MAX_REPLY_BYTES,
            max_queue=_READ_AHEAD,
            open_timeout=OPEN_TIMEOUT,
            happy_eyeballs_delay=NEXT_ADDRESS,
            ping_interval=PING_INTERVAL,
            ping_timeout=None,
            create_connection=_Watched,
            close_timeout=0.5,
        )
    except (OSError, WebSocketException, EOFError, NoTunnel) as error:
        raise ConnectionError(cause_of(error, secure=url.startswith("wss:"))) from None
    assert isinstance(connection, _Watched)
    connection.look(SILENCE / _LOOKS)
    return _SocketLink(connection)
