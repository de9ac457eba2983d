"""To a server's lobby: somebody else's, or one that this user starts."""

from firephase.locales import _
from firephase.protocol.messages import DEFAULT_PORT
from firephase_client.connection.hosting import Hosted, Hosting
from firephase_client.connection.link import Server
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.lobby import lobby
from firephase_client.ui.flows.setup import fill_in, insist, password_field
from firephase_client.ui.flows.troubles import asking_passwords
from firephase_client.ui.pages.fields import Choice, Typed


async def host(app: Firephase, hosting: Hosting) -> None:
    """Starts this user's server, and shows its lobby with what others should type."""
    server, addresses = await start_server(app, hosting)
    words = _("Others type:  firephase join {address}")
    await lobby(app, server, notes=[words.format(address=address) for address in addresses])


async def start_server(app: Firephase, hosting: Hosting) -> Hosted:
    """Asks whom it is for, unless it runs already."""
    if hosting.hosted:
        return hosting.hosted
    reach = Choice(_("Open to"), "lan", {"lan": _("my network"), "": _("this machine only")})
    password = password_field(_("Everyone who connects will need it."))
    note = _("The server runs until you quit the game. Its battles stay saved.")
    await fill_in(app, _("Host"), (reach, password), _("Start"), note)
    return await hosting.host(lan=bool(reach.value), password=password.value or None)


async def visit(app: Firephase, hosting: Hosting, *, watching: bool = False) -> None:
    """Asks for a server's address, and shows its lobby."""
    from firephase_client.connection.websocket import remote

    about = _("Type the address that the host was shown, or paste his whole invitation.")
    example = f"192.168.1.20:{DEFAULT_PORT}"
    address = Typed(_("Address"), app.settings.address, example, longest=200, about=about)

    async def knock() -> Server:
        app.settings.address = address.value  # kept even if it fails: it may be one letter out
        app.save_settings()
        server = remote(address.value)
        await asking_passwords(app, server, lambda _password: server.knock())
        return server

    heading = _("Watch") if watching else _("Join")
    server = await insist(app, heading, [address], _("Connect"), knock, lambda: address.value)
    await lobby(app, server, watching=watching)
