"""What other people should type to reach a server."""

from collections.abc import Iterator
from typing import NamedTuple

from firephase.locales import _


class SshDoor(NamedTuple):
    """A server's SSH port, and the fingerprint of its key."""

    port: int
    fingerprint: str


def invitation(hosts: list[str], port: int, ssh: SshDoor | None, *, page: bool) -> Iterator[str]:
    """The lines of `serve`'s banner: each way in, at each of this machine's addresses."""
    for host in hosts:
        yield _("To play:   firephase join {address}").format(address=f"{host}:{port}")
        yield _("To watch:  firephase watch {address}").format(address=f"{host}:{port}")
    yield from other_ways(hosts, port if page else None, ssh)


def other_ways(hosts: list[str], page_port: int | None, ssh: SshDoor | None) -> Iterator[str]:
    """Those besides the plain address."""
    for host in hosts if page_port else ():
        yield _("Browser:   {url}").format(url=f"http://{host}:{page_port}/")
    if ssh:
        for host in hosts:
            address = f"ssh://{host}:{ssh.port}"
            yield _("Encrypted: firephase join {address}").format(address=address)
            yield _("Over SSH:  ssh -p {port} name@{host}").format(port=ssh.port, host=host)
        yield _("Host key:  {fingerprint}").format(fingerprint=ssh.fingerprint)
