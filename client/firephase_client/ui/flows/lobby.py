"""In a server's lobby: create a battle, join one, or watch."""

import secrets
from collections.abc import Sequence

from firephase.locales import _, ngettext
from firephase.protocol.messages import MAX_BATTLE_NAME, Create, Found, InviteBot, Listing, Lobby
from firephase.rules.units import Side
from firephase_client.connection import joining
from firephase_client.connection.link import Server
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.seats import Seat, own_seats
from firephase_client.connection.session import Session
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.battle import fight, review
from firephase_client.ui.flows.settings import edit_settings
from firephase_client.ui.flows.setup import (
    fill_in,
    level_field,
    password_field,
    pick_mission,
    side_field,
)
from firephase_client.ui.flows.troubles import asking_passwords, telling_troubles
from firephase_client.ui.pages.fields import Choice, Typed
from firephase_client.ui.pages.lobby import LobbyChoice, LobbyPage

_CLOCK_MINUTES = (1, 2, 3, 5, 10, 20)


async def lobby(
    app: Firephase,
    server: Server,
    name: str | None = None,
    notes: Sequence[str] = (),
    *,
    watching: bool = False,
) -> None:
    """`notes` stand above the list, such as what others should type to come in."""
    heading = _("Lobby") if app.guest else f"{_('Lobby')}: {server.address}"
    while True:
        player = name or app.settings.player_name
        choice = await app.push_screen_wait(
            LobbyPage(server, heading, player, notes, watching=watching)
        )
        if choice is None:
            return
        async with telling_troubles(app, server.address):
            await _act_on(app, server, player, choice)


async def _act_on(app: Firephase, server: Server, player: str, choice: LobbyChoice) -> None:
    listing = choice.listing
    if choice.action == "settings":
        await edit_settings(app)
    elif choice.action == "new" or listing is None:
        await fight(app, LocalSeats([await _create(app, server, player, choice.lobby)]))
    elif choice.action == "play":
        await fight(app, LocalSeats([await _join(app, server, player, listing)]))
    elif choice.action == "bot":
        level = level_field(choice.lobby.bots)
        await fill_in(app, _("Seat a bot"), [level], _("Seat it"))
        await asking_passwords(
            app,
            server,
            lambda password: server.ask(
                InviteBot(listing.battle, level.value, None, password), Found
            ),
        )
    else:
        session = await asking_passwords(
            app, server, lambda password: joining.watch(server, listing.battle, player, password)
        )
        if session.log.battle.result:
            await session.close()
            await review(app, session.log)
        else:
            await fight(app, LocalSeats([session]))


async def _join(app: Firephase, server: Server, player: str, listing: Listing) -> Session:
    """Back to our seat, even one that a dead terminal holds, unless another stands free."""
    own = {side: seat for side, seat in own_seats(listing).items() if not seat.bot}
    idle = [seat for side, seat in own.items() if not listing.players[side].present]
    no_other = app.guest or len(listing.players) == len(Side)
    by_name = sorted(
        idle or (own.values() if no_other else ()), key=lambda seat: seat.name != player
    )
    if by_name:
        return await joining.resume(server, by_name[0])
    return await asking_passwords(
        app,
        server,
        lambda password: joining.sit_down(
            server, Seat.new(server.address, listing, player), None, password
        ),
    )


async def _create(app: Firephase, server: Server, player: str, offered: Lobby) -> Session:
    mission = await pick_mission(app, offered.missions)
    minutes = {
        str(60 * n): ngettext("{n} minute a turn", "{n} minutes a turn", n).format(n=n)
        for n in _CLOCK_MINUTES
    }
    bots = level_field(offered.bots).choices
    suggested = f"{mission[:30]}-{secrets.randbelow(900) + 100}"
    fields = (
        name := Typed(_("Battle"), suggested, suggested, MAX_BATTLE_NAME),
        side := side_field(),
        rival := Choice(_("Opponent"), "", {"": _("a person"), **bots}),
        clock := Choice(
            _("Clock"), "", {"": _("none"), **minutes}, about=_("When it runs out, the turn ends.")
        ),
        password := password_field(_("Players and spectators will need it.")),
    )
    await fill_in(app, _("New battle"), fields, _("Create"))
    word = password.value or None
    create = Create(
        name.value or suggested,
        mission,
        clock=int(clock.value) if clock.value else None,
        password=word,
    )
    listing = (await server.ask(create, Found)).listing
    if rival.value:
        await server.ask(
            InviteBot(listing.battle, rival.value, Side(side.value).enemy, word), Found
        )
    return await joining.sit_down(
        server, Seat.new(server.address, listing, player), Side(side.value), word
    )
