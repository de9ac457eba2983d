"""The command, with all of its subcommands."""

from firephase_client.cli import (  # noqa: F401
    battles,
    completion,
    discover,
    edit,
    missions,
    network,
    play,
    records,
    referee,
    serve,
    shot,
    simulate,
)
from firephase_client.cli.common import app

__all__ = ["app"]
