"""The `firephase` command. Each subcommand imports what it needs only when it runs."""

import sys

from firephase.files.text import FileError
from firephase.plain import plain
from firephase_client.cli import missions, simulate  # noqa: F401
from firephase_client.cli.common import Failure, app


def main() -> None:
    try:
        app(prog_name="firephase")
    except (Failure, FileError) as error:
        sys.exit(f"firephase: {plain(str(error))}")
