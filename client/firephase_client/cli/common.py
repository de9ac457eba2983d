"""What the subcommands share."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(pretty_exceptions_enable=False, rich_markup_mode=None)

Rules = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help="A ruleset file, in place of the built-in one."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]


class Failure(Exception):
    """Ends the command with this one line and exit status 1."""
