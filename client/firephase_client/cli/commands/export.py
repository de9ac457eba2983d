"""`firephase export`."""

import sys
from pathlib import Path

import click

from firephase.locales import _
from firephase_client.cli.options import battle_argument, lang_option
from firephase_client.consent import require_yes
from firephase_client.hosting.stored import stored_log
from firephase_client.launch.headless import fetch_log
from firephase_client.launch.running import run
from firephase_client.user.saving import AnotherBattle, is_page, save_battle


@click.command(epilog="Example: firephase export friday friday.jsonl --from 192.168.1.20")
@battle_argument()
@click.argument(
    "file",
    type=click.Path(path_type=Path),
    help="A record, in JSON Lines. If its name ends in .html, a replay for any browser.",
)
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="The server's folder.")
@click.option("--from", "address", metavar="ADDRESS", help="Fetch it from a server.")
@click.option("--force", is_flag=True, help="Replace another battle's file without asking.")
@lang_option
def export(battle: str, file: Path, data: Path | None, address: str | None, force: bool) -> None:
    """Write a battle's record: its rules, every order and every die, and no secret."""
    if data and address:
        raise click.BadParameter(_("give --data or --from, not both"))
    log = run(fetch_log(address, battle), address) if address else stored_log(data, battle)
    if is_page(file) and sys.stderr.isatty():  # That of a large battle takes seconds.
        print(_("Making the page…"), file=sys.stderr)
    try:
        save_battle(log, file, force=force)
    except AnotherBattle as another:
        require_yes(*another.question(), "--force")
        save_battle(log, file, force=True)
    print(_("Wrote {file}. Last hash: {hash}").format(file=file, hash=log.last.hash))
