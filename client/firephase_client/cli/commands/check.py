"""`firephase check`."""

from pathlib import Path

import click

from firephase_client.cli.commands.verify import verify
from firephase_client.cli.options import lang_option, rules_option
from firephase_client.reports.any_file import inspect_file, is_a_record
from firephase_client.reports.columns import show
from firephase_client.user.shelf import mission_file, open_ruleset


@click.command()
@click.argument("file", help="A mission, ruleset, army, record or settings, or a mission's id.")
@rules_option
@lang_option
def check(file: str, rules: Path | None) -> None:
    """Validate any of the game's files, and explain a scenario or a campaign.

    \b
    Example:
      firephase check farm.toml --rules book.toml
    """
    if (path := mission_file(file)) and is_a_record(path):
        click.get_current_context().invoke(verify, file=path)
    else:
        show(inspect_file(file, open_ruleset(rules)))
