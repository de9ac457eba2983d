"""`firephase replay` and `analyse`."""

import sys
from collections import deque
from functools import partial
from pathlib import Path

import click

from firephase.analysis.review import may_review
from firephase.analysis.review.analysis import Analysis
from firephase.locales import _
from firephase.protocol.chapters import chapters, offsets
from firephase.protocol.log import Log
from firephase.protocol.records import verify_record
from firephase.words.names import named
from firephase_client.cli.options import ascii_option, json_option, record_argument
from firephase_client.failure import Failure
from firephase_client.launch.running import run_screen
from firephase_client.reports.analysis import analysis_json, analysis_lines
from firephase_client.reports.columns import show_json


@click.command(epilog="Example: firephase replay friday.jsonl")
@record_argument
@ascii_option
def replay(file: Path) -> None:
    """Step through a record on the battle screen, forwards and back."""
    # Textual would more than double the time of `--help`, which imports every command.
    from firephase_client.ui.flows.battle import show_replay

    run_screen(partial(show_replay, log=verify_record(file)))


@click.command(epilog="Example: firephase analyse friday.jsonl")
@record_argument
@click.option(
    "--battle", type=click.IntRange(1), metavar="N", help="Of a campaign: only this battle, from 1."
)
@json_option
def analyse(file: Path, battle: int | None, as_json: bool) -> None:
    """Review a record: the win chance, luck and play, and the costliest decisions."""
    log = verify_record(file)
    war = log.battle.war
    fought = dict(enumerate(chapters(log) if war else [log], 1))
    if battle and battle not in fought:
        words = _("The record has no battle {n}: it has {most}.")
        raise Failure(words.format(n=battle, most=len(fought)))
    if not fought:
        raise Failure(_("The campaign's first battle has not begun."))
    due = {n: one for n, one in fought.items() if battle in (n, None) and may_review(one)}
    if not due:
        raise Failure(_("A battle between people can be reviewed only once it is over."))
    if as_json:
        before = offsets(log) if war else [0]
        reviews = [analysis_json(_analysed(one), before[n - 1]) for n, one in due.items()]
        show_json({"battles": reviews} if war and not battle else reviews[0])
        return
    for n, one in due.items():
        if war:
            words, sector = _("Battle {n} of {of}: {sector}"), named(one.start.scenario.name)
            gap = "\n" * (n > min(due))
            print(gap + words.format(n=n, of=war.campaign.battles, sector=sector), end="\n\n")
        print("\n".join(analysis_lines(_analysed(one))), flush=True)


def _analysed(log: Log) -> Analysis:
    analysis, hidden = Analysis(log), not sys.stderr.isatty()
    steps = analysis.steps()
    with click.progressbar(steps, len(analysis.decisions), file=sys.stderr, hidden=hidden) as bar:
        deque(bar, maxlen=0)
    return analysis
