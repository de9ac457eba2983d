"""`firephase simulate`."""

import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import click

from firephase.bots import make_bot
from firephase.bots.simulation import BotError
from firephase.bots.tally import Tally
from firephase.files.house_rules import with_house_rules
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.units import Side
from firephase.words.names import named
from firephase_client.cli.options import (
    HouseRules,
    army_option,
    complete_level,
    house_rules_option,
    json_option,
    mission_argument,
    rules_option,
)
from firephase_client.failure import Failure
from firephase_client.reports.columns import show, show_json
from firephase_client.reports.simulate import tally_json, tally_lines, wars_json, wars_lines
from firephase_client.simulation import Series, run_games
from firephase_client.user.saved_armies import ArmyFile
from firephase_client.user.shelf import open_mission

_level_option = partial(
    click.option,
    default="regular",
    metavar="LEVEL",
    shell_complete=complete_level,
    help="Its bot: random, regular, veteran, master or FILE.py:Class.",
)
_army_option = partial(army_option, help="Its army. By default the bot draws up its own.")


@click.command(epilog="Example: firephase simulate skirmish --empire veteran --games 40 --seed 7")
@mission_argument
@_level_option("--empire")
@_level_option("--steel")
@_army_option("--empire-army")
@_army_option("--steel-army")
@click.option(
    "--games",
    default=100,
    type=click.IntRange(1, 1000000),
    metavar="N",
    help="Battles, or whole campaigns.",
)
@click.option("--seed", default=0, metavar="S", help="The same seed, the same result.")
@click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Processes; by default one to a core."
)
@rules_option
@house_rules_option
@json_option
def simulate(
    mission: str,
    empire: str,
    steel: str,
    empire_army: ArmyFile | None,
    steel_army: ArmyFile | None,
    games: int,
    seed: int,
    jobs: int | None,
    rules: Path | None,
    house_rules: HouseRules,
    as_json: bool,
) -> None:
    """Let two bots fight a mission many times, and report wins, length and losses."""
    scenario = with_house_rules(open_mission(mission, rules), house_rules)
    levels = {Side.EMPIRE: empire, Side.STEEL: steel}
    files = {Side.EMPIRE: empire_army, Side.STEEL: steel_army}
    armies = {side: file.fitted(scenario, side) for side, file in files.items() if file}
    series, tally = Series(mission, scenario, levels, seed, armies), Tally()
    try:
        with redirect_stdout(sys.stderr):
            for level in levels.values():
                make_bot(level)
    except ValueError as error:
        raise Failure(str(error)) from None
    try:
        with click.progressbar(
            length=games, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as bar:
            for batch in run_games(series, games, jobs):
                tally.add(batch)
                bar.update(1)
    except BotError as error:
        raise Failure(str(error)) from None
    title = mission.lower() if series.draws_maps else named(scenario.name)
    if as_json:
        asked = {"mission": mission, "seed": seed, "bots": levels}
        sums = wars_json(scenario, tally) if isinstance(scenario, Campaign) else tally_json(tally)
        show_json({**asked, "house_rules": scenario.house_rules, **sums})
    elif isinstance(scenario, Campaign):
        show(wars_lines(title, scenario, levels, seed, tally, by_id=series.draws_maps))
    else:
        show(tally_lines(title, scenario, levels, seed, tally))
