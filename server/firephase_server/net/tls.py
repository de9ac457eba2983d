"""TLS on the game's port, beside the page's plain HTTP. A connection's first byte tells which.

This drives the `ssl` module itself. asyncio's TLS keeps 256 KB for each connection, and works
through a whole crowd's handshakes before it does anything else.
"""

import asyncio
import logging
import ssl
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any, cast

from firephase_server.net.ports import OUTSIDER, peer_address
from firephase_server.timer import Timer

logger = logging.getLogger(__name__)

MOST_HANDSHAKES = 1000  # that are begun and not finished; the oldest makes way
_HANDSHAKE_RECORD = 0x16
_SLICE = 0.001  # seconds of handshakes in a turn of the loop; one order needs several turns
# OpenSSL's buffers keep the size of the most that they ever held, so records are small. But each
# one lets a busy thread in, for a millisecond, so a large frame has larger ones.
_SMALLEST_RECORD, _LARGEST_RECORD, _RECORDS_A_FRAME = 1024, 16 * 1024, 32
# Bytes that carry nothing for the game still cost time. The least that does, a ping, is 28 for 6.
_MOST_EMPTY, _WIRE_PER_BYTE = 32 * 1024, 5


class Entrance:
    """What the connections of one port share. Addresses take turns at the costly first step."""

    def __init__(self, context: ssl.SSLContext, admits: Callable[[str], bool]) -> None:
        self.context, self.admits = context, admits
        self.buffer = memoryview(bytearray(16 * 1024))  # each read is dealt with before the next
        self.begun: dict[TlsOrPlain, None] = {}  # the oldest first
        self._waiting: dict[str, deque[TlsOrPlain]] = {}  # the address whose turn it is first
        self._turn = Timer(self._work)

    def queue(self, link: "TlsOrPlain") -> None:
        """Has its handshake begun when its turn comes."""
        self._waiting.setdefault(link.address, deque()).append(link)
        self._turn.start(0)

    def _work(self) -> None:
        until = monotonic() + _SLICE
        while self._waiting and monotonic() < until:
            links = self._waiting.pop(address := next(iter(self._waiting)))
            link = links.popleft()
            if links:
                self._waiting[address] = links
            if link.is_closing():
                continue
            if len(self.begun) >= MOST_HANDSHAKES:
                next(iter(self.begun)).turn_away("too many handshakes")
            self.begun[link] = None
            link.begin()
        if self._waiting:
            self._turn.start(0)


class TlsOrPlain(asyncio.BufferedProtocol, asyncio.Transport):
    """Stands between a socket and its websocket, and encrypts if the client begins with TLS.

    The websocket is there from the start, so its limits on time and count cover the handshake.
    """

    def __init__(self, entrance: Entrance, new_websocket: Callable[[], asyncio.Protocol]) -> None:
        self._entrance, self._new_websocket = entrance, new_websocket
        self._websocket = asyncio.Protocol()
        self._take: Callable[[bytes], None] = self._take_first
        self._tls: ssl.SSLObject | None = None
        self._hello = b""  # what has come of a handshake that waits for its turn
        self._empty = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """Makes the websocket, or cuts off a peer from outside before a byte of his is read."""
        self._socket = cast(asyncio.Transport, transport)
        self.address = peer_address(transport.get_extra_info("peername"))
        if self._entrance.admits(self.address):
            self._websocket = self._new_websocket()
            self._websocket.connection_made(self)
        else:
            self.turn_away(OUTSIDER)

    def get_buffer(self, sizehint: int) -> memoryview:
        """Returns a small buffer, so that a flood gets no more of each turn than anybody else."""
        return self._entrance.buffer

    def buffer_updated(self, nbytes: int) -> None:
        """Takes what the socket has read."""
        self._take(bytes(self._entrance.buffer[:nbytes]))

    def eof_received(self) -> None:
        self._websocket.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        """Frees what TLS held at once, without waiting for the garbage collector."""
        self._entrance.begun.pop(self, None)
        self._websocket.connection_lost(exc)
        self._tls, self._take = None, _drop

    def pause_writing(self) -> None:
        self._websocket.pause_writing()

    def resume_writing(self) -> None:
        self._websocket.resume_writing()

    def begin(self) -> None:
        """Answers the client's first message."""
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._take, hello, self._hello = self._decrypt, self._hello, b""
        self._tls = self._entrance.context.wrap_bio(self._incoming, self._outgoing, True)
        self._socket.resume_reading()
        self._decrypt(hello)

    def turn_away(self, cause: str) -> None:
        """Ends the connection, with a line in the log."""
        logger.info("%s is turned away: %s", self.address, cause)
        self._entrance.begun.pop(self, None)
        self.abort()

    def _take_first(self, data: bytes) -> None:
        if data[0] == _HANDSHAKE_RECORD:
            self._take, self._hello = self._take_while_waiting, data
            self._entrance.queue(self)
        else:
            self._take = self._websocket.data_received
            self._take(data)

    def _take_while_waiting(self, data: bytes) -> None:
        """Most clients send no more, and to pause them all would double a crowd's cost."""
        self._hello += data
        self._socket.pause_reading()

    def _decrypt(self, data: bytes) -> None:
        assert self._tls
        self._incoming.write(data)
        clear, ended = bytearray(), False
        try:
            while self._incoming.pending or self._tls.pending():
                if ended := not (part := self._tls.read(len(self._entrance.buffer))):
                    break
                clear += part
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLError as error:
            self._flush()
            self.turn_away(f"TLS failed: {error.reason}")
            return
        self._flush()
        self._empty = max(0, self._empty + len(data) - _WIRE_PER_BYTE * len(clear))
        if self._empty > _MOST_EMPTY:
            self.turn_away("its TLS carries nothing")
        elif clear:
            self._entrance.begun.pop(self, None)
            self._websocket.data_received(bytes(clear))
        if ended:
            self._websocket.eof_received()
            self.close()

    def _flush(self) -> None:
        if self._outgoing.pending:
            self._socket.write(self._outgoing.read())

    def _end_tls(self) -> None:
        if self._tls and self._take is not _drop and not self.is_closing():
            self._take = _drop
            with suppress(ssl.SSLError):  # we do not wait for the peer's own notice
                self._tls.unwrap()
            self._flush()

    def write(self, data: bytes | bytearray | memoryview) -> None:
        """Encrypts it, if the client began with TLS."""
        if self._take is _drop or self._socket.is_closing():
            return
        if not self._tls:
            self._socket.write(data)
            return
        records = []
        size = min(max(_SMALLEST_RECORD, len(data) // _RECORDS_A_FRAME), _LARGEST_RECORD)
        for start in range(0, len(data), size):
            self._tls.write(data[start : start + size])
            records.append(self._outgoing.read())
        self._socket.write(b"".join(records))

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        """`ssl_object` is there only on TLS, as with asyncio's own."""
        return self._tls if name == "ssl_object" else self._socket.get_extra_info(name, default)

    def can_write_eof(self) -> bool:
        """Closing outright could make the peer's system discard our last words."""
        return True

    def write_eof(self) -> None:
        self._end_tls()
        self._socket.write_eof()

    def close(self) -> None:
        self._end_tls()
        self._socket.close()

    def abort(self) -> None:
        self._socket.abort()

    def is_closing(self) -> bool:
        return self._socket.is_closing()

    def pause_reading(self) -> None:
        self._socket.pause_reading()

    def resume_reading(self) -> None:
        self._socket.resume_reading()

    def get_write_buffer_size(self) -> int:
        return self._socket.get_write_buffer_size()

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        self._socket.set_write_buffer_limits(high, low)


def _drop(_data: bytes) -> None:
    pass
