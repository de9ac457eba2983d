"""`firephase play`."""

from functools import partial
from pathlib import Path

import click

from firephase.bots import LEVELS
from firephase.files.house_rules import with_house_rules
from firephase.files.missions import day_of, today
from firephase.files.names import unknown
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side
from firephase.rules.setup.armies import Army
from firephase_client.cli.options import (
    HouseRules,
    ascii_option,
    complete_level,
    house_rules_option,
    mission_argument,
    own_army_option,
    rules_option,
    side_option,
)
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.launch.running import require_terminal, run, run_screen, show
from firephase_client.my_battles.daily import LEVEL
from firephase_client.user.saved_armies import ArmyFile
from firephase_client.user.settings import Settings
from firephase_client.user.shelf import open_mission

HOT_SEAT = "hotseat"


@click.command(epilog="Example: firephase play skirmish --side empire --against veteran")
@mission_argument
@side_option
@click.option(
    "--against",
    metavar="LEVEL",
    help="random, regular (the default), veteran, master or hotseat.",
    shell_complete=complete_level,
)
@own_army_option
@rules_option
@house_rules_option
@ascii_option
def play(
    mission: str,
    side: Side | None,
    against: str | None,
    army: ArmyFile | None,
    rules: Path | None,
    house_rules: HouseRules,
) -> None:
    """Play a mission at this terminal, against a bot or hot-seat."""
    day = day_of(mission)
    against = against or (LEVEL if day else "regular")
    level = against.lower().replace("-", "")
    if level not in (*LEVELS, HOT_SEAT):
        raise click.BadParameter(unknown("opponent", against, (*LEVELS, HOT_SEAT)))
    own = open_mission(mission, rules)
    scenario = with_house_rules(own, house_rules)
    side = side or (army.side if army else scenario.first)
    armies = {side: army.fitted(scenario, side)} if army else {}
    require_terminal()
    if day == today() and (level, side, rules) == (LEVEL, scenario.first, None) and scenario is own:
        from firephase_client.ui.flows.daily import daily  # `--help` needs no screen.

        run_screen(partial(daily, at_once=True))
    else:
        run(_solo(scenario, side, None if level == HOT_SEAT else level, armies))


async def _solo(scenario: Scenario, side: Side, bot: str | None, armies: dict[Side, Army]) -> None:
    from firephase_client.ui.flows.battle import fight  # `--help` needs no screen.

    async with Embedded() as hosting:
        seats = await start_solo(hosting, scenario, side, Settings.load().player_name, bot)
        await show(partial(fight, seats=seats, armies=armies), hosting)
