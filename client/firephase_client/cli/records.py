"""`firephase export`, `verify` and `replay`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from firephase_client.cli.common import Failure, app
from firephase_client.cli.display import Ascii, Lang
from firephase_client.cli.screen import show
from firephase_client.locales import _

Record = Annotated[Path, typer.Argument(metavar="FILE", help="A record, in JSON Lines.")]


@app.command(epilog="Example: firephase export friday friday.jsonl --from 192.168.1.20")
def export(
    battle: Annotated[str, typer.Argument(help="The battle's name.")],
    file: Record,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="The server's folder.")] = None,
    address: Annotated[
        str | None, typer.Option("--from", metavar="ADDRESS", help="Fetch it from a server.")
    ] = None,
    lang: Lang = None,
) -> None:
    """Write a battle's record: its rules, every order and every die, and no secret."""
    from firephase_client.cli.fetching import fetch_log, stored_log
    from firephase_client.cli.running import run
    from firephase_client.saving import save_record

    if data and address:
        raise typer.BadParameter(_("give --data or --from, not both"))
    log = run(fetch_log(address, battle), address) if address else stored_log(data, battle)
    save_record(log, file)
    print(_("Wrote {file}. Last hash: {hash}").format(file=file, hash=log.last.hash))


@app.command(epilog="Example: firephase verify friday.jsonl")
def verify(file: Record, lang: Lang = None) -> None:
    """Replay a record through the rules, checking every hash, order, share and die."""
    from firephase.protocol.records import verify_record
    from firephase_client.words.narration import outcome

    log = verify_record(file)
    if log.opened.script:
        raise Failure(
            _("{file}: entry 1: its dice were scripted, as in a lesson").format(file=file)
        )
    words = _("The record is sound. Entries: {entries}; orders with dice: {rolls}.")
    print(words.format(entries=log.last.n, rolls=log.rolls))
    result = log.battle.result
    print(outcome(log.battle, result) if result else _("The battle is not finished."))
    print(_("Last hash: {hash}").format(hash=log.last.hash))


@app.command(epilog="Example: firephase replay friday.jsonl")
def replay(file: Record, lang: Lang = None, ascii_: Ascii = False) -> None:
    """Step through a record on the battle screen, forwards and back."""
    from firephase.protocol.records import verify_record
    from firephase_client.cli.running import run
    from firephase_client.ui.flows.battle import review

    run(show(partial(review, log=verify_record(file))))
