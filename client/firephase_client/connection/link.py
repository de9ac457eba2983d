"""A connection that carries messages, whatever carries its frames."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from typing import Protocol, TypeVar
from urllib.parse import quote

from msgspec import Struct

from firephase.locales import _
from firephase.protocol import messages as m
from firephase.protocol.addresses import PageKey
from firephase.protocol.codec import BadFrame, decode_reply, encode
from firephase.protocol.problems import Denied, Problem, version_mismatch
from firephase_client.address import page_url
from firephase_client.connection.trust import release_token, seats_at

T = TypeVar("T", bound=m.Reply)

_RESTART_TRIES = 5


class HungUp(ConnectionError):
    """Something took the link and then ended it, as a server does while it restarts."""


class Timing(Struct, frozen=True):
    """How long a client waits for its server, in seconds."""

    answer: float = 10  # for the answer to a request
    retry: float = 1  # between two tries at a lost link; five times as long after sixty
    ping: float = 10  # between two pings, which is how closely a seat can time the server
    check: float = 0.03  # spent on checking a log, after which the link and the screen get a turn


class Link(Protocol):
    """Carries frames to a server and back. Once it is lost, it raises `ConnectionError`."""

    async def send(self, frame: bytes) -> None:
        """Sends one frame."""

    async def receive(self) -> bytes | str:
        """Waits for the next frame."""

    async def close(self) -> None:
        """Ends the link. It may be closed already."""


class Server(Struct):
    """How to reach a server."""

    address: str  # as the user typed it; empty for this user's solo battles
    dial: Callable[[], Awaitable[Link]]
    password: str | None = None  # it goes out only once the server has asked for it
    own: bool = False  # it runs for this user, so it need prove nothing
    on_progress: Callable[[int, int], None] = lambda _done, _total: None  # of a long catch-up
    identity: str = ""  # what every link so far has proved: see `trust`
    locked: bool = False  # it has asked for a password
    given_key: str | None = None  # the fingerprint that the user typed or pasted with the address
    timing: Timing = Timing()

    async def connect(self) -> "Channel":
        """Opens a link and says hello. A server that seems to be restarting gets a few seconds.

        Raises `ConnectionError`, `Denied`, `ChangedHostKey` or `FileError`.
        """
        with suppress(HungUp):
            return await self._log_in()
        tries = _RESTART_TRIES
        while True:
            await asyncio.sleep(self.timing.retry)
            try:
                return await self._log_in()
            except ConnectionError:  # its port is closed between the stop and the start
                if not (tries := tries - 1):
                    raise

    async def _log_in(self) -> "Channel":
        password = self.password if self.locked or self.own else None
        try:
            return await self._greet(m.Hello(m.VERSION, password))
        except Denied as denied:
            refusal = denied
        self.locked |= refusal.code == Problem.PASSWORD
        if refusal.code == Problem.PASSWORD and password != self.password:
            return await self._log_in()
        if refusal.code == Problem.TOO_MANY_ATTEMPTS:
            # Others may have used up the tries of our address, but a seat has tries of its own.
            for seat in seats_at(self.address, self.identity):
                try:
                    return await self._greet(m.Hello(m.VERSION, password, seat.battle, seat.token))
                except Denied as denied:
                    if denied.code != Problem.TOO_MANY_ATTEMPTS:
                        raise
        raise refusal

    async def _greet(self, hello: m.Hello) -> "Channel":
        channel = Channel(await self.dial(), self)
        try:
            welcome = await channel.ask(hello, m.Welcome)
            if welcome.version != m.VERSION:
                raise version_mismatch(client=m.VERSION, server=welcome.version)
        except BaseException:
            await channel.close()
            raise
        return channel

    def watch_link(self, battle: str, key: PageKey | None) -> str | None:
        """Returns the link by which a browser can watch a locked battle."""
        if not (key and self.address):
            return None
        return f"{page_url(self.address, key.port)}?key={key.key}#{quote(battle, '')}"

    async def knock(self) -> None:
        """Connects and leaves at once, so as to raise whatever would keep us out."""
        await (await self.connect()).close()

    async def ask(self, request: m.Request, expected: type[T]) -> T:
        """Asks one question on a connection of its own, and returns the answer."""
        async with await self.connect() as channel:
            return await channel.ask(request, expected)


class Channel(AbstractAsyncContextManager["Channel"]):
    """Messages over a link. Each method raises `ConnectionError` if it is lost."""

    def __init__(self, link: Link, server: Server) -> None:
        self._link, self._server = link, server

    async def send(self, request: m.Request) -> None:
        """Waits for no answer. Every token passes here, so it raises what `release_token` does."""
        if isinstance(request, m.Hello | m.Join | m.WithdrawBattle) and request.token:
            server = self._server
            given = server.identity == server.given_key
            former = request.former if isinstance(request, m.Join) else None
            for token in filter(None, (former, request.token)):
                release_token(token, server.address, server.identity, own=server.own, given=given)
        await self._link.send(encode(request))

    async def receive(self) -> m.Reply:
        """Returns the next reply of a type that we know. Raises `Denied` for a bad frame."""
        while True:
            try:
                if reply := decode_reply(await self._link.receive()):
                    return reply
            except BadFrame as error:
                words = _("the server sent a bad frame: {cause}")
                raise Denied(Problem.BAD_FRAME, words.format(cause=error)) from None

    async def ask(self, request: m.Request, expected: type[T]) -> T:
        """Sends the request, and returns the first reply of the expected type.

        Raises `Denied` for a refusal.
        """
        await self.send(request)
        try:
            async with asyncio.timeout(self._server.timing.answer):
                while not isinstance(reply := await self.receive(), expected):
                    if isinstance(reply, m.Refused):
                        raise Denied.by(reply)
        except TimeoutError:
            raise ConnectionError(_("no answer")) from None
        return reply

    async def close(self) -> None:
        await self._link.close()

    async def __aexit__(self, *_raised: object) -> None:
        await self.close()
