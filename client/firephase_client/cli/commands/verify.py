"""`firephase verify`."""

from pathlib import Path

import click

from firephase.files.differences import differences
from firephase.locales import _
from firephase.protocol.entries import Ordered
from firephase.protocol.records import verify_record
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Ending
from firephase.words.chronicle import chronicle
from firephase.words.council import war_outcome
from firephase.words.narration import outcome
from firephase.words.terms import by_correspondence, edited_tables, hosts_dice, house_rules_notice
from firephase_client.cli.options import record_argument
from firephase_client.failure import Failure


@click.command(epilog="Example: firephase verify friday.jsonl")
@record_argument
def verify(file: Path) -> None:
    """Replay a record through the rules, checking every hash, order, share and die."""
    log = verify_record(file)
    if log.opened.script:
        words = _("{file}: entry 1: its dice were scripted, as in a lesson")
        raise Failure(words.format(file=file))
    words = _("The record is sound. Entries: {entries}; orders with dice: {rolls}.")
    print(words.format(entries=log.last.n, rolls=log.rolls))
    if log.begun:
        print(_("Rules: revision {n}.").format(n=log.battle.revision))
    if log.opened.prelude:
        print(_("It was played on from a position, and the dice before that are not checked."))
    if days := log.opened.days:
        print(by_correspondence(days), hosts_dice())
    if rules := log.battle.scenario.house_rules:
        print(house_rules_notice(rules))
    if places := differences(log.battle.rules):
        print(edited_tables(places, most=len(places)))
    result = log.battle.result
    print(*_course(log.battle), sep="\n")
    claimed = result and result.ending is Ending.ABANDONED
    if claimed or any(isinstance(e.body, Ordered) and e.body.by_clock for e in log.entries):
        print(
            _("That a player was absent, or out of time, is the host's word: no record proves it.")
        )
    print(_("Last hash: {hash}").format(hash=log.last.hash))


def _course(battle: Battle) -> list[str]:
    """Says how it ended, and for a campaign how each of its battles did."""
    result = battle.result
    if not battle.war:
        return [outcome(battle, result) if result else _("The battle is not finished.")]
    if not result:
        return [*chronicle(battle.war), _("The war is not finished.")]
    in_no_battle = battle.preparing or result.ending is Ending.SECTORS
    why = [outcome(battle, result)] if in_no_battle else []
    return [*chronicle(battle.war), *why, war_outcome(result.winner)]
