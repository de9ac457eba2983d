"""Opening the game's screen from a command."""

import sys
from typing import TYPE_CHECKING

from firephase.locales import _
from firephase_client.failure import Failure
from firephase_client.garbage_collection import settle_memory
from firephase_client.launch.asked import Asked
from firephase_client.user.settings import Settings

if TYPE_CHECKING:
    from firephase_client.connection.hosting import Hosting
    from firephase_client.ui.app import Flow


def require_terminal() -> None:
    """Raises `Failure` unless there is a terminal to play on."""
    if not sys.stdin.isatty():
        raise Failure(
            _("The game needs a terminal. Over ssh, add -t; in a script, use watch --plain.")
        )


async def show(flow: "Flow", hosting: "Hosting | None" = None) -> None:
    """Runs the game's screen through this flow, until it ends."""
    # A command that shows no screen is spared Textual's 200 ms.
    from firephase_client.ui.app import Firephase

    require_terminal()
    app = Firephase(
        flow,
        Settings.load_or_stand_in(),
        hosting,
        force_ascii=Asked.ascii,
        open_hosting=Asked.open_hosting,
    )
    settle_memory()
    await app.run_async()
    if app.exit_message:
        raise Failure(app.exit_message)
    if app.return_code:  # a signal ended it
        sys.exit(app.return_code)
