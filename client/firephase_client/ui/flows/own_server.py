"""Starting the server that this user hosts, and asking before it stops."""

import sys
from contextlib import suppress
from functools import partial

from firephase.locales import _
from firephase.protocol.messages import Browse, Lobby
from firephase_client.connection.joining import bot_name
from firephase_client.hosting.embedded import Hosted
from firephase_client.problems import TROUBLES
from firephase_client.seats.seat import own_seats
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.setup import password_field
from firephase_client.ui.flows.troubles import fill_in_and_try
from firephase_client.ui.kit.dialogs import Confirm
from firephase_client.ui.kit.fields import Flag, OneOf
from firephase_client.user.shelf import shelf_folder, shelved

_MOST_NAMED = 6


async def start_server(app: Firephase) -> Hosted:
    """Asks whom it is for, unless it runs already."""
    if app.hosting.hosted:
        return app.hosting.hosted
    reach = OneOf(_("Open to"), "lan", {"lan": _("my network"), "": _("this machine only")})
    password = password_field(_("Everyone who connects will need it."))
    about = _("Friends can then play with nothing but ssh.")
    ssh = Flag(_("Open to SSH"), False, about=about)
    own = Flag(_("My missions"), True, about=_("Everyone who connects can pick them."))
    fields = [reach, password, *[ssh] * (sys.platform != "win32"), *[own] * bool(shelved())]
    note = _("The server runs until you quit the game. Its battles stay saved.")

    async def start() -> Hosted:
        return await app.hosting.host(
            lan=bool(reach.value),
            password=password.value or None,
            ssh=ssh.value,
            missions=shelf_folder() if own in fields and own.value else None,
            announce=app.settings.name if app.settings.discovery else None,
        )

    hosted = await fill_in_and_try(app, _("Host"), fields, _("Start"), start, note=note)
    app.may_exit = partial(_may_quit, app, hosted)
    return hosted


async def _may_quit(app: Firephase, hosted: Hosted) -> bool:
    """Quitting stops this user's server, so it asks first if somebody else is playing there."""
    names = []
    with suppress(*TROUBLES):  # a server that cannot answer has nobody to lose
        names = _others_playing(await hosted.server.ask(Browse(), Lobby), app)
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
