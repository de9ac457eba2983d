"""`firephase join`, `watch` and `bot`."""

from typing import Annotated

import typer

from firephase_client.cli.common import Address, Failure, Mission, Name, Wanted, app
from firephase_client.cli.display import Ascii, Lang

OptionalBattle = Annotated[str | None, typer.Argument(help="The battle's name.")]


@app.command(epilog="Example: firephase join 192.168.1.20 friday --mission skirmish")
def join(
    address: Address,
    battle: OptionalBattle = None,
    mission: Mission = None,
    side: Wanted = None,
    name: Name = None,
    lang: Lang = None,
    ascii_: Ascii = False,
) -> None:
    """Open a server's lobby, or take a seat in a battle, creating it if need be."""
    from firephase_client.cli.entering import open_lobby, open_seat
    from firephase_client.cli.running import run

    job = open_seat(address, battle, mission, side, name) if battle else open_lobby(address, name)
    run(job, address)


@app.command(epilog="Example: firephase watch 192.168.1.20 friday --plain")
def watch(
    address: Address,
    battle: OptionalBattle = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Print the log from its start, and exit at the result.")
    ] = False,
    name: Name = None,
    lang: Lang = None,
    ascii_: Ascii = False,
) -> None:
    """Watch a battle. A spectator can change nothing."""
    from firephase_client.cli.entering import open_lobby, open_view
    from firephase_client.cli.headless import print_battle
    from firephase_client.cli.running import run

    if plain:
        run(print_battle(address, battle), address)
    else:
        run(
            open_view(address, battle, name)
            if battle
            else open_lobby(address, name, watching=True),
            address,
        )


@app.command(epilog="Example: firephase bot localhost friday --level veteran")
def bot(
    address: Address,
    battle: Annotated[str, typer.Argument(help="The battle's name.")],
    mission: Mission = None,
    level: Annotated[
        str, typer.Option(metavar="L", help="random, regular, veteran, or file.py:Class.")
    ] = "regular",
    side: Wanted = None,
    name: Name = None,
    pace: Annotated[
        float, typer.Option(min=0, max=3600, metavar="SECONDS", help="The wait between orders.")
    ] = 0.5,
    lang: Lang = None,
) -> None:
    """Seat a bot in a battle, creating it if need be. It exits at the result."""
    from firephase.bots import make_bot
    from firephase_client.cli.headless import run_bot
    from firephase_client.cli.running import run

    try:
        player = make_bot(level)
    except ValueError as error:
        raise Failure(str(error)) from None
    run(run_bot(address, battle, mission, side, name, player, level, pace), address)
