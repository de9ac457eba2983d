"""`firephase analyse`."""

import json
import sys
from collections import deque
from pathlib import Path

import click

from firephase.analysis.review.allowed import may_review
from firephase.analysis.review.analysis import Analysis
from firephase.locales import _
from firephase.protocol.records import verify_record
from firephase_client.cli.options import (
    json_option,
    lang_option,
    record_argument,
)
from firephase_client.failure import Failure
from firephase_client.reports.analysis import analysis_json, analysis_lines


@click.command(epilog="Example: firephase analyse friday.jsonl")
@record_argument
@json_option
@lang_option
def analyse(file: Path, as_json: bool) -> None:
    """Review a record: the win chance, luck and play, and the costliest decisions."""
    if not may_review(log := verify_record(file)):
        raise Failure(_("A battle between people can be reviewed only once it is over."))
    analysis, hidden = Analysis(log), not sys.stderr.isatty()
    steps = analysis.steps()
    with click.progressbar(steps, len(analysis.decisions), file=sys.stderr, hidden=hidden) as bar:
        deque(bar, maxlen=0)
    print(json.dumps(analysis_json(analysis)) if as_json else "\n".join(analysis_lines(analysis)))
