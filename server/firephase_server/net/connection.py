"""One websocket, guarded so that no client costs the others much time or memory."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from time import process_time
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CTRL_OPCODES, CloseCode, Frame
from websockets.protocol import OPEN, Event

from firephase.plain import plain
from firephase.protocol.codec import BadFrame, decode_request
from firephase.protocol.messages import VERSION, Hello
from firephase.protocol.problems import Denied, Problem, version_mismatch
from firephase_server.lobby.battles import Battles
from firephase_server.lobby.handler import RequestHandler
from firephase_server.net.ports import is_loopback, peer_address
from firephase_server.pacing import Pacer, SendQueue, TokenBucket
from firephase_server.timer import Timer

logger = logging.getLogger(__name__)

_SLICE = 4096  # one read can hold 40,000 pings: a flood is noticed after the first few hundred
_BULKY = 16 * 1024  # only a scenario is larger than this
MOST_BULKY = 200
_FRAME_HEAD = 8  # of a client's frame that is under 64 KB, at most
_FAULTS = (CloseCode.PROTOCOL_ERROR, CloseCode.INVALID_DATA, CloseCode.MESSAGE_TOO_BIG)


class Connections:
    """All that a server has, with the limits that they share."""

    def __init__(self, most: int) -> None:
        self._most = most
        self.all: dict[Connection, None] = {}  # the oldest first
        self.bulky: dict[Connection, None] = {}  # those that hold much unhandled input
        self._newcomers: dict[Connection, None] = {}  # those that may not have said hello yet

    def add(self, connection: "Connection") -> None:
        """Adds a connection. On a full server, the one that matters least makes way for it."""
        # Only its token can tell a player from a stranger, so every newcomer gets a hearing.
        if len(self.all) >= self._most:
            self.remove(least := self._least())
            full = Denied(Problem.SERVER_FULL, "too many connections")
            least.request_handler.refuse(full, fatal=True)
            least.transport.abort()
        self.all[connection] = self._newcomers[connection] = None

    def remove(self, connection: "Connection") -> None:
        for group in (self.all, self.bulky, self._newcomers):
            group.pop(connection, None)

    def _least(self) -> "Connection":
        """Looks among the newcomers first, or each of a flood would go through all thousands."""
        while self._newcomers:
            if not (oldest := next(iter(self._newcomers))).request_handler.greeted:
                return oldest
            del self._newcomers[oldest]
        return min(self.all, key=lambda connection: connection.request_handler.priority)


class Connection(ServerConnection):
    """A client's websocket. Its frames go to its handler, within the limits."""

    def __init__(
        self, battles: Battles, connections: Connections, *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        settings = self._settings = battles.settings
        self._connections = connections
        self._unhandled = 0  # bytes
        self.peer = _SocketPeer(self, battles.pacer, settings.backlog)
        self.request_handler = RequestHandler(battles, self.peer)
        self.is_feed = False  # the page's, which carries no secret of a player's
        self._frames = TokenBucket(settings.frame_burst, settings.frames_a_second)
        self._flooded = False
        self._stall = Timer(self.peer.drop)

    @property
    def over_ssh(self) -> bool:
        """Whether it came through the SSH port."""
        return bool(self.transport.get_extra_info("over_ssh"))

    @property
    def _exposed(self) -> bool:
        """Whether others could read it on its way here."""
        encrypted = self.over_ssh or self.transport.get_extra_info("ssl_object")
        return not (encrypted or is_loopback(self.peer.address))

    def say_goodbye(self) -> None:
        """Ends it as the server stops. Waiting for each of thousands to answer takes too long."""
        if self.protocol.state is OPEN:
            self.protocol.send_close(CloseCode.GOING_AWAY)
            self.send_data()
        self.transport.abort()

    async def attend(self) -> None:
        """Hands on each frame in turn, until the connection ends."""
        effort = TokenBucket(self._settings.effort_burst, self._settings.effort_a_second)
        try:
            frame = await asyncio.wait_for(self.recv(), self._settings.hello_timeout)
            if self._exposed and not self.is_feed:
                self.request_handler.refuse(_refusal_in_the_clear(frame), fatal=True)
            while not self.peer.closed:
                self._frames.refund()  # the handler keeps the count of whole messages
                began = process_time()
                played = await self.request_handler.receive(frame)
                self._hold(-len(frame))
                # Even with no debt, the others get a turn between two of his messages.
                await asyncio.sleep(0 if played else effort.borrow(process_time() - began))
                frame = await self.recv()
        except TimeoutError:
            self.request_handler.refuse(Denied(Problem.UNEXPECTED, "'hello' did not come in time"))
        except ConnectionClosed as closed:
            if closed.sent and closed.sent.code in _FAULTS and not closed.rcvd_then_sent:
                logger.info("%s is turned away: %s", self.peer.address, plain(str(closed.sent)))
        finally:
            self.request_handler.leave()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.peer.transport = self.transport
        self.peer.address = peer_address(self.remote_address)
        self._connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        """Frees its place, and logs a handshake that failed."""
        super().connection_lost(exc)
        self._connections.remove(self)
        self._stall.cancel()
        self.peer.outbox.clear()
        if fault := self.protocol.handshake_exc:
            logger.info("%s is turned away: %s", self.peer.address, plain(str(fault)[:200]))

    def data_received(self, data: bytes) -> None:
        """Parses in slices, so that a flood is cut off early."""
        self._hold(len(data))
        for start in range(0, len(data), _SLICE):
            if not self._flooded:
                super().data_received(data[start : start + _SLICE])

    def process_event(self, event: Event) -> None:
        """Counts each frame against the limit."""
        if not self._flooded and not self._frames.spend():
            self._flooded = True
            self.transport.pause_reading()
            self.request_handler.refuse(Denied(Problem.TOO_FAST, "too many frames"))
        if not self._flooded:
            super().process_event(event)
        if isinstance(event, Frame):
            self._hold(-_FRAME_HEAD - len(event.data) * (event.opcode in CTRL_OPCODES))

    def _hold(self, more: int) -> None:
        """Thousands that each sent most of a large frame would otherwise fill the memory."""
        self._unhandled = max(0, self._unhandled + more)
        bulky = self._connections.bulky
        if self._unhandled <= _BULKY or self.transport.is_closing():
            bulky.pop(self, None)
            return
        bulky[self] = None
        if len(bulky) > MOST_BULKY:
            del bulky[oldest := next(iter(bulky))]
            logger.info("%s is dropped: too many large frames at once", oldest.peer.address)
            oldest.transport.abort()

    def pause_writing(self) -> None:
        """Begins the wait after which a stalled reader is dropped."""
        super().pause_writing()
        self.peer.outbox.paused = True
        self._stall.start(self._settings.stall_timeout)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stall.cancel()
        self.peer.outbox.resume()


def _refusal_in_the_clear(first_frame: bytes | str) -> Denied:
    """An old client could not use TLS, so it is told to update instead."""
    with suppress(BadFrame):
        if isinstance(hello := decode_request(first_frame), Hello) and hello.version != VERSION:
            return version_mismatch(client=hello.version, server=VERSION)
    return Denied(Problem.NEEDS_TLS, "from another machine, connect to this port with TLS")


class _SocketPeer:
    transport: asyncio.Transport

    def __init__(self, connection: Connection, pacer: Pacer, backlog: int) -> None:
        self.address, self.closed = "?", False
        self._connection, self._allowed = connection, backlog
        self.outbox = SendQueue(pacer, partial(broadcast, (connection,)))
        self._closing: asyncio.Task[None] | None = None

    def send(self, frame: bytes) -> None:
        if self.closed or self.transport.is_closing():
            return
        if self.outbox.paused and self.outbox.backlog > self._allowed:
            self.drop()
        else:
            self.outbox.send(frame)

    def catch_up(self, frames: Iterable[bytes]) -> None:
        if not (self.closed or self.transport.is_closing()):
            self.outbox.catch_up(frames)

    def drop(self) -> None:
        """Cuts off a reader whose buffer is full, which neither the ping nor `close` would do."""
        logger.info("%s is dropped: it has stopped reading", self.address)
        self.transport.abort()

    def close(self) -> None:
        self.closed = True
        self.outbox.when_empty(self._close)

    def _close(self) -> None:
        if self._connection.response:  # else the handshake is not over, and there is nobody to tell
            self._closing = asyncio.create_task(self._connection.close())
