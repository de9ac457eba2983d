"""What every flow needs to put a battle on the screen."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar

from firephase_client.connection.hosting import Hosting
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.mode import Mode
from firephase_client.ui.battle.screen import BattleScreen

T = TypeVar("T")


async def run_mode(app: Firephase, mode: Mode[T]) -> T:
    """Shows the battle screen in this mode, and returns what the mode closes it with."""

    async def settings() -> None:
        # These pages would add 9 ms to the first frame.
        from firephase_client.ui.flows.settings import edit_settings

        await edit_settings(app)

    return await app.push_screen_wait(BattleScreen(mode, settings))


@asynccontextmanager
async def own_hosting(app: Firephase) -> AsyncIterator[Hosting]:
    """An SSH guest has a server of his own only while he needs one."""
    if app.hosting:
        yield app.hosting
        return
    assert app.open_hosting
    async with app.open_hosting() as app.hosting:
        try:
            yield app.hosting
        finally:
            app.hosting = None
