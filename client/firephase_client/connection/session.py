"""Following one battle: catching up, passing on the news, and making good a lost link."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, repeat
from time import monotonic
from typing import NamedTuple, Self

from msgspec.structs import replace

from firephase.locales import _
from firephase.protocol import messages as m
from firephase.protocol.codec import PartEntries
from firephase.protocol.entries import Entry, Ordered
from firephase.protocol.log import BadEntry, Log
from firephase.protocol.problems import Denied, Problem
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import ChooseArmy, Order
from firephase.rules.model.units import Side
from firephase_client.connection.link import Channel, Server
from firephase_client.connection.ordering import OFFLINE, OrderSender
from firephase_client.seats.checked_log import CheckedLog
from firephase_client.seats.seat import Seat
from firephase_client.seats.timekeeper import ClockReading, Timekeeper


class Appended(NamedTuple):
    """News of an entry that was checked and added."""

    entry: Entry
    before: Battle


class LinkChanged(NamedTuple):
    """News that the link went down, or is up again and caught up."""

    online: bool


News = Appended | LinkChanged | m.Presence | m.Said | m.Rematched | m.Refused

_CHAT_A_SECOND = 100  # any more is dropped: screens keep what they are told
_PASSING = (Problem.SERVER_FULL, Problem.STORAGE, Problem.TOO_MANY_ATTEMPTS)
_FRUITLESS_TRIES = 3  # of a first connection, which somebody sits waiting for


class Session:
    """A client's place at a battle: a seat, or a spectator's.

    Call `open`, and then run `follow`.
    """

    def __init__(self, server: Server, request: m.Join | m.Watch, seat: Seat | None = None) -> None:
        """The `request` is how it enters. A `Join` comes with its `seat`."""
        self.server, self.seat, self._request = server, seat, request
        self.name, self.password = request.name, request.password
        self.presence = m.Presence()
        self.held: dict[Side, m.Player] = {}  # the seats of a rematch that were empty as it entered
        self.chat: deque[m.Said] = deque(maxlen=m.KEPT_CHAT)  # for a screen that opens later
        self.recent: deque[Appended] = deque(maxlen=200)  # so that it need not fold the log again
        self.watch_link: str | None = None  # for a browser, if the battle or its server is locked
        self.listeners: list[Callable[[News], None]] = []
        side = request.side if isinstance(request, m.Join) else None
        self._checked = CheckedLog(request.battle, seat, side, solo=not server.address)
        self._changed = asyncio.Event()
        self._chat_times: deque[float] = deque(maxlen=_CHAT_A_SECOND)
        self._last_said = 0  # the number of the last line that the server keeps
        self._announced = 0  # the length of the log that is being caught up with
        self._check_until = 0.0
        self._settling = False  # while a secret waits for the disk
        self._timekeeper = Timekeeper()
        self.orders = OrderSender(server, seat, self._timekeeper)
        self._pinged: ClockReading | None = None  # while its answer is awaited

    @property
    def log(self) -> Log:
        """The battle's log, as far as it has been checked."""
        assert self._checked.log, "the session is not open"
        return self._checked.log

    @property
    def online(self) -> bool:
        """Whether the link is up, and the log has caught up."""
        return self.orders.channel is not None

    @property
    def battle_name(self) -> str:
        """The battle's name, as the log spells it."""
        return self.log.opened.battle if self._checked.log else self._request.battle

    @property
    def side(self) -> Side | None:
        """The seat's, or None for a spectator."""
        return self._checked.side

    @property
    def must_act(self) -> bool:
        """Whether the battle waits for an order of ours, and we can give one."""
        log = self.log
        awaited = log.battle.waits_for(self.side) and not log.battle.revealing
        return self.online and log.begun and not log.waiting and awaited

    @property
    def resumed(self) -> bool:
        """Whether the seat had been played before this session."""
        return bool(self._checked.seen_at_first)

    @property
    def missed(self) -> list[Appended]:
        """The `recent` entries of a battle by correspondence that came while the seat was away."""
        seen = self.log.opened.days and self._checked.seen_at_first
        return [told for told in self.recent if told.entry.n > seen] if seen else []

    async def open(self, checked: Log | None = None) -> Self:
        """Connects and catches up, from a log that is `checked` already if there is one.

        Raises `ConnectionError`, `Denied`, `BadEntry` or what `Channel.send` does.
        """
        if checked:
            self._checked.adopt(checked)
        channel = await self.server.connect()  # a server that is not there is told at once
        try:
            await self._enter(channel)
        except ConnectionError:
            await self._reconnect(_FRUITLESS_TRIES)
        return self

    async def follow(self) -> None:
        """Takes the server's news and reconnects, until it is cancelled.

        Raises `Denied` or `BadEntry`.
        """
        pinging = asyncio.create_task(self._ping())
        try:
            while True:
                try:
                    while self.orders.channel:
                        await self._take(await self.orders.channel.receive())
                except ConnectionError:
                    await self.close()
                    self._tell(LinkChanged(online=False))
                await self._reconnect()
        finally:
            pinging.cancel()
            await self.close()

    async def close(self) -> None:
        """Ends the link. An order on its way is answered with `OFFLINE`."""
        channel, self.orders.channel = self.orders.channel, None
        self.orders.answer(OFFLINE)
        if channel:
            await channel.close()

    async def until(self, condition: Callable[[], object]) -> None:
        """Looks at the condition again after each piece of news, once any due secret is sent."""
        while self._settling or not condition():
            self._changed.clear()
            await self._changed.wait()

    async def order(self, order: Order, after: Entry | None = None) -> m.Refused | None:
        """Gives an order, and returns its refusal or None.

        `after` is the last entry that its giver saw. An army is sealed if the enemy could still
        answer it, and is revealed when that is safe.
        """
        if isinstance(order, ChooseArmy):
            assert self.side
            return await self.orders.fix_army(self.log, self.side, order)
        return await self.orders.submit(order, after or self.log.last)

    async def send(self, request: m.Request) -> None:
        """Sends a request. If the link is down it is dropped, and `follow` reports that."""
        if self.orders.channel:
            with suppress(ConnectionError):
                await self.orders.channel.send(request)

    async def _ping(self) -> None:
        while self.seat and self.server.address:
            await asyncio.sleep(self.server.timing.ping)
            if self.online and not self._pinged:
                self._pinged = ClockReading.now()
                await self.send(m.Ping())

    async def _reconnect(self, tries: float = float("inf")) -> None:
        """A try that gains an entry does not count."""
        retry = self.server.timing.retry
        for delay in chain(repeat(retry, 60), repeat(5 * retry)):
            await asyncio.sleep(delay)
            had = self._checked.length
            try:
                await self._enter(await self.server.connect())
                return
            except (ConnectionError, Denied) as error:
                tries -= self._checked.length == had
                if not tries or (isinstance(error, Denied) and error.code not in _PASSING):
                    raise

    async def _enter(self, channel: Channel) -> None:
        try:
            await self._catch_up(channel)
            secret = await self._checked.settle()
        except BaseException:
            await channel.close()
            raise
        self.orders.channel = channel
        self._tell(LinkChanged(online=True))
        if secret:
            await self.send(secret)

    async def _catch_up(self, channel: Channel) -> None:
        checked = self._checked
        checked.recall()
        asked, self._pinged = ClockReading.now(), None
        admitted = await channel.ask(self._request_now(), m.Admitted)
        if (admitted.side is None) != (self.seat is None):
            raise Denied(Problem.UNEXPECTED, _("the server gave a place that was not asked for"))
        checked.expect(admitted)
        self._announced, self._check_until = admitted.last, monotonic() + self.server.timing.check
        while checked.length < admitted.last:
            await self._take(await self._next_entries(channel))
        checked.confirm(admitted)
        self._timekeeper.answered(asked)
        self.held = admitted.held
        self.watch_link = self.server.watch_link(self.battle_name, admitted.page)

    async def _next_entries(self, channel: Channel) -> m.Entries:
        try:
            async with asyncio.timeout(self.server.timing.answer):  # other frames buy no time
                while True:
                    match reply := await channel.receive():
                        case m.Entries(entries) if entries:
                            return reply
                    await self._take(reply)
        except TimeoutError:
            raise ConnectionError(_("no answer")) from None

    def _request_now(self) -> m.Join | m.Watch:
        request = replace(self._request, battle=self.battle_name, since=self._checked.length)
        if isinstance(request, m.Join) and self.side:
            return replace(request, side=self.side, create=None)
        return request

    async def _take(self, reply: m.Reply) -> None:
        match reply:
            case m.Entries():
                await self._take_entries(reply)
            case m.Presence():
                self.presence = reply
                self._tell(reply)
            case m.Refused(code=Problem.SEAT_MOVED):
                raise Denied.by(reply)
            case m.Refused():
                if reply.request != "submit" or not self.orders.answer(reply):
                    self._tell(reply)
            case m.Said(n=n) if not 0 < n <= self._last_said and self._chat_has_room():
                self._last_said = n or self._last_said
                self.chat.append(reply)
                self._tell(reply)
            case m.Pong() if self._pinged:
                self._timekeeper.answered(self._pinged)
                self._pinged = None
            case m.Rematched():
                self._tell(reply)

    async def _take_entries(self, reply: m.Entries) -> None:
        for entry in reply.entries:
            self._append(entry)
            if not self.online and monotonic() > self._check_until:
                self.server.on_progress(entry.n, max(entry.n, self._announced))
                await asyncio.sleep(0.001)  # a bare yield would not let a screen draw
                self._check_until = monotonic() + self.server.timing.check
        if isinstance(reply, PartEntries):
            words = _("this version cannot read it, so a newer one may be needed: {cause}")
            raise BadEntry(self._checked.length + 1, words.format(cause=reply.cause))
        if self.online:
            self._settling = True
            try:
                if secret := await self._checked.settle():
                    await self.send(secret)
            finally:
                self._settling = False
                self._changed.set()

    def _append(self, entry: Entry) -> None:
        log = self._checked.log
        before = log.battle if log else None
        if log:
            self._timekeeper.admit(entry, log, self.side, connected=self.online)
        self._checked.take(entry)
        if isinstance(entry.body, Ordered) and entry.body.side is self.side:
            self.orders.logged(entry.body)
        if before:
            self.recent.append(Appended(entry, before))
            self._tell(self.recent[-1])

    def _chat_has_room(self) -> bool:
        times, now = self._chat_times, monotonic()
        if len(times) == times.maxlen and now - times[0] < 1:
            return False
        times.append(now)
        return True

    def _tell(self, news: News) -> None:
        self._changed.set()
        for listener in self.listeners:
            listener(news)
