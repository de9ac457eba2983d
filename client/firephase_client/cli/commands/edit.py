"""`firephase edit`."""

from pathlib import Path

import click

from firephase_client.cli.options import ascii_option, complete_mission, lang_option, rules_option
from firephase_client.editor.opening import document_named
from firephase_client.hosting.playing import open_editor
from firephase_client.launch.running import run
from firephase_client.launch.screen import require_terminal
from firephase_client.user.shelf import open_ruleset


@click.command(epilog="Example: firephase edit farm.toml")
@click.argument(
    "file",
    required=False,
    shell_complete=complete_mission,
    help="A scenario file, which need not exist yet, or a mission's id to start from.",
)
@rules_option
@lang_option
@ascii_option
def edit(file: str | None, rules: Path | None) -> None:
    """Draw a mission, try it out and save it. Ctrl+S saves, and Ctrl+Q quits."""
    document = document_named(file, open_ruleset(rules)) if file else None
    require_terminal()
    run(open_editor(document))
