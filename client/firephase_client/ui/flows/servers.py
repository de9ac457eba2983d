"""To a server's lobby: somebody else's, or one that this user starts."""

import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial

from firephase.locales import _
from firephase.protocol.messages import Browse, Lobby
from firephase_client.connection.discovery import LanHost, browsing, discovery_allowed
from firephase_client.connection.hosting import Hosted, Hosting
from firephase_client.connection.joining import bot_name
from firephase_client.connection.link import Server
from firephase_client.connection.seats import own_seats
from firephase_client.connection.visited import visited
from firephase_client.problems import TROUBLES, describe
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.asking import entering
from firephase_client.ui.flows.lobby import lobby
from firephase_client.ui.flows.setup import password_field
from firephase_client.ui.flows.troubles import Cancelled, fill_in_and_try
from firephase_client.ui.pages.dialogs import Confirm
from firephase_client.ui.pages.fields import Choice, Flag
from firephase_client.ui.pages.hosts import HostsPage

_MOST_NAMED = 6


async def host(app: Firephase, hosting: Hosting) -> None:
    """Starts this user's server, and shows its lobby with what others should type."""
    server, addresses, other_ways = await start_server(app, hosting)
    words = _("Others type:  firephase join {address}")
    notes = [words.format(address=address) for address in addresses]
    await lobby(app, server, notes=[*notes, *other_ways])


async def start_server(app: Firephase, hosting: Hosting) -> Hosted:
    """Asks whom it is for, unless it runs already."""
    if hosting.hosted:
        return hosting.hosted
    reach = Choice(_("Open to"), "lan", {"lan": _("my network"), "": _("this machine only")})
    password = password_field(_("Everyone who connects will need it."))
    about = _("Friends can then play with nothing but ssh, or encrypt their link.")
    ssh = Flag(_("Open to SSH"), False, about=about)
    fields = (reach, password) if sys.platform == "win32" else (reach, password, ssh)
    note = _("The server runs until you quit the game. Its battles stay saved.")

    async def start() -> Hosted:
        return await hosting.host(
            lan=bool(reach.value),
            password=password.value or None,
            ssh=ssh.value,
            announce=app.settings.name if app.settings.discovery else None,
        )

    hosted = await fill_in_and_try(app, _("Host"), fields, _("Start"), start, note=note)
    app.may_exit = partial(may_quit, app, hosting)
    return hosted


async def may_quit(app: Firephase, hosting: Hosting) -> bool:
    """Quitting stops this user's server, so it asks first if somebody else is playing there."""
    if not hosting.hosted:
        return True
    names = []
    with suppress(*TROUBLES):  # a server that cannot answer has nobody to lose
        names = _others_playing(await hosting.hosted.server.ask(Browse(), Lobby), app)
    if not names:
        return True
    words = _(
        "Playing on your server now: {names}. It stops when you quit. Its battles stay saved, "
        "and go on when you host again."
    )
    text = words.format(names=", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED))
    return bool(await app.push_screen_wait(Confirm(_("Stop the server?"), text, _("quit"))))


def _others_playing(listed: Lobby, app: Firephase) -> list[str]:
    """A seat that is kept here under another name is a friend's, at another terminal."""
    bots = set(map(bot_name, listed.bots))
    return [
        player.name
        for listing in listed.battles
        for side, player in listing.players.items()
        if player.present and player.name not in bots
        if player.name != app.settings.player_name or side not in own_seats(listing)
    ]


async def visit(app: Firephase, hosting: Hosting, *, watching: bool = False) -> None:
    """Asks which server, and shows its lobby."""
    looking = app.settings.discovery and discovery_allowed()
    async with browsing() if looking else nullcontext(None) as found:
        server = await _reach_server(app, _("Watch") if watching else _("Join"), found)
    await lobby(app, server, watching=watching)


async def _reach_server(
    app: Firephase, heading: str, found: Callable[[], list[LanHost]] | None
) -> Server:
    from firephase_client.connection.websocket import remote

    error = ""
    while True:
        page = HostsPage(heading, found, visited(), app.settings.address, error)
        if not (address := await app.push_screen_wait(page)):
            raise Cancelled
        app.settings.address = address  # kept even if it fails: it may be one letter out
        app.save_settings()
        try:
            return await _let_in(app, remote(address))
        except Cancelled:
            error = ""
        except TROUBLES as trouble:
            error = describe(trouble, address)


async def _let_in(app: Firephase, server: Server) -> Server:
    await entering(app, server, lambda _password: server.knock())
    return server
