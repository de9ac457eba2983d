"""`firephase export`, `verify`, `replay` and `analyse`."""

import sys
from collections import deque
from functools import partial
from pathlib import Path

import click

from firephase.locales import _
from firephase_client.cli.common import app, battle_argument, json_option
from firephase_client.cli.display import ascii_option, lang_option
from firephase_client.failure import Failure
from firephase_client.launch.screen import show

record_argument = click.argument(
    "file", type=click.Path(path_type=Path), help="A record, in JSON Lines."
)


@app.command(epilog="Example: firephase export friday friday.jsonl --from 192.168.1.20")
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
    from firephase_client.consent import require_yes
    from firephase_client.hosting.stored import stored_log
    from firephase_client.launch.headless import fetch_log
    from firephase_client.launch.running import run
    from firephase_client.user.saving import AnotherBattle, save_battle

    if data and address:
        raise click.BadParameter(_("give --data or --from, not both"))
    log = run(fetch_log(address, battle), address) if address else stored_log(data, battle)
    try:
        save_battle(log, file, force=force)
    except AnotherBattle as another:
        require_yes(*another.question(), "--force")
        save_battle(log, file, force=True)
    print(_("Wrote {file}. Last hash: {hash}").format(file=file, hash=log.last.hash))


@app.command(epilog="Example: firephase verify friday.jsonl")
@record_argument
@lang_option
def verify(file: Path) -> None:
    """Replay a record through the rules, checking every hash, order, share and die."""
    from firephase.files.differences import differences
    from firephase.protocol.entries import Ordered
    from firephase.protocol.records import verify_record
    from firephase.rules.model.events import Ending
    from firephase.words.house_rules import house_rules_notice
    from firephase.words.narration import outcome
    from firephase.words.terms import by_correspondence, edited_tables, hosts_dice

    log = verify_record(file)
    if log.opened.script:
        raise Failure(
            _("{file}: entry 1: its dice were scripted, as in a lesson").format(file=file)
        )
    words = _("The record is sound. Entries: {entries}; orders with dice: {rolls}.")
    print(words.format(entries=log.last.n, rolls=log.rolls))
    if log.begun:
        print(_("Rules: revision {n}.").format(n=log.terms.revision))
    if log.opened.prelude:
        print(_("It was played on from a position, and the dice before that are not checked."))
    if days := log.opened.days:
        print(by_correspondence(days), hosts_dice())
    if rules := log.battle.scenario.house_rules:
        print(house_rules_notice(rules))
    if places := differences(log.battle.rules):
        print(edited_tables(places, most=len(places)))
    result = log.battle.result
    print(outcome(log.battle, result) if result else _("The battle is not finished."))
    claimed = result and result.ending is Ending.ABANDONED
    if claimed or any(isinstance(e.body, Ordered) and e.body.by_clock for e in log.entries):
        print(
            _("That a player was absent, or out of time, is the host's word: no record proves it.")
        )
    print(_("Last hash: {hash}").format(hash=log.last.hash))


@app.command(epilog="Example: firephase replay friday.jsonl")
@record_argument
@lang_option
@ascii_option
def replay(file: Path) -> None:
    """Step through a record on the battle screen, forwards and back."""
    from firephase.protocol.records import verify_record
    from firephase_client.launch.running import run
    from firephase_client.ui.flows.battle import show_replay

    run(show(partial(show_replay, log=verify_record(file))))


@app.command(epilog="Example: firephase analyse friday.jsonl")
@record_argument
@json_option
@lang_option
def analyse(file: Path, as_json: bool) -> None:
    """Review a record: the win chance, luck and play, and the costliest decisions."""
    import json

    from firephase.analysis.review.allowed import may_review
    from firephase.analysis.review.analysis import Analysis
    from firephase.protocol.records import verify_record
    from firephase_client.reports.analysis import analysis_json, analysis_lines

    if not may_review(log := verify_record(file)):
        raise Failure(_("A battle between people can be reviewed only once it is over."))
    analysis, hidden = Analysis(log), not sys.stderr.isatty()
    steps = analysis.steps()
    with click.progressbar(steps, len(analysis.decisions), file=sys.stderr, hidden=hidden) as bar:
        deque(bar, maxlen=0)
    print(json.dumps(analysis_json(analysis)) if as_json else "\n".join(analysis_lines(analysis)))
