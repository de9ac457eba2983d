"""What other people should type to reach a server. Each line, pasted whole, is an address."""

from collections.abc import Iterator
from typing import NamedTuple

from firephase.locales import _


class Doors(NamedTuple):
    """The ways into a server."""

    port: int
    ssh_port: int | None
    fingerprint: str
    page: str | None  # the path of the page, with its key if the server is locked


def invitation(hosts: list[str], doors: Doors) -> Iterator[str]:
    """Yields the lines of `serve`'s banner: each way in, at each of this machine's addresses."""
    for host in hosts:
        yield _("To play:   firephase join {address}").format(address=f"{host}:{doors.port}")
        yield _("To watch:  firephase watch {address}").format(address=f"{host}:{doors.port}")
    yield from other_ways(hosts, doors)


def other_ways(hosts: list[str], doors: Doors) -> Iterator[str]:
    """Yields the lines for the ways in besides the bare address, and then the server's key."""
    for host in hosts if doors.page else ():
        yield _("Browser:   {url}").format(url=f"http://{host}:{doors.port}{doors.page}")
    for host in hosts if doors.ssh_port else ():
        address = f"ssh://{host}:{doors.ssh_port}"
        yield _("SSH port:  firephase join {address}").format(address=address)
        yield _("Over SSH:  ssh -p {port} name@{host}").format(port=doors.ssh_port, host=host)
    words = _("Host key:  {fingerprint} at {address}")
    yield words.format(fingerprint=doors.fingerprint, address=f"{hosts[0]}:{doors.port}")
