"""At the terminal, before any screen opens: the questions, and a bar for a long wait."""

import getpass
import shlex
import sys
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import cache, partial
from typing import TypeVar

import click

from firephase.files.text import FileError
from firephase.locales import _
from firephase.plain import plain
from firephase.protocol.problems import Denied, Problem
from firephase_client.connection.admission import admitted, seat_in_use
from firephase_client.connection.link import Server
from firephase_client.connection.trust import NewAddress
from firephase_client.connection.websocket import remote
from firephase_client.failure import Failure, warn
from firephase_client.launch.running import (
    BATTLE_PASSWORD_VARIABLE,
    PASSWORD_VARIABLE,
    password_from_environment,
)
from firephase_client.problems import describe, name_fault
from firephase_client.seats.seat import Seat
from firephase_client.user.settings import Settings

T = TypeVar("T")


class TerminalAsker:
    """Asks at the terminal.

    With none, a question is a `Failure` that says how to answer it in advance.
    """

    def __init__(self) -> None:
        self._asked: set[str] = set()

    async def password(self, denied: Denied) -> str:
        """Asks once for each kind. A wrong one ends the command."""
        if denied.code in self._asked:
            raise denied
        for_server = denied.code == Problem.PASSWORD
        if not sys.stdin.isatty():
            variable = PASSWORD_VARIABLE if for_server else BATTLE_PASSWORD_VARIABLE
            hint = _("Set {variable}.").format(variable=variable)
            raise Failure(f"{describe(denied)} {hint}") from None
        self._asked.add(denied.code)
        if for_server:
            return getpass.getpass(_("The server's password: "))
        return getpass.getpass(_("The battle's password: "))

    async def confirm_address(self, new: NewAddress) -> None:
        """Asks whether the token may go. With nobody to ask, it stays here."""
        if not sys.stdin.isatty():
            raise Failure(f"{describe(new)} " + _("Run this at a terminal, to be asked."))
        print(describe(new), file=sys.stderr)
        if not click.confirm(_("Is this the same server?"), err=True):
            raise Failure(_("The token was not sent.")) from None

    async def confirm_takeover(self, seat: Seat) -> None:
        """Asks whether to take the seat. Naming its player on the command line is a yes."""
        if not sys.stdin.isatty():
            hint = _("Add --name {name} to take it over.")
            raise Failure(f"{seat_in_use(seat)} {hint.format(name=shlex.quote(plain(seat.name)))}")
        print(seat_in_use(seat), file=sys.stderr)
        if not click.confirm(_("Take the seat over?"), default=True, err=True):
            raise Failure(_("The seat stays where it is."))

    async def wait(self, server: Server, job: Awaitable[T]) -> T:
        """Returns the job's result. A long catch-up gets a bar, which leaves no trace."""

        @cache
        def bar() -> Callable[..., None]:
            # Few battles are long enough to need a bar, which takes 20 ms to import.
            from rich.console import Console
            from rich.progress import Progress

            progress = shown.enter_context(Progress(console=Console(stderr=True), transient=True))
            return partial(progress.update, progress.add_task(_("Checking the battle so far")))

        silent = server.on_progress
        if sys.stderr.isatty():
            server.on_progress = lambda done, total: bar()(completed=done, total=total)
        try:
            with ExitStack() as shown:
                return await job
        finally:
            server.on_progress = silent


def server_at(address: str) -> Server:
    """Returns the server at this address, with the environment's password. Raises `BadAddress`."""
    return remote(address, password_from_environment())


async def entering(
    server: Server, enter: Callable[[str | None], Awaitable[T]], known: str | None = None
) -> T:
    """Does `admitted` at the terminal. With no `known` password, it tries the environment's."""
    preset = password_from_environment(BATTLE_PASSWORD_VARIABLE) or password_from_environment()
    return await admitted(TerminalAsker(), server, enter, known or preset)


def own_name() -> str:
    """Returns the name in the settings. The first time, it is asked for and kept."""
    settings = Settings.load()
    while not settings.name:
        question = _("Your name, as other players will see it")
        name = click.prompt(question, settings.player_name, err=True).strip()
        if fault := name_fault(name):
            print(fault, file=sys.stderr)
            continue
        settings.name = name
        try:
            settings.save()
        except FileError as error:  # then it is only asked again next time
            warn(error)
    return settings.name
