"""Opening the screen with a server inside this process.

Screens are imported late, since they take 300 ms: `--help` needs none, and `play` not the menu's.
"""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from firephase import Scenario, Side
from firephase.rules.setup.armies import Army
from firephase_client.connection.solo import start_solo
from firephase_client.hosting import open_hosting
from firephase_client.launch.running import show
from firephase_client.user.settings import Settings

if TYPE_CHECKING:
    from firephase_client.ui.app import Flow


async def open_screen(flow: "Flow") -> None:
    """Shows the flow until it ends."""
    async with open_hosting() as hosting:
        await show(flow, hosting)


async def open_solo(
    scenario: Scenario, side: Side, bot: str | None, armies: Mapping[Side, Army]
) -> None:
    """Shows a new battle against the bot of this level, or hot-seat with none."""
    from firephase_client.ui.flows.battle import fight

    async with open_hosting() as hosting:
        name = Settings.load().player_name
        seats = await start_solo(hosting, scenario, side, name, bot)
        await show(partial(fight, seats=seats, armies=armies), hosting)
