"""In a server's lobby: create a battle, join one, or watch."""

import secrets
from collections.abc import Sequence
from functools import partial

from firephase.locales import _, ngettext
from firephase.protocol import messages as m
from firephase.protocol.entries import DAY
from firephase.rules.model.units import Side
from firephase.words.terms import days_a_turn, edited_tables
from firephase_client.connection import joining
from firephase_client.connection.admission import back_in_seat
from firephase_client.connection.link import Server
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.connection.session import Session
from firephase_client.hosting.embedded import Guests
from firephase_client.hosting.stored import readmitted
from firephase_client.seats.seat import Seat
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.admission import ScreenAsker, entering, own_name
from firephase_client.ui.flows.battle import fight, show_replay
from firephase_client.ui.flows.daily import guests_daily
from firephase_client.ui.flows.missions import pick_mission
from firephase_client.ui.flows.my_battles import my_battles
from firephase_client.ui.flows.puzzles import puzzles
from firephase_client.ui.flows.settings import edit_settings
from firephase_client.ui.flows.setup import HouseRulesField, level_field, password_field, side_field
from firephase_client.ui.flows.troubles import fill_in, fill_in_and_try, telling_troubles
from firephase_client.ui.kit.dialogs import Confirm
from firephase_client.ui.kit.fields import OneOf, Typed
from firephase_client.ui.pages.lobby import LobbyChoice, LobbyPage, guests_away

_CLOCK_MINUTES = (1, 2, 3, 5, 10, 20)
_DAYS = (1, 2, 3, 5, 7, 14)


async def lobby(
    app: Firephase,
    server: Server,
    name: str | None = None,
    notes: Sequence[str] = (),
    *,
    watching: bool = False,
    guests: Guests | None = None,
) -> None:
    """Shows a server's lobby until the user leaves it. Only its host has its `guests`.

    `notes` stand above the list, such as what others should type to come in.
    """
    heading = _("Lobby") + ("" if app.guest else f": {server.address}")
    while True:
        player = name or app.settings.name
        page = LobbyPage(server, heading, player, notes, watching=watching, guests=guests)
        if (choice := await app.push_screen_wait(page)) is None:
            return
        async with telling_troubles(app, server.address):
            if choice.action == "readmit" and guests and choice.listing:
                await _readmit(app, guests, choice.listing)
            else:
                await _act_on(app, server, name, choice)


async def _act_on(app: Firephase, server: Server, name: str | None, choice: LobbyChoice) -> None:
    listing = choice.listing
    if choice.action == "settings":
        await edit_settings(app)
    elif choice.action == "puzzles":
        await puzzles(app)
    elif choice.action == "daily":
        await guests_daily(app)
    elif choice.action == "mine":
        app.watch_battles().remember(server)
        await my_battles(app)
    elif choice.action == "new" or listing is None:
        session = await _create(app, server, name or await own_name(app), choice.lobby)
        await fight(app, LocalSeats([session]))
    elif choice.action == "play":
        await fight(app, LocalSeats([await _join(app, server, name, listing)]))
    elif choice.action == "bot":
        await _seat_bot(app, server, listing, choice.lobby)
    else:
        await _watch(app, server, name, listing)


async def _join(app: Firephase, server: Server, name: str | None, listing: m.Listing) -> Session:
    usual = name or app.settings.player_name
    if side := joining.side_to_resume(listing, usual_name=usual, shared_home=not app.guest):
        return await back_in_seat(ScreenAsker(app), server, listing, side)
    if held := joining.held_side(listing):
        return await entering(app, server, lambda _none: joining.take_held(server, listing, held))
    player = name or await own_name(app)

    async def enter(password: str | None) -> Session:
        seat = Seat.new(server.address, listing, player)
        return await joining.sit_down(server, seat, None, password)

    return await entering(app, server, enter)


async def _seat_bot(app: Firephase, server: Server, listing: m.Listing, offered: m.Lobby) -> None:
    level = level_field(offered.bots)
    await fill_in(app, _("Seat a bot"), [level], _("Seat it"))
    invite = partial(m.InviteBot, listing.battle, level.value, None)
    await entering(app, server, lambda password: server.ask(invite(password), m.Found))


async def _readmit(app: Firephase, guests: Guests, listing: m.Listing) -> None:
    if not (away := guests_away(guests, listing)):
        return
    who = OneOf(_("Guest"), next(iter(away)), {side: away[side].name for side in away})
    note = _("He gets a new return code for all his seats, and his old code or key stops working.")
    await fill_in(app, _("Give a seat back"), [who], _("Make a code"), note)
    told = readmitted(guests, away[Side(who.value)])
    await app.push_screen_wait(Confirm(_("Give a seat back"), told))


async def _watch(app: Firephase, server: Server, name: str | None, listing: m.Listing) -> None:
    # In a replay he says nothing, so he needs no name.
    player = "" if listing.status is m.Status.FINISHED else name or await own_name(app)
    session = await entering(app, server, partial(joining.watch, server, listing.battle, player))
    if session.log.battle.result:
        await session.close()
        await show_replay(app, session.log)
    else:
        await fight(app, LocalSeats([session]))


async def _create(app: Firephase, server: Server, player: str, offered: m.Lobby) -> Session:
    mission = await pick_mission(app, server, offered.missions)
    bots = level_field(offered.bots).choices
    suggested = f"{mission.name[:30].strip()}-{secrets.randbelow(900) + 100}"
    house = HouseRulesField(mission.house_rules)
    fields = (
        name := Typed(_("Battle"), suggested, suggested, m.MAX_BATTLE_NAME),
        side := side_field(),
        rival := OneOf(_("Opponent"), "", {"": _("a person"), **bots}),
        clock := _pace_field(),
        house,
        password := password_field(_("Players and spectators will need it.")),
    )

    async def create() -> Session:
        days, seconds = divmod(int(clock.value or 0), DAY)
        word = password.value or None
        request = mission.filled_in(
            m.Create(
                name.value or suggested,
                clock=seconds or None,
                password=word,
                days=days or None,
                house_rules=house.chosen,
            )
        )
        own = Side(side.value)
        return await entering(
            app, server, lambda _none: joining.sit_in_new(server, request, own, player)
        )

    edits = mission.edits(offered.edited)
    note = edited_tables(edits) if edits else ""
    session = await fill_in_and_try(
        app, _("New battle"), fields, _("Create"), create, note=note, address=server.address
    )
    if rival.value:
        try:
            invite = m.InviteBot(session.battle_name, rival.value, None, session.password)
            await server.ask(invite, m.Found)
        except BaseException:
            await session.close()
            raise
    return session


def _pace_field() -> OneOf:
    """Its values are the seconds for a turn."""
    paces = {"": _("none")}
    for n in _CLOCK_MINUTES:
        paces[str(60 * n)] = ngettext("{n} minute a turn", "{n} minutes a turn", n).format(n=n)
    for n in _DAYS:
        paces[str(DAY * n)] = _("correspondence: {days}").format(days=days_a_turn(n))
    about = _("Minutes: the turn ends on time. Days (press ←): each plays when he can.")
    return OneOf(_("Clock"), "", paces, about=about)
