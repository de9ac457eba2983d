"""Into a battle and out again."""

from firephase.protocol.log import Log
from firephase_client.connection.table import Table
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.live_screen import LiveScreen


async def fight(app: Firephase, table: Table) -> None:
    """Until the player leaves, through any rematches. Raises whatever stopped play."""
    while True:
        screen = LiveScreen(table)
        rematch = await app.push_screen_wait(screen)
        if screen.trouble:
            raise screen.trouble
        if rematch is None:
            return
        table = await table.rematch(rematch)


async def review(app: Firephase, log: Log) -> None:
    from firephase_client.ui.battle.replay_screen import ReplayScreen

    await app.push_screen_wait(ReplayScreen(log))
