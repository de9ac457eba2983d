"""A battle with both seats at this terminal, on an embedded server."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from itertools import count
from time import strftime

from firephase.locales import _
from firephase.protocol.entries import Opened, Played
from firephase.protocol.messages import Create, Found, Listing
from firephase.protocol.problems import Denied, Problem
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase_client.connection.hosting import Hosting
from firephase_client.connection.joining import bot_name, find, sit_down
from firephase_client.connection.link import Server
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.seats.seat import Seat

_Create = Callable[[str], Awaitable[Server]]


async def start_solo(
    server: Server,
    scenario: Scenario,
    side: Side,
    name: str,
    bot: str | None,
    script: Sequence[int] = (),
    *,
    kept: bool = True,
) -> LocalSeats:
    """Begins a battle against the bot of this level, or hot-seat if there is none."""

    async def create(battle: str) -> Server:
        rules = scenario.ruleset.source
        asked = Create(battle, scenario=scenario.source, script=tuple(script), rules=rules)
        await server.ask(asked, Found)
        return server

    _server, listing = await _under_a_free_name(create)
    return await _seat(server, listing, side, name, bot, AsyncExitStack(), kept=kept)


async def start_from(
    hosting: Hosting,
    scenario: Scenario,
    prelude: tuple[Played, ...],
    side: Side,
    name: str,
    bot: str | None,
    *,
    kept: bool,
    on_seated: Callable[[Seat], None] = lambda _seat: None,
) -> LocalSeats:
    """Begins a battle as `start_solo` does, from the position that the prelude leads to.

    If anything fails, `on_seated` included, no battle is left behind.
    """

    async def create(battle: str) -> Server:
        return hosting.open_battle(Opened.of(battle, scenario, prelude=prelude), kept=kept)

    server, listing = await _under_a_free_name(create)
    async with AsyncExitStack() as undo:
        if kept:
            undo.callback(hosting.remove_solo, listing.battle)
        seats = await _seat(server, listing, side, name, bot, undo, kept=kept)
        assert seats.view.seat
        on_seated(seats.view.seat)
        undo.pop_all()
    return seats


async def _seat(
    server: Server,
    listing: Listing,
    side: Side,
    name: str,
    bot: str | None,
    undo: AsyncExitStack,
    *,
    kept: bool,
) -> LocalSeats:
    """Seats the rival first, so that the player's session opens on a full table."""
    rival, sessions = bot_name(bot) if bot else _("Player 2"), []
    for its_side, player, level in ((side.enemy, rival, bot), (side, name, None)):
        seat = Seat.new(server.address, listing, player, level, kept=kept)
        undo.callback(seat.forget)
        sessions.append(await sit_down(server, seat, its_side))
        undo.push_async_callback(sessions[-1].close)
    return LocalSeats(sessions[::-1])


async def _under_a_free_name(create: _Create) -> tuple[Server, Listing]:
    stamp = strftime("solo-%Y%m%d-%H%M")
    for attempt in count(1):
        name = stamp if attempt == 1 else f"{stamp}-{attempt}"
        try:
            server = await create(name)
            return server, await find(server, name)
        except Denied as denied:
            if denied.code != Problem.BATTLE_EXISTS:
                raise
    raise AssertionError
