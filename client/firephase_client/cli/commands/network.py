"""`firephase join`, `watch` and `bot`."""

from typing import Any

import click

from firephase.bots import make_bot
from firephase.locales import _
from firephase.protocol.entries import MAX_DAYS
from firephase_client.cli.options import (
    address_argument,
    ascii_option,
    battle_argument,
    complete_level,
    house_rules_option,
    mission_option,
    name_option,
    own_army_option,
    side_option,
)
from firephase_client.failure import Failure
from firephase_client.launch.connect import SeatWanted, open_lobby, open_seat, open_view
from firephase_client.launch.headless import print_battle, run_bot
from firephase_client.launch.running import run

days_option = click.option(
    "--days",
    type=click.IntRange(1, MAX_DAYS),
    metavar="N",
    help="For a new battle: play by correspondence, with this many days a turn.",
)
set_password_option = click.option(
    "--set-password",
    "locking",
    is_flag=True,
    help="For a new battle: give it a password, from a prompt or FIREPHASE_BATTLE_PASSWORD.",
)


@click.command(epilog="Example: firephase join 192.168.1.20 friday --mission skirmish")
@address_argument
@battle_argument(required=False)
@mission_option
@days_option
@house_rules_option
@set_password_option
@side_option
@own_army_option
@name_option
@ascii_option
def join(address: str, **options: Any) -> None:
    """Open a server's lobby, or take a seat in a battle, creating it if need be."""
    wanted = SeatWanted(**options)
    given = {
        "--army": wanted.army,
        "--days": wanted.days,
        "--house-rules": wanted.house_rules is not None,
        "--set-password": wanted.locking,
    }
    if wanted.battle:
        run(open_seat(address, wanted), address)
    elif option := next(filter(given.get, given), None):
        raise click.UsageError(_("{option} needs a battle's name").format(option=option))
    else:
        run(open_lobby(address, wanted.name), address)


@click.command(epilog="Example: firephase watch 192.168.1.20 friday --plain")
@address_argument
@battle_argument(required=False)
@click.option("--plain", is_flag=True, help="Print the log from its start, and exit at the result.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print each entry of the log as a line of JSON."
)
@name_option
@ascii_option
def watch(address: str, battle: str | None, plain: bool, as_json: bool, name: str | None) -> None:
    """Watch a battle. A spectator can change nothing."""
    if plain or as_json:
        run(print_battle(address, battle, as_json=as_json), address)
    elif battle:
        run(open_view(address, battle, name), address)
    else:
        run(open_lobby(address, name, watching=True), address)


@click.command(epilog="Example: firephase bot localhost friday --level veteran")
@address_argument
@battle_argument()
@mission_option
@days_option
@house_rules_option
@set_password_option
@click.option(
    "--level",
    default="regular",
    metavar="L",
    help="random, regular, veteran, master or file.py:Class.",
    shell_complete=complete_level,
)
@side_option
@own_army_option
@name_option
@click.option(
    "--pace",
    default=0.5,
    type=click.FloatRange(0, 3600),
    metavar="SECONDS",
    help="The wait between orders.",
)
@click.option("--one-turn", is_flag=True, help="Exit as soon as the battle waits for someone else.")
def bot(address: str, level: str, pace: float, one_turn: bool, **options: Any) -> None:
    """Seat a bot in a battle, creating it if need be. It exits at the result."""
    try:
        player = make_bot(level)
    except ValueError as error:
        raise Failure(str(error)) from None
    run(run_bot(address, SeatWanted(**options), player, level, pace, one_turn=one_turn), address)
