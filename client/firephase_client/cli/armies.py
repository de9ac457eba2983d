"""The options that name an army file."""

from functools import partial
from pathlib import Path

import click

from firephase_client.user.armies import ArmyFile


def _read(
    _context: click.Context, _parameter: click.Parameter, path: Path | None
) -> ArmyFile | None:
    return ArmyFile(path) if path else None


army_option = partial(click.option, type=click.Path(path_type=Path), metavar="FILE", callback=_read)
own_army_option = army_option("--army", help="An army file, for a mission with deployment.")
