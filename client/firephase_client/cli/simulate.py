"""`firephase simulate`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from firephase_client.cli.common import Failure, Json, Rules, app

Level = Annotated[
    str, typer.Option(metavar="LEVEL", help="Its bot: random, regular, veteran or FILE.py:Class.")
]


@app.command(epilog="Example: firephase simulate skirmish --empire veteran --games 40 --seed 7")
def simulate(
    mission: Annotated[str, typer.Argument(metavar="MISSION", help="A built-in id, or a file.")],
    empire: Level = "regular",
    steel: Level = "regular",
    games: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="Battles.")] = 100,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed, the same result.")] = 0,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Processes; by default one to a core.")
    ] = None,
    rules: Rules = None,
    as_json: Json = False,
) -> None:
    """Let two bots fight a mission many times, and report wins, length and losses."""
    import json

    from firephase import Side, load_mission, load_ruleset
    from firephase.bots import make_bot
    from firephase.bots.simulation import BotError, Tally
    from firephase_client.simulation.pool import run_games
    from firephase_client.simulation.report import as_data, as_lines

    scenario = load_mission(mission, load_ruleset(rules) if rules else None)
    levels = {Side.EMPIRE: empire, Side.STEEL: steel}
    tally = Tally()
    try:
        with redirect_stdout(sys.stderr):
            for level in levels.values():
                make_bot(level)
    except ValueError as error:
        raise Failure(str(error)) from None
    try:
        with typer.progressbar(
            length=games, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as bar:
            for batch in run_games(scenario, levels, seed, games, jobs):
                tally.add(batch)
                bar.update(batch.games)
    except BotError as error:
        raise Failure(str(error)) from None
    if as_json:
        print(json.dumps({"mission": mission, "seed": seed, "bots": levels, **as_data(tally)}))
    else:
        print("\n".join(as_lines(scenario, levels, seed, tally)))
