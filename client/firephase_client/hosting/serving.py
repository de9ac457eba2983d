"""A server that runs by itself, from its banner to the signal that stops it."""

import asyncio
import logging
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from socket import socket

from firephase.locales import _
from firephase_client.connection.hosting import CannotHost
from firephase_client.hosting.opening import (
    OWN_COMMAND,
    addresses,
    first_free,
    hosts,
    open_server,
    own_address,
)
from firephase_client.memory import settle_memory
from firephase_server.battles import Battles
from firephase_server.settings import Settings


async def serve_until_stopped(
    folder: Path,
    settings: Settings,
    number: int,
    ssh_number: int | None,
    origins: Sequence[str],
    *,
    lan: bool,
) -> None:
    """Opens the ports, says how to join, and serves until SIGINT or SIGTERM."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("firephase_server").setLevel(logging.INFO)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_caught: loop.call_soon_threadsafe(stop.set))

    async with AsyncExitStack() as stack:
        port = stack.enter_context(first_free([number], lan=lan))
        battles = await stack.enter_async_context(open_server(folder, settings, port, origins))
        lines = list(_websocket_lines(port, lan=lan))
        if ssh_number is not None:
            ssh_port = stack.enter_context(first_free([ssh_number], lan=lan))
            fingerprint = await _open_ssh(stack, battles, folder, ssh_port, own_address(port))
            lines += _ssh_lines(ssh_port, fingerprint, lan=lan)
        if settings.password:
            lines.append(_("Everyone will be asked for the password."))
        if not lan:
            lines.append(_("Only this machine can connect. Add --lan to let in others."))
        lines.append(_("Battles are saved in {folder}. Ctrl+C stops.").format(folder=folder))
        print("\n".join(lines), flush=True)
        settle_memory()
        await stop.wait()


def _websocket_lines(port: socket, *, lan: bool) -> Iterator[str]:
    for address in addresses(port, lan=lan):
        yield _("To play:   firephase join {address}").format(address=address)
        yield _("To watch:  firephase watch {address}").format(address=address)


def _ssh_lines(port: socket, fingerprint: str, *, lan: bool) -> Iterator[str]:
    for host in hosts(lan=lan):
        words = _("Over SSH:  ssh -p {port} name@{host}")
        yield words.format(port=port.getsockname()[1], host=host)
    yield _("Host key:  {fingerprint}").format(fingerprint=fingerprint)


async def _open_ssh(
    stack: AsyncExitStack, battles: Battles, folder: Path, port: socket, address: str
) -> str:
    """Returns the fingerprint of the host's key."""
    if sys.platform == "win32":
        raise CannotHost(_("The SSH server needs Linux, macOS or another Unix."))
    from firephase_server.ssh.host_key import host_key
    from firephase_server.ssh.server import listening
    from firephase_server.ssh.service import Service, Words

    key = host_key(folder)
    words = Words(
        password=_("The server's password: "),
        wrong_password=_("That password is wrong."),
        too_many_attempts=_("Too many wrong passwords: wait a minute."),
        needs_terminal=_("The game needs a terminal: add -t to your ssh command."),
        full=_("The server is full: try again later."),
        idle=_("No key was pressed for a long time. Your battles are saved."),
        stopped=_("The server has stopped. Your battles are saved."),
        fault=_("The game hit a fault of its own. The battle is saved."),
        return_code=_("To return to your seats, log in with this before the @:  {login}"),
        unknown_code=_("No seats are saved under that return code. Is it typed right?"),
    )
    service = Service(battles, folder / "guests", (*OWN_COMMAND, "guest"), address, words)
    await stack.enter_async_context(listening(service, port, key))
    return key.get_fingerprint()
