"""Where other people can reach this machine. Finding that out sends no packet."""

import socket
import struct
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import ifaddr

_SIOCGIFFLAGS = 0x8913
_IFF_RUNNING = 0x40
_REQUEST = struct.Struct("16sH22x")  # an adapter's name, and its flags


def lan_addresses() -> list[str]:
    """The IPv4 ones that work: the default route's first, then those of private networks."""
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
    """The metric of each adapter that has one. Only Linux tells this."""
    metrics: dict[str, int] = {}
    with suppress(OSError):
        for route in Path("/proc/net/route").read_text(errors="replace").splitlines()[1:]:
            adapter, _to, _gateway, _flags, _refs, _uses, metric, mask, *_ = route.split()
            if mask == "00000000":
                metrics.setdefault(adapter, int(metric))
    return metrics
