"""One battle as this terminal has it: the seats played here, by people or by bots."""

import asyncio
from collections.abc import Sequence

from firephase.bots import make_bot
from firephase.protocol.messages import Refused
from firephase.rules.model.orders import Order
from firephase.rules.model.units import Side
from firephase_client.connection.autoplay import autoplay
from firephase_client.connection.joining import find, resume, take_held
from firephase_client.connection.link import Server
from firephase_client.connection.session import Session
from firephase_client.seats.seat import Seat, mend_seats, own_seats


class LocalSeats:
    """The first session is the one that is shown. Solo play has a second, for the other side."""

    def __init__(self, sessions: Sequence[Session]) -> None:
        self.sessions = sessions
        self.view = sessions[0]
        self.players = {s.side: s for s in sessions if s.side and s.seat and not s.seat.bot}

    @classmethod
    async def resumed(cls, server: Server, seat: Seat) -> "LocalSeats":
        """Returns to this seat, and to a solo battle's other one.

        Raises `LostSeat` without both.
        """
        if server.address:
            return cls([await resume(server, seat)])
        mend_seats(listing := await find(server, seat.battle))
        seats = own_seats(listing).values()
        first, *rest = sorted(seats, key=lambda own: own.bot is not None)  # a person's is shown
        view = await resume(server, first)
        return cls([view, *[await resume(server, own, checked=view.log) for own in rest]])

    async def run(self) -> None:
        """Follows the sessions and plays the bots, until it is cancelled or a session fails."""
        jobs = [session.follow() for session in self.sessions]
        jobs += (_play_bot(s, s.seat.bot) for s in self.sessions if s.seat and s.seat.bot)
        tasks = [asyncio.ensure_future(job) for job in jobs]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def order(self, side: Side, order: Order) -> Refused | None:
        """Returns once the view has it too, so that the next order answers the right state."""
        session = self.players[side]
        refused = await session.order(order, self.view.log.last)
        await self.view.until(lambda: self.view.log.last.n >= session.log.last.n)
        return refused

    async def rematch(self, battle: str) -> "LocalSeats":
        """Seats the same players in the new battle, each on the other side."""
        server = self.view.server
        listing = await find(server, battle)
        taken, sessions = own_seats(listing), []
        for old in self.sessions:
            assert old.seat
            assert old.side
            if seat := taken.get(old.side.enemy):
                sessions.append(await resume(server, seat))
            else:
                sessions.append(await take_held(server, listing, old.side.enemy, old.seat))
        return LocalSeats(sessions)


async def _play_bot(session: Session, level: str) -> None:
    await session.until(lambda: session.must_act)  # loading the bots would delay the first frame
    await autoplay(session, make_bot(level))
