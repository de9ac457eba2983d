"""Opening a server's port, and saying what others should type."""

import errno
import os
from collections.abc import Sequence

from websockets.asyncio.server import Server as Listener

from firephase_client.connection.hosting import CannotHost
from firephase_client.locales import _
from firephase_server.addresses import lan_addresses
from firephase_server.hall import Hall
from firephase_server.websocket import listen

LOOPBACK = "127.0.0.1"


async def listen_on(hall: Hall, port: int, *, lan: bool, origins: Sequence[str] = ()) -> Listener:
    try:
        return await listen(hall, None if lan else LOOPBACK, port, origins)
    except OSError as error:
        raise cannot_listen(port, error) from None


def cannot_listen(port: int, error: OSError) -> CannotHost:
    if error.errno == errno.EADDRINUSE:
        words = _(
            "Port {port} is busy: it is already in use. Stop the other server, or pick a free port."
        )
        return CannotHost(words.format(port=port))
    cause = os.strerror(error.errno) if error.errno else error
    return CannotHost(_("Cannot listen on port {port}: {cause}").format(port=port, cause=cause))


def addresses(listener: Listener, *, lan: bool) -> list[str]:
    port = next(iter(listener.sockets)).getsockname()[1]
    return [f"{host}:{port}" for host in (lan and lan_addresses()) or [LOOPBACK]]
