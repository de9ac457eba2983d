"""A seat's orders, each from the moment that it is given until the log or a refusal answers it."""

import asyncio
from contextlib import suppress

from firephase.protocol import messages as m
from firephase.protocol.entries import MAX_HINTS, Entry, Ordered, seal
from firephase.protocol.log import Log
from firephase.protocol.problems import Problem
from firephase.rules.model.orders import ChooseArmy, Order
from firephase.rules.model.units import Side
from firephase.rules.referee import why_not
from firephase.rules.setup.deployment import must_seal
from firephase_client.connection.link import Channel, Server
from firephase_client.seats.sealed_army import seal_army
from firephase_client.seats.seat import Seat
from firephase_client.seats.timekeeper import ClockReading, Timekeeper

OFFLINE = m.Refused("offline", "the link to the server is down")


class OrderSender:
    """Has one order on its way at most. Its session tells it of the link and of each answer."""

    def __init__(self, server: Server, seat: Seat | None, timekeeper: Timekeeper) -> None:
        self._server, self._seat, self._timekeeper = server, seat, timekeeper
        self.channel: Channel | None = None  # while the session is online
        self.hints = 0  # that the player has asked for, which go into the log with his next order
        self._answer: asyncio.Future[m.Refused | None] | None = None
        self._seal: str | None = None  # of the order that is on its way
        self._sent = ClockReading.now()

    async def submit(self, order: Order, after: Entry) -> m.Refused | None:
        """Sends the order, and returns its refusal, or None once it is in the log."""
        if not self.channel:
            return OFFLINE
        if self._answer:
            return m.Refused(Problem.STALE, "the last order is still on its way")
        answer = self._answer = asyncio.Future[m.Refused | None]()
        self._seal = seal(self._seat.secret, after.hash, order) if self._seat else None
        self._sent, hints = ClockReading.now(), min(self.hints, MAX_HINTS)
        with suppress(ConnectionError):  # the session then answers that it is offline
            await self.channel.send(m.Submit(order, after.n, self._seal, hints))
        await asyncio.wait([answer], timeout=self._server.timing.answer)
        if not answer.done() and self.channel:
            await self.channel.close()  # the session reconnects, and the log says what came of it
        return await answer

    async def fix_army(self, log: Log, side: Side, order: ChooseArmy) -> m.Refused | None:
        """Submits an army, sealed if the enemy could still answer it.

        Both sides choose at once, so it is tried again if the enemy's order came first.
        """
        assert self._seat
        last = log.last
        if refusal := why_not(log.battle, side, order):
            return m.Refused(refusal.why, str(refusal), refusal.details)
        sealed = must_seal(log.battle) and seal_army(log, side, self._seat.secret, order.units)
        refused = await self.submit(sealed or order, last)
        overtaken = refused and refused.code == Problem.STALE and log.last != last
        return await self.fix_army(log, side, order) if overtaken else refused

    def logged(self, ordered: Ordered) -> None:
        """Takes an order of our side from the log. It may be one that another window gave."""
        if ordered.seal == self._seal:
            self.hints = max(0, self.hints - ordered.hints)
            if self.answer(None):
                self._timekeeper.answered(self._sent)

    def answer(self, refused: m.Refused | None) -> bool:
        """Answers the order that is on its way, and returns whether there was one."""
        answer, self._answer = self._answer, None
        if answer and not answer.done():
            answer.set_result(refused)
        return answer is not None
