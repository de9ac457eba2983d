"""Getting past what only the user can answer: a password, a new address, a busy seat.

The screen and the command line each supply an `Asker`, and share the rest.
"""

from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from firephase.locales import _
from firephase.plain import plain
from firephase.protocol.messages import Listing
from firephase.protocol.problems import Denied, Problem
from firephase.rules.model.units import Side
from firephase_client.connection.joining import resume
from firephase_client.connection.known_servers import note_visit
from firephase_client.connection.link import Server
from firephase_client.connection.session import Session
from firephase_client.connection.trust import NewAddress, follow_server
from firephase_client.seats.seat import Seat, own_seats

T = TypeVar("T")


class Asker(Protocol):
    """Puts questions to the user. Each raises if he will not go on, or is not there to ask."""

    async def password(self, denied: Denied) -> str:
        """Asks for the password that the refusal wants: the server's or the battle's."""

    async def confirm_address(self, new: NewAddress) -> None:
        """Asks whether a seat may go to a new address, or to the new key of its own host."""

    async def confirm_takeover(self, seat: Seat) -> None:
        """Asks whether to take a seat from the window that has it open."""

    async def wait(self, server: Server, job: Awaitable[T]) -> T:
        """Returns the job's result, with a sign of work if it takes long."""


async def admitted(
    asker: Asker,
    server: Server,
    enter: Callable[[str | None], Awaitable[T]],
    known: str | None = None,
) -> T:
    """Calls `enter`, and again after each question that it led to.

    It is given a battle's password only once the server has asked for one: first the `known` one.
    """
    password = None
    while True:
        try:
            entered = await asker.wait(server, enter(password))
        except NewAddress as new:
            await asker.confirm_address(new)
            new.approve()
        except Denied as denied:
            if denied.code == Problem.PASSWORD:
                server.password = await asker.password(denied)
            elif denied.code == Problem.BATTLE_PASSWORD:
                password, known = known or await asker.password(denied), None
            else:
                raise
        else:
            if server.address and not server.own:
                note_visit(server.address)
                follow_server(server.address, server.identity)
            return entered


async def back_in_seat(
    asker: Asker, server: Server, listing: Listing, side: Side, *, insisting: bool = False
) -> Session:
    """Resumes this user's seat. If another window has it, he is asked first unless `insisting`."""
    if listing.players[side].present and not insisting:
        await asker.confirm_takeover(own_seats(listing)[side])
    return await admitted(asker, server, lambda _password: resume(server, own_seats(listing)[side]))


def seat_in_use(seat: Seat) -> str:
    """Says why the user is being asked about his own seat."""
    words = _("Your seat in {battle} is open in another window, which may be asleep.")
    return words.format(battle=plain(seat.battle))


def watch_link_words(link: str) -> str:
    """Tells a player of a locked battle how his friends can watch it."""
    return _("Anyone with this link can watch in a browser: {link}").format(link=link)
