"""What every flow needs to put a battle on the screen."""

from typing import TypeVar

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
