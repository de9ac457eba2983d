"""Running a command that talks to a server, so that each failure is one line."""

import asyncio
import getpass
import os
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

from firephase.locales import _
from firephase_client.connection.hosting import CannotHost
from firephase_client.failure import Failure
from firephase_client.problems import TROUBLES, describe

T = TypeVar("T")

PASSWORD_VARIABLE = "FIREPHASE_PASSWORD"
BATTLE_PASSWORD_VARIABLE = "FIREPHASE_BATTLE_PASSWORD"


def run(job: Coroutine[Any, Any, T], address: str = "") -> T:
    """Runs the job to its end. Trouble with the server at `address` becomes a `Failure`."""
    try:
        return asyncio.run(job)
    except BrokenPipeError:
        raise  # our own output was closed, as by `head`: nothing to do with the server
    except (*TROUBLES, CannotHost) as trouble:
        raise Failure(describe(trouble, address)) from None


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
