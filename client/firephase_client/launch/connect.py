"""From a command line into a server. What can fail does so before the screen opens."""

import sys
from functools import partial
from pathlib import Path

import click

from firephase.files.missions import is_file
from firephase.files.text import FileError, read_text
from firephase.locales import _
from firephase.protocol.codec import encode
from firephase.protocol.messages import MAX_REQUEST_BYTES, Create
from firephase.rules.units import Side
from firephase_client.connection import joining
from firephase_client.connection.link import Server
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.seats import NewAddress, Seat
from firephase_client.connection.session import Session
from firephase_client.failure import Failure
from firephase_client.launch.running import with_passwords
from firephase_client.launch.screen import require_terminal, show
from firephase_client.problems import describe
from firephase_client.settings import Settings


async def take_seat(
    address: str,
    battle: str,
    mission: str | None,
    side: Side | None,
    name: str | None,
    bot: str | None = None,
) -> Session:
    """Resumes this user's seat or takes a new one, creating the battle if need be."""
    # A file goes as its text: it is the server's ruleset that it must fit.
    text = read_text(Path(mission)) if mission and is_file(mission) else None
    create = Create(battle, mission if text is None else None, text)
    if mission and len(encode(create)) > MAX_REQUEST_BYTES:
        cause = _("a server takes a scenario of up to {n} KB").format(n=MAX_REQUEST_BYTES // 1024)
        raise FileError(mission, "", cause)

    async def enter(server: Server, password: str | None) -> Session:
        listing = await joining.find_or_create(server, create)
        if seat := joining.seat_to_resume(listing, side, name, bot=bot is not None):
            return await joining.resume(server, _moved_to(address, seat))
        if not bot and len(listing.players) < len(Side) and side not in listing.players:
            require_terminal()  # before a seat is taken that nobody could then play
        usual = joining.bot_name(bot) if bot else Settings.load().player_name
        seat = Seat.new(address, listing, name or usual, bot)
        return await joining.sit_down(server, seat, side, password)

    return await with_passwords(address, enter)


async def open_seat(
    address: str, battle: str, mission: str | None, side: Side | None, name: str | None
) -> None:
    """Takes a seat, and shows its battle."""
    await _fight(await take_seat(address, battle, mission, side, name))


async def open_view(address: str, battle: str, name: str | None) -> None:
    """Shows a battle to a spectator."""
    called = name or Settings.load().player_name
    await _fight(
        await with_passwords(
            address, lambda server, password: joining.watch(server, battle, called, password)
        )
    )


async def open_lobby(address: str, name: str | None, *, watching: bool = False) -> None:
    """Shows a server's lobby."""

    async def enter(server: Server, _password: str | None) -> Server:
        await server.knock()
        return server

    server = await with_passwords(address, enter)
    from firephase_client.ui.flows.lobby import lobby

    await show(partial(lobby, server=server, name=name, watching=watching))


def _moved_to(address: str, seat: Seat) -> Seat:
    """A person is asked before his token goes to a new address. A bot has nobody to ask."""
    try:
        seat.require_address(address)
    except NewAddress as new:
        if not (seat.bot or sys.stdin.isatty()):
            raise
        print(describe(new), file=sys.stderr)
        if not (seat.bot or click.confirm(_("Is this the same server?"), err=True)):
            raise Failure(_("The token was not sent.")) from None
        return new.approve()
    return seat


async def _fight(session: Session) -> None:
    from firephase_client.ui.flows.battle import fight

    try:
        await show(partial(fight, table=LocalSeats([session])))
    finally:
        await session.close()
