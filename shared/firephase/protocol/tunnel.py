"""Either end of an `ssh://` link: an SSH channel that stands in for a websocket's socket."""

from contextlib import suppress
from typing import Any


class TunnelEnd:
    """Runs an asyncio protocol over an SSH channel, as its transport and the channel's session.

    The client and the server each bring their own channel and websocket, so it opens no socket.
    An SSH connection carries one websocket, and ends with it.
    """

    def __init__(self, websocket: Any) -> None:
        self._websocket = websocket

    # What the channel calls.

    def connection_made(self, chan: Any) -> None:
        self._channel = chan
        self._connection, self._loop = chan.get_connection(), chan.get_loop()
        self._extra = {"peername": chan.get_extra_info("peername"), "over_ssh": True}
        self._websocket.connection_made(self)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if datatype is None:
            self._websocket.data_received(data)

    def eof_received(self) -> bool:
        self._channel.close()
        return True

    def pause_writing(self) -> None:
        self._websocket.pause_writing()

    def resume_writing(self) -> None:
        self._websocket.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._websocket.connection_lost(exc)
        self._connection.close()

    # What the websocket calls.

    def get_extra_info(self, name: str, default: object = None) -> object:
        return self._extra.get(name, default)

    def write(self, data: bytes | bytearray | memoryview) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(bytes(data))

    def can_write_eof(self) -> bool:
        return False

    def is_closing(self) -> bool:
        return bool(self._channel.is_closing())

    def close(self) -> None:
        self._channel.close()

    def abort(self) -> None:
        """Ends the whole SSH link, since a channel's own `abort` waits for a stalled peer."""
        self._connection.abort()
        self._channel.abort()

    def pause_reading(self) -> None:
        self._channel.pause_reading()

    def resume_reading(self) -> None:
        # The channel would hand over what it holds at once, in the middle of the reader's call.
        self._loop.call_soon(self._channel.resume_reading)

    def get_write_buffer_size(self) -> int:
        return int(self._channel.get_write_buffer_size())

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        self._channel.set_write_buffer_limits(high, low)
