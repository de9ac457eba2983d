"""Into a battle and out again."""

from functools import partial

from firephase.protocol.log import Log
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.ui.app import Firephase
from firephase_client.ui.battle.live_screen import LiveScreen


async def fight(app: Firephase, table: LocalSeats) -> None:
    """Until the player leaves, through any rematches. Raises whatever stopped play."""
    while True:
        screen = LiveScreen(table)
        rematch = await app.push_screen_wait(screen)
        if screen.trouble:
            raise screen.trouble
        if rematch is None:
            return
        from firephase_client.ui.flows.troubles import Cancelled, asking_passwords

        try:
            view, sit_down = table.view, partial(table.rematch, rematch)
            table = await asking_passwords(app, view.server, sit_down, view.password)
        except Cancelled:
            return


async def review(app: Firephase, log: Log) -> None:
    from firephase_client.ui.battle.replay_screen import ReplayScreen

    await app.push_screen_wait(ReplayScreen(log))
