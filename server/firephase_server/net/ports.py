"""The sockets that a server listens on, where others can reach them, and who is near."""

import asyncio
import socket
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from time import monotonic

import ifaddr

LOOPBACK = "127.0.0.1"
BACKLOG = 1024
_AFTER_FAILURE = 0.001  # seconds, so that a lasting one does not take the whole processor

OUTSIDER = "it is outside this network, and the server has no --public"  # for the log
_SIOCGIFFLAGS = 0x8913
_IFF_RUNNING = 0x40
_REQUEST = struct.Struct("16sH22x")  # an adapter's name, and its flags
# The library's `is_private` also takes in ranges that anybody can send from, such as 6to4's.
_PRIVATE_V4 = "127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"
_PRIVATE_V6 = "::1/128", "fc00::/7", "fe80::/10"
_PRIVATE = [ip_network(network) for network in _PRIVATE_V4 + _PRIVATE_V6]

Network = IPv4Network | IPv6Network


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
            allowed = wanted if hard < 0 else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return wanted


def is_nearby(peer: str, on_link: Iterable[Network] | None = None) -> bool:
    """Returns whether this IP address is on a private network, or on one of this machine's."""
    if _is_within(peer, _PRIVATE):
        return True
    return _is_within(peer, _own_networks(int(monotonic())) if on_link is None else on_link)


def is_loopback(peer: str) -> bool:
    """Returns whether this IP address is that of a connection within this machine."""
    return _is_within(peer, (network for network in _PRIVATE if network.is_loopback))


def _is_within(peer: str, networks: Iterable[Network]) -> bool:
    try:
        address = ip_address(peer.removeprefix("::ffff:"))
    except ValueError:  # it hung up before the system could tell its address
        return False
    return any(address in network for network in networks)


@lru_cache(maxsize=1)
def _own_networks(_second: int) -> list[Network]:
    """They are read again each second, as a laptop moves from one network to another."""
    return [
        ip_network((ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix), False)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.network_prefix  # a tunnel with no mask would take in the whole internet
    ]


def lan_addresses() -> list[str]:
    """Lists the IPv4 addresses that work: the default route's first, then the private ones."""
    metrics = _default_routes()
    ranked = [
        (metrics.get(adapter.name, float("inf")), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        if _has_link(adapter.name)
        for address in (ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_rank, address in sorted(ranked, key=lambda found: found[:2])]


def _has_link(adapter: str) -> bool:
    """Linux keeps the address of an adapter that is down, such as an idle docker0."""
    if sys.platform != "linux":
        return True
    import fcntl

    try:
        with socket.socket() as any_socket:
            answer = fcntl.ioctl(any_socket, _SIOCGIFFLAGS, _REQUEST.pack(adapter.encode(), 0))
    except OSError:  # it has just been unplugged
        return False
    return bool(_REQUEST.unpack(answer)[1] & _IFF_RUNNING)


def _default_routes() -> dict[str, int]:
    """Returns the metric of each adapter that has one. Only Linux tells this."""
    metrics: dict[str, int] = {}
    with suppress(OSError):
        for route in Path("/proc/net/route").read_text(errors="replace").splitlines()[1:]:
            adapter, _to, _gateway, _flags, _refs, _uses, metric, mask, *_ = route.split()
            if mask == "00000000":
                metrics.setdefault(adapter, int(metric))
    return metrics
