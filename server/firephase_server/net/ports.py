"""Sockets to listen on."""

import asyncio
import socket
import sys
from contextlib import suppress

LOOPBACK = "127.0.0.1"
BACKLOG = 1024
_AFTER_FAILURE = 0.001  # seconds, so that a lasting one does not take the whole processor


def open_port(port: int, *, lan: bool) -> socket.socket:
    """Listens on one socket for IPv4 and IPv6, so that port 0 means one number.

    Raises `OSError`.
    """
    both = lan and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both else socket.AF_INET
    opened = socket.create_server(
        ("" if lan else LOOPBACK, port), family=family, backlog=BACKLOG, dualstack_ipv6=both
    )
    # asyncio turns Nagle's delay off only on sockets that name TCP as their protocol.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, opened.detach())


def outlast_failed_accepts(loop: asyncio.AbstractEventLoop) -> None:
    """Keeps Windows' loop listening. It closes a port for good once one accept has failed.

    Any client can cause that, by a reset while he waits in the queue (CPython issue 93821).
    """
    if not (proactor := getattr(loop, "_proactor", None)):
        return
    accept = proactor.accept

    async def next_client(port: socket.socket) -> object:
        while port.fileno() != -1:
            with suppress(OSError):
                return await accept(port)
            await asyncio.sleep(_AFTER_FAILURE)
        raise OSError("the port is closed")

    proactor.accept = lambda port: asyncio.ensure_future(next_client(port))


def peer_address(peername: tuple[str, ...] | None) -> str:
    """Returns the IP address of a socket's other end, with IPv4 in its usual form."""
    return peername[0].removeprefix("::ffff:") if peername else "?"


def allow_open_files(wanted: int) -> int:
    """Raises the usual limit of 1,024 as far as is allowed, and returns how many may be open."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard)
            )
        return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return wanted
