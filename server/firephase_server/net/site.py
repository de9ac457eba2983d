"""Which requests on the game's port are for the page or its feed, and who may make them."""

import gzip
import logging
from collections.abc import Sequence
from functools import cache
from http import HTTPStatus
from ipaddress import ip_address
from socket import gethostname
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from firephase.page.document import live_page, policy
from firephase.plain import plain
from firephase_server.net.connection import Connection
from firephase_server.page.feed import FeedHandler
from firephase_server.page.watched_steps import StepFeeds

logger = logging.getLogger(__name__)

_UNKNOWN_HOST = (
    "This server does not know itself by that name. Use its IP address, "
    "or ask its host to add --allow-origin with this page's address.\n"
)


class PageSite:
    """The page's side of the game's port. The names in `origins` count as this server's too."""

    def __init__(self, feeds: StepFeeds, origins: Sequence[str]) -> None:
        self._feeds, self._origins = feeds, {origin.lower() for origin in origins}
        machine = gethostname().lower()
        short = machine.partition(".")[0]
        self._names = {"localhost", machine, short, f"{short}.local", *map(_name_in, origins)}

    def process_request(self, connection: ServerConnection, request: Request) -> Response | None:
        """Answers a plain HTTP request, or returns None to let a websocket's handshake go on."""
        assert isinstance(connection, Connection)
        path, upgrading = request.path.partition("?")[0], "Upgrade" in request.headers
        if connection.over_ssh or (upgrading and not path.endswith("/feed")):
            return None  # the game's own protocol, which minds only the Origin
        host = ",".join(request.headers.get_all("Host")).lower()
        if not self._is_ours(host):
            return _forbid(connection, f"unknown Host {host}", _UNKNOWN_HOST)
        allowed = {f"http://{host}", f"https://{host}", *self._origins}
        if not allowed.issuperset(map(str.lower, request.headers.get_all("Origin"))):
            return _forbid(connection, "a strange Origin", "Another site may not read this.\n")
        if upgrading:
            connection.protocol.origins = None  # checked just above
            connection.request_handler = FeedHandler(self._feeds, connection.peer)
            connection.is_feed = True
            return None
        if request.method != "GET":
            refusal = connection.respond(HTTPStatus.METHOD_NOT_ALLOWED, "")
            refusal.headers["Allow"] = "GET"
            return refusal
        if path != "/":
            return connection.respond(HTTPStatus.NOT_FOUND, "There is only the page at /.\n")
        return _page(zipped="gzip" in ",".join(request.headers.get_all("Accept-Encoding")))

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at us, but cannot be known by our address."""
        name = _name_in(host)
        try:
            ip_address(name)
        except ValueError:
            return bool(name) and name in self._names
        return True


def _forbid(connection: Connection, cause: str, answer: str) -> Response:
    logger.info("%s is turned away: %s", connection.peer.address, plain(cause[:200]))
    return connection.respond(HTTPStatus.FORBIDDEN, answer)


def _name_in(address: str) -> str:
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
    except ValueError:
        return ""
    return "" if parts.username else (parts.hostname or "").rstrip(".")


def _page(*, zipped: bool) -> Response:
    body = _body(zipped=zipped)
    headers = Headers(
        {
            "Content-Type": "text/html; charset=utf-8",
            "Content-Length": str(len(body)),
            "Content-Security-Policy": f"{policy(live=True)}; frame-ancestors 'none'",
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
            "Cache-Control": "no-cache",
            "Vary": "Accept-Encoding",
            "Connection": "close",
        }
    )
    if zipped:
        headers["Content-Encoding"] = "gzip"
    return Response(HTTPStatus.OK, HTTPStatus.OK.phrase, headers, body)


@cache  # It saves 4 ms of the loop's time for each request.
def _body(*, zipped: bool) -> bytes:
    body = live_page().encode()
    return gzip.compress(body) if zipped else body
