"""`firephase` alone, which opens the menu, and `firephase play`."""

from functools import partial
from typing import Annotated

import typer

from firephase import __version__
from firephase_client.cli.common import Rules, Wanted, app
from firephase_client.cli.display import Ascii, Lang
from firephase_client.cli.screen import require_terminal, show

HOT_SEAT = "hotseat"


@app.callback(invoke_without_command=True, epilog="Example: firephase play skirmish")
def menu(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    lang: Lang = None,
    ascii_: Ascii = False,
) -> None:
    """A two-player tactics game for the terminal. With no command, it opens the menu."""
    if version:
        print(f"firephase {__version__}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    from firephase import load_ruleset
    from firephase_client.cli.embedded import Embedded
    from firephase_client.cli.running import run
    from firephase_client.ui.flows.menu import main_menu

    async def session() -> None:
        async with Embedded(load_ruleset()) as hosting:
            await show(main_menu, hosting)

    run(session())


@app.command(epilog="Example: firephase play skirmish --side empire --against veteran")
def play(
    mission: Annotated[str, typer.Argument(help="A mission's id, or a scenario file.")],
    side: Wanted = None,
    against: Annotated[
        str, typer.Option(metavar="LEVEL", help="random, regular, veteran or hotseat.")
    ] = "regular",
    rules: Rules = None,
    lang: Lang = None,
    ascii_: Ascii = False,
) -> None:
    """Play a mission at this terminal, against a bot or hot-seat."""
    from firephase import load_mission, load_ruleset
    from firephase.bots import LEVELS
    from firephase.files.names import unknown
    from firephase_client.cli.embedded import Embedded
    from firephase_client.cli.running import run
    from firephase_client.connection.solo import start_solo
    from firephase_client.settings import Settings
    from firephase_client.ui.flows.battle import fight

    level = against.lower().replace("-", "")
    if level not in (*LEVELS, HOT_SEAT):
        raise typer.BadParameter(unknown("opponent", against, (*LEVELS, HOT_SEAT)))
    scenario = load_mission(mission, load_ruleset(rules))
    require_terminal()

    async def session() -> None:
        async with Embedded(scenario.ruleset) as hosting:
            name, bot = Settings.load().player_name, None if level == HOT_SEAT else level
            table = await start_solo(hosting.solo(), scenario, side or scenario.first, name, bot)
            await show(partial(fight, table=table), hosting)

    run(session())
