"""The websocket shell around a server's battles."""

import asyncio
import logging
import socket
import ssl
import sys
from collections.abc import AsyncIterator, Callable, MutableMapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, cast

from websockets.asyncio.server import ServerConnection, serve
from websockets.server import ServerProtocol
from websockets.typing import Origin

from firephase.plain import plain
from firephase.protocol.messages import MAX_REQUEST_BYTES
from firephase_server.lobby.battles import Battles
from firephase_server.net.connection import Connection, Connections
from firephase_server.net.ports import BACKLOG, allow_open_files, outlast_failed_accepts
from firephase_server.net.site import PageSite
from firephase_server.net.tls import Entrance, TlsOrPlain
from firephase_server.page.watched_steps import StepFeeds

PING_INTERVAL = 10
_CLOSE_TIMEOUT = 1
_ACCEPTED_AT_ONCE = 16
_SPARE_FILES = 400  # for the store, the bots and the SSH logins


@asynccontextmanager
async def listening(
    battles: Battles,
    port: socket.socket,
    tls: ssl.SSLContext,
    admits: Callable[[str], bool],
    origins: Sequence[str] = (),
) -> AsyncIterator[Callable[[], Connection]]:
    """Takes connections on the port, from the addresses that it `admits`, and at last closes them.

    It gives a maker of connections, for those that come another way.
    """
    files = allow_open_files(battles.settings.connections + _SPARE_FILES + BACKLOG)
    most = min(battles.settings.connections, max(files - _SPARE_FILES, files // 2))
    connections, entrance = Connections(most), Entrance(tls, admits)
    logger = _OneLine(logging.getLogger("websockets.server"))
    site = PageSite(StepFeeds(battles), origins)

    def new_connection() -> Connection:
        protocol = ServerProtocol(
            origins=[None, *map(Origin, origins)], max_size=MAX_REQUEST_BYTES, logger=logger
        )
        return Connection(
            battles,
            connections,
            protocol,
            server,
            max_queue=1,
            ping_interval=PING_INTERVAL,
            ping_timeout=PING_INTERVAL,
            close_timeout=_CLOSE_TIMEOUT,
        )

    def new_socket(*_usual: object, **_options: object) -> TlsOrPlain:
        return TlsOrPlain(entrance, new_connection)

    outlast_failed_accepts(asyncio.get_running_loop())
    server = serve(
        _attend,
        sock=port,
        create_connection=cast(type[ServerConnection], new_socket),
        process_request=site.process_request if battles.settings.page else None,
        open_timeout=battles.settings.hello_timeout,
        server_header=None,
        logger=logger,
        backlog=_ACCEPTED_AT_ONCE,
    )
    await server
    port.listen(BACKLOG)  # asyncio takes one number for both
    try:
        yield new_connection
    finally:
        battles.workers.stop()  # or a connection would wait for its order to be judged
        server.close(close_connections=False)
        for connection in list(connections.all):
            connection.say_goodbye()
        await server.wait_closed()


async def _attend(connection: ServerConnection) -> None:
    await cast(Connection, connection).attend()


class _OneLine(logging.LoggerAdapter[logging.Logger]):
    """Logs a stranger's bad bytes in one line, where the library would give a traceback."""

    def process(self, msg: Any, kwargs: MutableMapping[str, Any]) -> tuple[Any, Any]:
        if kwargs.pop("exc_info", None):
            cause = plain(repr(sys.exception()))[:200]
            msg = f"{msg}: {cause.replace('%', ' ')}"
        return msg, kwargs
