"""Running a command that talks to a server, so that each failure is one line."""

import asyncio
import getpass
import os
import sys
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from firephase.locales import _
from firephase.protocol.problems import Denied, Problem
from firephase_client.connection.hosting import CannotHost
from firephase_client.connection.link import Server
from firephase_client.failure import Failure
from firephase_client.launch.progress import showing_progress
from firephase_client.problems import TROUBLES, describe

T = TypeVar("T")

PASSWORD_VARIABLE = "FIREPHASE_PASSWORD"


def run(job: Coroutine[Any, Any, T], address: str = "") -> T:
    """Runs the job to its end. Trouble with the server at `address` becomes a `Failure`."""
    try:
        return asyncio.run(job)
    except BrokenPipeError:
        raise  # our own output was closed, as by `head`: nothing to do with the server
    except (*TROUBLES, CannotHost) as trouble:
        raise Failure(describe(trouble, address)) from None


def password_from_environment() -> str | None:
    """The password that `FIREPHASE_PASSWORD` holds, if any."""
    return os.environ.get(PASSWORD_VARIABLE) or None


def new_password() -> str:
    """Asks at the terminal for a password to give a server."""
    if not sys.stdin.isatty():
        words = _("There is no terminal to ask for a password on. Set {variable}.")
        raise Failure(words.format(variable=PASSWORD_VARIABLE))
    if not (password := getpass.getpass(_("A password for the server: "))):
        raise Failure(_("The password is empty."))
    return password


async def with_passwords(address: str, enter: Callable[[Server, str | None], Awaitable[T]]) -> T:
    """Calls `enter` with the server and the battle's password, asking for each that is needed."""
    from firephase_client.connection.websocket import remote

    password = password_from_environment()
    server, asked = remote(address, password), set()
    while True:
        try:
            with showing_progress(server):
                return await enter(server, password)
        except Denied as denied:
            if (
                denied.code not in (Problem.PASSWORD, Problem.BATTLE_PASSWORD)
                or denied.code in asked
            ):
                raise
            if not sys.stdin.isatty():
                hint = _("Set {variable}.").format(variable=PASSWORD_VARIABLE)
                raise Failure(f"{describe(denied)} {hint}") from None
            asked.add(denied.code)
            if denied.code == Problem.PASSWORD:
                server.password = getpass.getpass(_("The server's password: "))
            else:
                password = getpass.getpass(_("The battle's password: "))
