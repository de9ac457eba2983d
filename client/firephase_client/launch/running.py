"""Running a command, with the game's screen or with none, so that each failure is one line."""

import asyncio
import getpass
import os
import sys
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any, TypeVar

from firephase.locales import _
from firephase_client.failure import Failure
from firephase_client.garbage_collection import settle_memory
from firephase_client.launch.asked import Asked
from firephase_client.problems import TROUBLES, describe
from firephase_client.user.settings import Settings

T = TypeVar("T")

PASSWORD_VARIABLE = "FIREPHASE_PASSWORD"
BATTLE_PASSWORD_VARIABLE = "FIREPHASE_BATTLE_PASSWORD"
if TYPE_CHECKING:
    from firephase_client.hosting.embedded import Embedded
    from firephase_client.ui.app import Flow


def run(job: Coroutine[Any, Any, T], address: str = "") -> T:
    """Runs the job to its end. Trouble with the server at `address` becomes a `Failure`."""
    try:
        return asyncio.run(job)
    except BrokenPipeError:
        raise  # our own output was closed, as by `head`: nothing to do with the server
    except TROUBLES as trouble:
        raise Failure(describe(trouble, address)) from None


def run_screen(flow: "Flow") -> None:
    """Runs a command that is all on the screen."""
    run(show(flow))


def password_from_environment(variable: str = PASSWORD_VARIABLE) -> str | None:
    """Returns the password that the variable holds, if any."""
    return os.environ.get(variable) or None


def new_password(prompt: str, variable: str = PASSWORD_VARIABLE) -> str:
    """Asks at the terminal for a password to give a server or a battle."""
    if not sys.stdin.isatty():
        words = _("There is no terminal to ask for a password on. Set {variable}.")
        raise Failure(words.format(variable=variable))
    if not (password := getpass.getpass(prompt)):
        raise Failure(_("The password is empty."))
    return password


def require_terminal() -> None:
    """Raises `Failure` unless there is a terminal to play on."""
    if not sys.stdin.isatty():
        raise Failure(
            _("The game needs a terminal. Over ssh, add -t; in a script, use watch --plain.")
        )


async def show(flow: "Flow", hosting: "Embedded | None" = None) -> None:
    """Runs the game's screen through this flow, and at its end stops this process's servers."""
    # A command that shows no screen is spared Textual's 200 ms.
    from firephase_client.hosting.embedded import Embedded
    from firephase_client.ui.app import Firephase

    require_terminal()
    async with hosting or Embedded() as servers:
        app = Firephase(flow, Settings.load_or_stand_in(), servers, force_ascii=Asked.ascii)
        settle_memory()
        await app.run_async()
    if app.exit_message:
        raise Failure(app.exit_message)
    if app.return_code:  # a signal ended it
        sys.exit(app.return_code)
