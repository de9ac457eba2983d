"""Back to a stored battle: to go on with it, or to replay it."""

import asyncio
from functools import partial

from firephase.locales import _
from firephase.protocol.log import Log
from firephase.protocol.messages import Listing, Status
from firephase.protocol.problems import Denied, Problem
from firephase.words.names import named
from firephase_client.connection.admission import back_in_seat
from firephase_client.connection.hosting import Hosting
from firephase_client.connection.joining import find, read_log
from firephase_client.connection.link import Server
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.lost_seats import Unreadable, unreadable_seats
from firephase_client.connection.seats import Seat, own_seats, saved_seats
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.asking import ScreenAsker, entering, waiting
from firephase_client.ui.flows.battle import fight, review
from firephase_client.ui.flows.lost_seats import mend_solo, offering_removal, settle_unreadable
from firephase_client.ui.flows.servers import start_server
from firephase_client.ui.flows.troubles import fill_in_and_try, telling_troubles
from firephase_client.ui.pages.fields import Typed
from firephase_client.ui.pages.progress import Progress
from firephase_client.ui.pages.table_picker import TablePicker
from firephase_client.ui.text import Span


async def continue_battle(app: Firephase, hosting: Hosting) -> None:
    """Picks one of the user's unfinished battles, and goes back to his seat in it."""
    columns = {_("Mission"): 3, _("Battle"): 3, _("Where"): 3}
    seats: list[Seat | Unreadable] = [*saved_seats(), *await unreadable_seats(hosting)]
    rows = [(seat, _seat_cells(seat)) for seat in seats]
    if not (seat := await app.push_screen_wait(TablePicker(_("Continue"), columns, rows))):
        return
    if isinstance(seat, Unreadable):
        await settle_unreadable(app, hosting, seat)
        return
    async with telling_troubles(app, seat.address), offering_removal(app, hosting, seat):
        await mend_solo(app, hosting, seat)
        server = await _server_of(app, hosting, seat)
        await fight(app, await _resumed(app, server, seat))


async def _resumed(app: Firephase, server: Server, seat: Seat) -> LocalSeats:
    if server.address:
        listing = await entering(app, server, lambda _password: find(server, seat.battle))
        for side, own in own_seats(listing).items():
            if own.token == seat.token:
                return LocalSeats([await back_in_seat(ScreenAsker(app), server, listing, side)])
        raise Denied(Problem.NO_SUCH_BATTLE, "another battle has its name", battle=seat.battle)
    return await entering(app, server, lambda _password: LocalSeats.resumed(server, seat))


def _seat_cells(seat: Seat | Unreadable) -> list[Span]:
    if isinstance(seat, Unreadable):
        mission, battle = (named(seat.solo.mission), seat.solo.battle) if seat.solo else ("?", "?")
        return [Span(mission), Span(battle, "dim"), Span(_("a damaged seat"), "bad")]
    where = seat.address or _("this terminal")
    return [Span(named(seat.mission)), Span(seat.battle, "dim"), Span(where, "dim")]


async def _server_of(app: Firephase, hosting: Hosting, seat: Seat) -> Server:
    """If the battle is one that this user hosts and its server is down, offers to start it."""
    from firephase_client.connection.websocket import remote

    if not seat.address:
        return hosting.solo()
    server = remote(seat.address)
    if any(seat in own_seats(listing).values() for _local, listing in hosting.stored()):
        try:
            await entering(app, server, lambda _password: server.knock())
        except ConnectionError:
            return (await start_server(app, hosting)).server
    return server


async def replay(app: Firephase, hosting: Hosting) -> None:
    """Picks a stored battle or a record, and steps through it."""
    from firephase.protocol.records import verify_record

    stored = hosting.stored()
    columns = {_("Mission"): 3, _("Battle"): 3, _("State"): 2}
    rows = [(-1, [Span(_("A record in a file…"), "key"), Span(""), Span("")])]
    rows += enumerate(_listing_cells(listing) for _server, listing in stored)
    picker = TablePicker(_("Replay"), columns, rows, min(1, len(stored)))
    if (chosen := await app.push_screen_wait(picker)) is None:
        return
    if chosen >= 0:
        server, listing = stored[chosen]
        log = await entering(app, server, partial(read_log, server, listing.battle))
    else:
        file = Typed(_("The record's file"), "", "friday.jsonl", longest=250)

        async def read() -> Log:
            task = asyncio.ensure_future(asyncio.to_thread(verify_record, file.value))
            dialog = Progress(_("One moment"), _("Checking the record…"), until=task)
            return await waiting(app, dialog, task)

        log = await fill_in_and_try(app, _("Replay"), [file], _("Open"), read)
    await review(app, log)


def _listing_cells(listing: Listing) -> list[Span]:
    state = _("finished") if listing.status is Status.FINISHED else _("unfinished")
    return [Span(named(listing.mission)), Span(listing.battle, "dim"), Span(state, "dim")]
