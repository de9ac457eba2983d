"""A player's orders on their way to the server, one at a time, so that he need not wait."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from firephase.protocol.messages import Refused
from firephase.rules.model.orders import Order
from firephase.rules.model.units import Side
from firephase_client.connection.local_seats import LocalSeats

_PATIENCE = 2  # seconds that a player who leaves is kept waiting for the server


class _Posted(NamedTuple):
    side: Side
    order: Order
    shown: bool


class Outbox:
    """The orders that are not answered yet. Its length is their number."""

    def __init__(self, seats: LocalSeats) -> None:
        self._seats = seats
        self._orders: deque[_Posted] = deque()
        self._posted, self._emptied = asyncio.Event(), asyncio.Event()

    def __len__(self) -> int:
        return len(self._orders)

    @property
    def blind(self) -> bool:
        """An order is out whose outcome is not on the screen, so no other can follow it yet."""
        return not all(posted.shown for posted in self._orders)

    def post(self, side: Side, order: Order, *, shown: bool) -> None:
        """Queues an order. `shown`: its outcome is on the screen already."""
        self._orders.append(_Posted(side, order, shown))
        self._posted.set()
        self._emptied.clear()

    async def flush(self) -> None:
        """Waits for the orders' answers, so that leaving loses none that the screen has shown."""
        if self._orders:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._emptied.wait(), _PATIENCE)

    async def run(self, on_answer: Callable[[Refused | None], None]) -> None:
        """Sends each order and reports its answer, until it is cancelled."""
        while await self._posted.wait():
            while self._orders:
                side, order, _shown = self._orders[0]
                refused = await self._seats.order(side, order)
                self._orders.popleft()
                if refused:
                    self._orders.clear()  # the rest were given on the strength of this one
                on_answer(refused)
            self._posted.clear()
            self._emptied.set()
