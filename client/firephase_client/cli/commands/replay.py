"""`firephase replay`."""

from functools import partial
from pathlib import Path

import click

from firephase.protocol.records import verify_record
from firephase_client.cli.options import ascii_option, lang_option, record_argument
from firephase_client.launch.running import run
from firephase_client.launch.screen import show


@click.command(epilog="Example: firephase replay friday.jsonl")
@record_argument
@lang_option
@ascii_option
def replay(file: Path) -> None:
    """Step through a record on the battle screen, forwards and back."""
    # Textual would more than double the time of `--help`, which imports every command.
    from firephase_client.ui.flows.battle import show_replay

    run(show(partial(show_replay, log=verify_record(file))))
