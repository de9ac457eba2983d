"""Following one battle: every entry checked, shares revealed, and a lost link made good."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, repeat
from time import monotonic
from typing import NamedTuple

from firephase.protocol import messages as m
from firephase.protocol.entries import Entry, Ordered, Rolled, Seated, seal
from firephase.protocol.log import BadEntry, Log
from firephase.protocol.problems import Denied, Problem
from firephase.protocol.shares import Party, commitment, fingerprint, reveal
from firephase.rules.battle import Battle
from firephase.rules.orders import Order
from firephase.rules.units import Side
from firephase_client.connection.link import ANSWER_TIMEOUT, Channel, Server
from firephase_client.connection.seats import Seat, Seen


class Appended(NamedTuple):
    entry: Entry
    before: Battle


class LinkChanged(NamedTuple):
    online: bool


News = Appended | LinkChanged | m.Presence | m.Said | m.Rematched | m.Refused

OFFLINE = m.Refused("offline", "the link to the server is down")
_CHAT_A_SECOND = 100  # any more is dropped: screens keep what they are told
_PASSING = (Problem.SERVER_FULL, Problem.STORAGE, Problem.TOO_MANY_ATTEMPTS)


class Session:
    """With a seat it plays, and with none it watches. `open` it, then run `follow`."""

    def __init__(
        self,
        server: Server,
        battle: str,
        seat: Seat | None = None,
        *,
        side: Side | None = None,
        name: str = "",
        password: str | None = None,
    ) -> None:
        self.server, self.battle_name, self.seat, self.side = server, battle, seat, side
        self.name = seat.name if seat else name
        self.password = password
        self.presence = m.Presence()
        self.chat: deque[m.Said] = deque(maxlen=50)  # for a screen that opens later
        self.online = False
        self.listeners: list[Callable[[News], None]] = []
        self._log: Log | None = None
        self._seen = seat.seen() if seat else Seen()
        self._channel: Channel | None = None
        self._answer: asyncio.Future[m.Refused | None] | None = None
        self._changed = asyncio.Event()
        self._chat_times: deque[float] = deque(maxlen=_CHAT_A_SECOND)

    @property
    def log(self) -> Log:
        assert self._log, "the session is not open"
        return self._log

    @property
    def must_act(self) -> bool:
        log = self.log
        return self.online and log.begun and not log.waiting and log.battle.to_act is self.side

    async def open(self) -> None:
        """Connects and catches up. Raises `ConnectionError`, `Denied` or `BadEntry`."""
        channel = await self.server.connect()
        try:
            await self._catch_up(channel)
        except BaseException:
            await channel.close()
            raise
        self._channel, self.online = channel, True
        self._tell(LinkChanged(online=True))
        await self._settle()

    async def follow(self) -> None:
        """Until it is cancelled, or raises `Denied` or `BadEntry`."""
        try:
            while True:
                try:
                    while self._channel:
                        await self._take(await self._channel.receive())
                except ConnectionError:
                    await self.close()
                    self._tell(LinkChanged(online=False))
                await self._reconnect()
        finally:
            await self.close()

    async def close(self) -> None:
        channel, self._channel, self.online = self._channel, None, False
        self._answered(OFFLINE)
        if channel:
            await channel.close()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def order(self, order: Order, after: Entry | None = None) -> m.Refused | None:
        """None once it is in the log. `after` is the last entry that its giver saw."""
        if not self.online:
            return OFFLINE
        if self._answer:
            return m.Refused(Problem.STALE, "the last order is still on its way")
        after = after or self.log.last
        answer = self._answer = asyncio.Future[m.Refused | None]()
        sealed = seal(self.seat.secret, after.hash, order) if self.seat else None
        await self.send(m.Submit(order, after.n, sealed))
        if not (await asyncio.wait([answer], timeout=ANSWER_TIMEOUT))[0] and self._channel:
            await self._channel.close()  # `follow` reconnects, and the log says what came of it
        return await answer

    async def send(self, request: m.Request) -> None:
        """If the link is down it is dropped, and `follow` reports that."""
        if self._channel:
            with suppress(ConnectionError):
                await self._channel.send(request)

    async def _reconnect(self) -> None:
        for delay in _retry_delays():
            await asyncio.sleep(delay)
            try:
                await self.open()
                return
            except ConnectionError:
                continue
            except Denied as denied:
                if denied.code not in _PASSING:
                    raise

    async def _catch_up(self, channel: Channel) -> None:
        admitted = await channel.ask(self._request(), m.Admitted)
        if (admitted.side is None) != (self.seat is None):
            raise Denied(Problem.UNEXPECTED, "the server gave a place that was not asked for")
        if admitted.last < max(1, self._seen.n):
            raise BadEntry(self._seen.n, "the server has dropped it from the log")
        self.side = admitted.side
        while not self._log or self._log.last.n < admitted.last:
            had = self._log and self._log.last
            try:
                async with asyncio.timeout(ANSWER_TIMEOUT):  # other frames buy the server no time
                    while (self._log and self._log.last) is had:
                        await self._take(await channel.receive())
            except TimeoutError:
                raise ConnectionError("no answer") from None
        if self.log.entries[admitted.last - 1].hash != admitted.hash:
            raise BadEntry(admitted.last, "the server has changed the log that it showed before")
        if self.seat and not (self.side and self._is_ours(self.log.seats.get(self.side))):
            raise BadEntry(admitted.last, "the log does not give us our seat as we asked for it")

    def _request(self) -> m.Join | m.Watch:
        since = self._log.last.n if self._log else 0
        if not (seat := self.seat):
            return m.Watch(self.battle_name, self.name, self.password, since)
        first = commitment(seat.secret, 0)
        return m.Join(
            self.battle_name, seat.token, first, seat.name, self.side, self.password, since
        )

    def _is_ours(self, seated: Seated | None) -> bool:
        assert self.seat
        ours = (fingerprint(self.seat.token), commitment(self.seat.secret, 0))
        return seated is not None and (seated.key, seated.commitment) == ours

    async def _take(self, reply: m.Reply) -> None:
        match reply:
            case m.Entries(entries):
                for entry in entries:
                    self._append(entry)
                await self._settle()
            case m.Presence():
                self.presence = reply
                self._tell(reply)
            case m.Refused(code=Problem.SEAT_MOVED):
                raise Denied.by(reply)
            case m.Refused():
                if reply.request != "submit" or not self._answered(reply):
                    self._tell(reply)
            case m.Said() if self._chat_has_room():
                self.chat.append(reply)
                self._tell(reply)
            case m.Rematched():
                self._tell(reply)

    def _chat_has_room(self) -> bool:
        times, now = self._chat_times, monotonic()
        if len(times) == times.maxlen and now - times[0] < 1:
            return False
        times.append(now)
        return True

    def _append(self, entry: Entry) -> None:
        if entry.n == self._seen.n and entry.hash != self._seen.hash:
            raise BadEntry(entry.n, "the server has changed the log that it showed before")
        if self._log is None:
            self._log = Log(entry)
            if self._log.opened.battle != self.battle_name:
                raise BadEntry(1, "it opens another battle than the one asked for")
            if self._log.script and self.server.address:
                raise BadEntry(1, "the server has scripted the dice")
            return
        log, before = self._log, self._log.battle
        log.check(entry)
        self._check_own_part(entry)
        log.append(entry)
        self._tell(Appended(entry, before))

    def _check_own_part(self, entry: Entry) -> None:
        """What only this seat can tell: that its orders and its next share are really its own."""
        if not (self.seat and self.side):
            return
        secret, log = self.seat.secret, self.log
        match entry.body:
            case Ordered(side=self.side, by_clock=False) as own:
                if own.seal != seal(secret, log.last.hash, own.order):
                    raise BadEntry(entry.n, "it gives an order in our name that we never gave")
                self._answered(None)
            case Rolled(shares) if shares[Party(self.side)] != reveal(secret, log.rolls):
                raise BadEntry(entry.n, "it commits us to a share that is not ours")

    async def _settle(self) -> None:
        """Remembers the log and only then reveals: a share is good for that one order alone."""
        if not self.online:
            return
        log = self.log
        self._seen = Seen(log.last.n, log.last.hash)
        if self.seat:
            self.seat.see(log.last, finished=log.battle.result is not None)
            if log.waiting:
                revealed = reveal(self.seat.secret, log.rolls)
                await self.send(m.Reveal(log.rolls, revealed.share, revealed.next))

    def _answered(self, refused: m.Refused | None) -> bool:
        answer, self._answer = self._answer, None
        if answer and not answer.done():
            answer.set_result(refused)
        return answer is not None

    def _tell(self, news: News) -> None:
        self._changed.set()
        for listener in self.listeners:
            listener(news)


def _retry_delays() -> Iterator[float]:
    return chain(repeat(1, 60), repeat(5))
