"""To a server's lobby: somebody else's, or one that this user starts."""

from collections.abc import Callable
from contextlib import nullcontext, suppress

from firephase.files.text import FileError
from firephase.locales import _
from firephase_client.address import bare_address, given_key, host_and_port
from firephase_client.connection.discovery import LanHost, browsing, discovery_allowed
from firephase_client.connection.known_servers import pinned_keys, visited
from firephase_client.connection.link import Server
from firephase_client.problems import TROUBLES, describe
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.admission import entering
from firephase_client.ui.flows.lobby import lobby
from firephase_client.ui.flows.own_server import start_server
from firephase_client.ui.flows.troubles import save_settings
from firephase_client.ui.kit.page import Cancelled, answer
from firephase_client.ui.pages.hosts import HostsPage


async def host(app: Firephase) -> None:
    """Starts this user's server, and shows its lobby with what others should type."""
    hosted = await start_server(app)
    words = _("Others type:  firephase join {address}")
    notes = [words.format(address=address) for address in hosted.addresses]
    await lobby(app, hosted.server, notes=[*notes, *hosted.other_ways], guests=hosted.guests)


async def visit(app: Firephase, *, watching: bool = False) -> None:
    """Asks which server, and shows its lobby."""
    looking = app.settings.discovery and discovery_allowed()
    async with browsing() if looking else nullcontext(None) as found:
        server = await _reach_server(app, _("Watch") if watching else _("Join"), found)
    await lobby(app, server, watching=watching)


async def _reach_server(
    app: Firephase, heading: str, found: Callable[[], list[LanHost]] | None
) -> Server:
    # The network's libraries would add 25 ms to the first choice in the menu.
    from firephase_client.connection.websocket import remote

    error = ""
    while True:
        page = HostsPage(
            heading, found, {used: _pinned(used) for used in visited()}, app.settings.address, error
        )
        address = await answer(app, page)
        # It is kept even if it fails, as it may be one letter out.
        app.settings.address = "#".join(filter(None, (bare_address(address), given_key(address))))
        await save_settings(app)
        announced = (h.key for h in (found() if found else ()) if address in (h.address, h.ssh))
        try:
            return await _let_in(app, remote(address, announced=next(announced, None)))
        except Cancelled:
            error = ""
        except TROUBLES as trouble:
            error = describe(trouble, address)


def _pinned(address: str) -> str | None:
    with suppress(FileError):  # it is told when he connects
        return next(iter(pinned_keys(host_and_port(address))), None)
    return None


async def _let_in(app: Firephase, server: Server) -> Server:
    await entering(app, server, lambda _password: server.knock())
    if app.settings.address != server.address:  # the key that came with it is pinned now
        app.settings.address = server.address
        await save_settings(app)
    return server
