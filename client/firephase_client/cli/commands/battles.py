"""`firephase battles`, `forget`, `delete` and `export`."""

import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

import click
from msgspec import to_builtins

from firephase.locales import _
from firephase.plain import plain
from firephase.words.names import side_name
from firephase_client.cli.options import PATH, battle_argument, json_option
from firephase_client.failure import require_yes
from firephase_client.hosting.stored import delete_stored, readmit_stored, stored_log
from firephase_client.launch.headless import fetch_log
from firephase_client.launch.own_battles import forget_battle, own_battles
from firephase_client.launch.running import run
from firephase_client.my_battles import words
from firephase_client.my_battles.battle import MyBattle
from firephase_client.reports.columns import Words, columns, show, show_json
from firephase_client.user.saving import AnotherBattle, is_page, save_battle

data_option = click.option("--data", type=PATH, metavar="DIR", help="The server's folder.")
yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")


@click.command(epilog="Example: firephase battles --wait && notify-send Firephase")
@click.option("--wait", is_flag=True, help="First wait until a battle on a server waits for you.")
@json_option
def battles(wait: bool, as_json: bool) -> None:
    """List your battles, here and on any server. Those that wait for you come first."""
    found = run(own_battles(wait=wait))
    if as_json:
        show_json([_battle_json(battle) for battle in found])
    else:
        show(_battle_lines(found))


@click.command(epilog="Example: firephase forget friday")
@battle_argument()
@click.option("--at", "address", metavar="ADDRESS", help="Its server, if several have the name.")
@yes_option
def forget(battle: str, address: str | None, yes: bool) -> None:
    """Remove one of your battles from this computer. If nobody has joined it, withdraw it."""
    run(forget_battle(battle, address, asking=not yes), address or battle)


@click.command(epilog="Example: firephase delete friday --data /var/lib/firephase")
@battle_argument()
@data_option
@yes_option
def delete(battle: str, data: Path | None, yes: bool) -> None:
    """Delete a battle that you host, finished or not. The server may be running."""
    print(delete_stored(data, battle, asking=not yes))


@click.command(epilog="Example: firephase readmit friday ann")
@battle_argument()
@click.argument("player")
@data_option
def readmit(battle: str, player: str, data: Path | None) -> None:
    """Give an SSH guest of yours a new return code, in place of the code or key that he lost."""
    print(readmit_stored(data, battle, player))


@click.command(epilog="Example: firephase export friday friday.jsonl --from 192.168.1.20")
@battle_argument()
@click.argument(
    "file",
    type=PATH,
    help="A record, in JSON Lines. If its name ends in .html, a replay for any browser.",
)
@data_option
@click.option("--from", "address", metavar="ADDRESS", help="Fetch it from a server.")
@click.option("--force", is_flag=True, help="Replace another battle's file without asking.")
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


def _battle_json(battle: MyBattle) -> dict[str, object]:
    """Returns the battle with the keys that docs/correspondence.md lists."""
    listing, played = battle.listing, datetime.fromtimestamp(int(battle.played), UTC)
    return {
        "battle": battle.name,
        "address": battle.address,
        "status": battle.status or "unknown",
        "your_turn": battle.your_turn,
        "may_claim": battle.may_claim,
        "side": battle.side,
        "bot": battle.seat.bot if battle.seat else None,
        "opponent": battle.opponent,
        "mission": battle.mission,
        "turn": listing.turn if listing else None,
        "campaign": to_builtins(listing.campaign) if listing else None,
        "days": listing.days if listing else None,
        "seconds_left": None if battle.left is None else round(battle.left),
        "result": battle.outcome,
        "played": played.isoformat() if battle.played else None,
        "cause": battle.silence,
    }


def _battle_lines(battles: Sequence[MyBattle]) -> Iterator[Words]:
    """Yields a table of the battles, and then how many wait for the user."""
    if not battles:
        yield _("You have no battles yet.")
        return
    titles = [_("Battle"), _("State"), _("Left"), _("Opponent"), _("Side"), _("Mission")]
    yield from columns([[*titles, _("Date"), _("Where")], *map(_cells, battles)])
    if waiting := sum(battle.waits for battle in battles):
        yield words.waiting(waiting).capitalize() + "."


def _cells(battle: MyBattle) -> list[str]:
    return [
        plain(battle.name),
        words.state(battle),
        words.deadline(battle),
        words.opponent(battle),
        side_name(battle.side) if battle.side else "",
        words.mission(battle),
        words.date(battle),
        plain(battle.address) or _("this terminal"),
    ]
