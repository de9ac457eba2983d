"""Opening a server to other people, and saying what they should type."""

import asyncio
import errno
import logging
import os
import signal
import sys
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from socket import gethostname, socket
from typing import NamedTuple

from firephase.locales import _
from firephase.locales.foreign import translated
from firephase_client.connection.discovery import discovery_allowed
from firephase_client.failure import Failure
from firephase_client.garbage_collection import settle_memory
from firephase_server.guests import Guests
from firephase_server.lobby.battles import Battles
from firephase_server.lobby.upkeep import upkeep
from firephase_server.net.announcing import announcing
from firephase_server.net.host_key import host_key
from firephase_server.net.ports import LOOPBACK, is_nearby, lan_addresses, open_port
from firephase_server.net.websocket import listening
from firephase_server.settings import ServerSettings
from firephase_server.storage.database import require_writable
from firephase_server.storage.lock import sole_use
from firephase_server.storage.store import FILE_NAME, Store

_RUN_MODULE = (sys.executable, "-P", "-m")  # -P: no code from the working folder


class Reach(NamedTuple):
    """Where a server listens, and who may come in. Of several ports it takes the first free one."""

    ports: Sequence[int]
    ssh_ports: Sequence[int] = ()
    lan: bool = False  # it listens beyond loopback, for private networks and this machine's own
    public: bool = False  # and lets in anybody there
    origins: Sequence[str] = ()
    announce: str | None = None  # its name on the LAN; if that is empty, the machine's

    @property
    def hosts(self) -> list[str]:
        """This machine's addresses, as those who may connect would type them."""
        return (lan_addresses() if self.lan else []) or [LOOPBACK]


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


def _first_free(ports: Sequence[int], *, lan: bool) -> socket:
    for port in ports:
        try:
            return open_port(port, lan=lan)
        except OSError as error:
            failure = _cannot_listen(port, error)
    raise failure


@asynccontextmanager
async def open_server(
    folder: Path, settings: ServerSettings, reach: Reach
) -> AsyncIterator[tuple[Battles, Doors]]:
    """Runs a server, with its ports and its bots. Raises `Failure` or `FileError`."""
    async with AsyncExitStack() as stack:
        port, ssh_port = stack.enter_context(_first_free(reach.ports, lan=reach.lan)), None
        if reach.ssh_ports:
            ssh_port = stack.enter_context(_first_free(reach.ssh_ports, lan=reach.lan))
        battles = Battles(Store(folder), settings)
        stack.callback(battles.close)
        require_writable(folder / FILE_NAME)
        stack.enter_context(sole_use(folder))
        key = host_key(folder)
        stack.enter_context(upkeep(battles))
        admits = (lambda _peer: True) if reach.public else is_nearby
        number = port.getsockname()[1]
        if settings.page:
            battles.gate.open_page(number, key.page_secret)
        new_connection = await stack.enter_async_context(
            listening(battles, port, key.tls, admits, reach.origins)
        )
        own_address = f"ws://{LOOPBACK}:{number}"  # its own processes need no TLS, nor its memory
        battles.bots.start((*_RUN_MODULE, "firephase_client.launch.lobby_bot"), own_address)
        stack.push_async_callback(battles.bots.stop)
        battles.wake_bots()
        if ssh_port:
            if sys.platform == "win32":
                raise Failure(_("The SSH server needs Linux, macOS or another Unix."))
            from firephase_server.ssh import forks, reception, server

            games = forks.ForkServer((*_RUN_MODULE, "firephase_client.launch.guest"))
            guests = Guests(folder)
            service = reception.Service(battles, guests, games, own_address, new_connection, admits)
            await stack.enter_async_context(server.listening(service, ssh_port, key))
        page = f"/?key={needed}" if (needed := battles.gate.hosts_key()) else "/"
        ssh_number = ssh_port.getsockname()[1] if ssh_port else None
        if reach.lan and reach.announce is not None and discovery_allowed():
            name = reach.announce or gethostname().partition(".")[0]
            locked = bool(settings.password)
            await stack.enter_async_context(
                announcing(name, number, ssh_number, key.fingerprint, locked=locked)
            )
        yield battles, Doors(number, ssh_number, key.fingerprint, page if settings.page else None)


def _cannot_listen(port: int, error: OSError) -> Failure:
    if error.errno == errno.EADDRINUSE:
        words = _(
            "Port {port} is busy: it is already in use. Stop the other server, or pick a free port."
        )
        return Failure(words.format(port=port))
    cause = translated(os.strerror(error.errno) if error.errno else str(error))
    return Failure(_("Cannot listen on port {port}: {cause}").format(port=port, cause=cause))


async def serve_until_stopped(folder: Path, settings: ServerSettings, reach: Reach) -> None:
    """Opens the ports, says how to join, and serves until SIGINT or SIGTERM."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("firephase_server").setLevel(logging.INFO)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_caught: loop.call_soon_threadsafe(stop.set))

    async with open_server(folder, settings, reach) as (_battles, doors):
        lines = list(invitation(reach.hosts, doors))
        if settings.password:
            lines.append(_("Everyone will be asked for the password."))
        if reach.public:
            lines.append(_("Anyone on the internet who can reach this machine can connect."))
        elif reach.lan:
            lines.append(_("Only your own network can connect. Add --public to let in anyone."))
        else:
            lines.append(_("Only this machine can connect. Add --lan to let in others."))
        lines.append(_("Battles are saved in {folder}. Ctrl+C stops.").format(folder=folder))
        print("\n".join(lines), flush=True)
        settle_memory()
        await stop.wait()
