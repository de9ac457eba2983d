"""Opening a server's SSH port. It needs Unix, so its parts are imported only when asked for."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from socket import socket

from firephase.locales import _
from firephase_client.connection.hosting import CannotHost
from firephase_server.guests import Guests
from firephase_server.lobby.battles import Battles
from firephase_server.net.host_key import HostKey


def open_ssh(
    battles: Battles,
    folder: Path,
    port: socket,
    key: HostKey,
    admits: Callable[[str], bool],
    command: Sequence[str],
    address: str,
    new_connection: Callable[[], asyncio.Protocol],
) -> AbstractAsyncContextManager[None]:
    """Takes guests and ssh:// clients. `command` forks their games, which dial `address`."""
    if sys.platform == "win32":
        raise CannotHost(_("The SSH server needs Linux, macOS or another Unix."))
    from firephase_server.ssh.forks import ForkServer
    from firephase_server.ssh.reception import Service, Words
    from firephase_server.ssh.server import listening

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
        played_before=_("{name} has a seat here. If you have lost its code, ask the host."),
        unknown_code=_("No seats are saved under that return code. Is it typed right?"),
        code=_("Your return code (or just Enter, if you are new): "),
    )
    forks = ForkServer(command)
    service = Service(battles, Guests(folder), forks, address, words, new_connection, admits)
    return listening(service, port, key)
