"""What the subcommands share."""

from pathlib import Path
from typing import Annotated

import typer

from firephase.rules.units import Side

app = typer.Typer(pretty_exceptions_enable=False, rich_markup_mode=None)

Rules = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help="A ruleset file, in place of the built-in one."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Address = Annotated[
    str, typer.Argument(help="host, host:port, [::1]:port, or a ws:// or wss:// URL.")
]
Mission = Annotated[
    str | None,
    typer.Option("--mission", metavar="M", help="For a new battle: a mission's id, or a file."),
]
Wanted = Annotated[
    Side | None, typer.Option("--side", case_sensitive=False, help="The side to play.")
]
Name = Annotated[str | None, typer.Option("--name", metavar="N", help="What others call you.")]


class Failure(Exception):
    """Ends the command with this one line and exit status 1."""
