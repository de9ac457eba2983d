"""When something fails on the way, the user is told why and stays in the game."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from firephase.locales import _
from firephase.protocol.problems import Denied, Problem
from firephase_client.connection.hosting import CannotHost
from firephase_client.connection.link import Server
from firephase_client.problems import TROUBLES, describe
from firephase_client.ui.app import Firephase
from firephase_client.ui.pages.ask import Ask
from firephase_client.ui.pages.dialogs import Confirm

T = TypeVar("T")

_LONGEST_PASSWORD = 200


class Cancelled(Exception):
    """The user backed out."""


@asynccontextmanager
async def telling_troubles(app: Firephase, address: str = "") -> AsyncIterator[None]:
    try:
        yield
    except Cancelled:
        pass
    except (*TROUBLES, CannotHost) as trouble:
        await app.push_screen_wait(Confirm(_("That did not work"), describe(trouble, address)))


async def asking_passwords(
    app: Firephase,
    server: Server,
    enter: Callable[[str | None], Awaitable[T]],
    password: str | None = None,
) -> T:
    """Calls `enter` with the battle's password, asking for that and the server's as needed."""
    while True:
        try:
            return await enter(password)
        except Denied as denied:
            if denied.code not in (Problem.PASSWORD, Problem.BATTLE_PASSWORD):
                raise
            typed = await app.push_screen_wait(
                Ask(describe(denied), longest=_LONGEST_PASSWORD, secret=True)
            )
            if not typed:
                raise Cancelled from None
            if denied.code == Problem.PASSWORD:
                server.password = typed
            else:
                password = typed
