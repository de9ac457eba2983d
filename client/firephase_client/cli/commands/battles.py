"""`firephase battles`, `forget`, `delete` and `readmit`."""

from pathlib import Path

import click

from firephase_client.cli.options import battle_argument, json_option, lang_option
from firephase_client.hosting.own_battles import forget_battle, own_battles
from firephase_client.hosting.stored import delete_stored, readmit_stored
from firephase_client.launch.running import run
from firephase_client.reports import battles as report
from firephase_client.reports.columns import show, show_json

yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")


@click.command(epilog="Example: firephase battles --json")
@json_option
@lang_option
def battles(as_json: bool) -> None:
    """List your battles, here and on any server. Those that wait for you come first."""
    found = run(own_battles())
    if as_json:
        show_json([report.as_json(battle) for battle in found])
    else:
        show(report.as_lines(found))


@click.command(epilog="Example: firephase forget friday")
@battle_argument()
@click.option("--at", "address", metavar="ADDRESS", help="Its server, if several have the name.")
@yes_option
@lang_option
def forget(battle: str, address: str | None, yes: bool) -> None:
    """Remove one of your battles from this computer. If nobody has joined it, withdraw it."""
    run(forget_battle(battle, address, asking=not yes), address or battle)


@click.command(epilog="Example: firephase delete friday --data /var/lib/firephase")
@battle_argument()
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="The server's folder.")
@yes_option
@lang_option
def delete(battle: str, data: Path | None, yes: bool) -> None:
    """Delete a battle that you host, finished or not. The server may be running."""
    print(delete_stored(data, battle, asking=not yes))


@click.command(epilog="Example: firephase readmit friday ann")
@battle_argument()
@click.argument("player")
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="The server's folder.")
@lang_option
def readmit(battle: str, player: str, data: Path | None) -> None:
    """Give an SSH guest of yours a new return code, in place of the code or key that he lost."""
    print(readmit_stored(data, battle, player))
