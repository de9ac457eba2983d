"""The game's subsystem: an SSH channel that stands in for the socket of a websocket."""

import asyncio
from contextlib import suppress

from asyncssh import SSHServerChannel

from firephase.protocol.addresses import SUBSYSTEM
from firephase_server.ssh.identity import Identity
from firephase_server.ssh.service import Service
from firephase_server.ssh.session import GuestSession


class TunnelOrGuest(GuestSession):
    """A session is made before it says what it wants: the subsystem, or else a guest's game.

    The subsystem's bytes go to the same kind of connection as those of the game's own port. So
    every password and limit holds for it, with no second copy.
    """

    def __init__(self, service: Service, who: Identity, address: str) -> None:
        super().__init__(service, who, address)
        self._websocket: asyncio.Protocol | None = None

    def subsystem_requested(self, subsystem: str) -> bool:
        """Grants the game's own, once, and no other."""
        if subsystem != SUBSYSTEM or self._websocket or self._task:
            return False
        self._websocket = self._service.new_connection()
        self._websocket.connection_made(_Transport(self._channel))
        self.playing = True
        return True

    def session_started(self) -> None:
        """The websocket has begun already."""
        if not self._websocket:
            super().session_started()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        """Passes them to the websocket, or to the guest's game."""
        if self._websocket:
            self._websocket.data_received(data)
        else:
            super().data_received(data, datatype)

    def eof_received(self) -> bool:
        """A websocket ends there."""
        if self._websocket:
            self._channel.close()
        return super().eof_received()

    def pause_writing(self) -> None:
        """Tells whichever of the two writes."""
        if self._websocket:
            self._websocket.pause_writing()
        else:
            super().pause_writing()

    def resume_writing(self) -> None:
        """Tells whichever of the two writes."""
        if self._websocket:
            self._websocket.resume_writing()
        else:
            super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        """A connection carries one websocket, and ends with it."""
        if self._websocket:
            self.playing = False
            self._websocket.connection_lost(exc)
            self._connection.close()
        super().connection_lost(exc)

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        """Keeps the connection too, as a closed channel forgets it."""
        super().connection_made(chan)
        self._connection = chan.get_connection()


class _Transport(asyncio.Transport):
    def __init__(self, channel: SSHServerChannel[bytes]) -> None:
        super().__init__({"peername": channel.get_extra_info("peername"), "over_ssh": True})
        self._channel, self._connection = channel, channel.get_connection()

    def write(self, data: bytes | bytearray | memoryview) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(bytes(data))

    def can_write_eof(self) -> bool:
        return False

    def is_closing(self) -> bool:
        return self._channel.is_closing()

    def close(self) -> None:
        self._channel.close()

    def abort(self) -> None:
        """A channel's own `abort` waits for an answer, which a stalled peer never gives."""
        self._connection.abort()
        self._channel.abort()

    def pause_reading(self) -> None:
        self._channel.pause_reading()

    def resume_reading(self) -> None:
        # The channel would hand over what it holds at once, in the middle of the reader's call.
        asyncio.get_running_loop().call_soon(self._channel.resume_reading)

    def get_write_buffer_size(self) -> int:
        return self._channel.get_write_buffer_size()

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        self._channel.set_write_buffer_limits(high, low)
