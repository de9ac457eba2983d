"""Hosts on the LAN. What they announce is other people's text, in any amount."""

import asyncio
import os
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from ipaddress import IPv4Address, IPv4Interface
from itertools import islice
from typing import NamedTuple

import ifaddr
from zeroconf import BadTypeInNameException, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from firephase.plain import plain
from firephase.protocol.addresses import FINGERPRINT, MAX_HOST_NAME, SERVICE_TYPE

OFF_VARIABLE = "FIREPHASE_NO_DISCOVERY"
MOST_HOSTS = 100
_MOST_WAITING = 5000  # names that have not led to a host
_ASKED_AT_ONCE = 50  # of those
_PATIENCE = 2.0  # seconds for a host to answer
_ROUND = 0.5
_FIRST_LOOK = 2.5  # long enough for a second query, if the first is lost


class LanHost(NamedTuple):
    """A server as it announces itself. Nothing proves any of it."""

    name: str
    address: str
    ssh: str | None  # its ssh:// address
    locked: bool
    key: str | None = None  # its fingerprint


def discovery_allowed() -> bool:
    """Returns whether the environment lets this program announce and look for hosts."""
    return not os.environ.get(OFF_VARIABLE)


@asynccontextmanager
async def browsing() -> AsyncIterator[Callable[[], list[LanHost]]]:
    """Gives a function that lists the hosts now. Where multicast is blocked, there are none."""
    own = _own_interfaces() if discovery_allowed() else []
    try:
        zeroconf = AsyncZeroconf([str(each.ip) for each in own]) if own else None
    except (OSError, RuntimeError):
        zeroconf = None
    if not zeroconf:
        yield list
        return
    hosts = _Hosts(zeroconf.zeroconf, own)
    async with zeroconf, AsyncServiceBrowser(zeroconf.zeroconf, SERVICE_TYPE, [hosts.changed]):
        checking = asyncio.create_task(hosts.keep_checking())
        try:
            yield hosts.listed
        finally:
            checking.cancel()


async def discover() -> list[LanHost]:
    """Returns the hosts that answer within a few seconds."""
    if not discovery_allowed():
        return []
    async with browsing() as hosts:
        await asyncio.sleep(_FIRST_LOOK)
        return hosts()


class _Hosts:
    def __init__(self, zeroconf: Zeroconf, own: list[IPv4Interface]) -> None:
        self._zeroconf, self._own = zeroconf, own
        self._found: dict[str, LanHost] = {}
        self._waiting: dict[str, None] = {}  # the next to be asked comes first

    def listed(self) -> list[LanHost]:
        by_address = {host.address: host for host in self._found.values()}
        return sorted(by_address.values(), key=lambda host: (host.name.casefold(), host.address))

    def changed(self, name: str, state_change: ServiceStateChange, **_more: object) -> None:
        if state_change is state_change.Removed:
            self._forget(name)
        elif service := _service(name):
            self._note(name, service if service.load_from_cache(self._zeroconf) else None)

    async def keep_checking(self) -> None:
        """Drops the hosts that have crashed, which the library would list for an hour."""
        while True:
            names = [*self._found, *islice(self._waiting, _ASKED_AT_ONCE)]
            await asyncio.gather(asyncio.sleep(_ROUND), *map(self._check, names))

    async def _check(self, name: str) -> None:
        service = _service(name)
        answered = service and await service.async_request(self._zeroconf, _PATIENCE * 1000)
        if name in self._found or name in self._waiting:  # else it said goodbye meanwhile
            self._note(name, service if answered else None)

    def _note(self, name: str, service: AsyncServiceInfo | None) -> None:
        self._forget(name)
        host = service and _host(service, self._own)
        if host and len(self._found) < MOST_HOSTS:
            self._found[name] = host
        elif len(self._waiting) < _MOST_WAITING:
            self._waiting[name] = None

    def _forget(self, name: str) -> None:
        self._found.pop(name, None)
        self._waiting.pop(name, None)


def _service(name: str) -> AsyncServiceInfo | None:
    with suppress(BadTypeInNameException):
        return AsyncServiceInfo(SERVICE_TYPE, name)
    return None


def _host(service: AsyncServiceInfo, own: list[IPv4Interface]) -> LanHost | None:
    offered = [IPv4Address(packed) for packed in service.addresses if len(packed) == 4]
    if not (service.port and (address := nearest(offered, own))):
        return None
    text = service.decoded_properties
    name = plain((text.get("name") or "")[:MAX_HOST_NAME]).strip() or str(address)
    port = text.get("ssh") or ""
    has_ssh = port.isascii() and port.isdigit() and 0 < int(port) < 65536
    ssh = f"ssh://{address}:{int(port)}" if has_ssh else None
    key = re.fullmatch(FINGERPRINT, text.get("key") or "")
    locked = text.get("locked") == "1"
    return LanHost(name, f"{address}:{service.port}", ssh, locked, key[0] if key else None)


def nearest(offered: list[IPv4Address], own: list[IPv4Interface]) -> IPv4Address | None:
    """Returns the one to use of a host's addresses.

    None leads off the LAN, or to this machine's loopback. One that is also ours comes last, since
    two machines may each have a docker0.
    """

    def on_link(address: IPv4Address) -> bool:
        return any(address in each.network for each in own)

    usable = [
        address
        for address in offered
        if on_link(address) or address.is_private
        if not (address.is_loopback or address.is_link_local)
        if not (address.is_unspecified or address.is_reserved)
    ]
    ours = {each.ip for each in own}
    return min(usable, key=lambda each: (not on_link(each), each in ours, each), default=None)


def _own_interfaces() -> list[IPv4Interface]:
    found = [
        IPv4Interface((ip.ip, ip.network_prefix))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return [each for each in found if not each.is_loopback]
