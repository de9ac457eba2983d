"""The `firephase` command: its entry point, its options, and the subcommands in `commands/`."""
# ruff: noqa: E402

import atexit
import gc

atexit.register(gc.freeze)  # Python's last collection, as it exits, would free nothing.
gc.set_threshold(500_000)  # Collections find nothing in the imports, and take a tenth of the time.

import sys
from io import TextIOWrapper

from firephase.files.text import FileError
from firephase.locales import foreign
from firephase.plain import plain
from firephase_client.cli.group import app
from firephase_client.cli.help import translated
from firephase_client.cli.starting import choose_language, forget_null_input, is_closed_pipe
from firephase_client.failure import Failure


def main() -> None:
    """Runs the command that the arguments name. Every failure ends as one line and status 1."""
    forget_null_input()
    if isinstance(sys.stdout, TextIOWrapper):  # names, and Russian, may not fit its encoding
        sys.stdout.reconfigure(errors="replace")
    try:
        choose_language(sys.argv[1:])
        try:
            translated(app)(prog_name="firephase")
        finally:
            sys.stdout.flush()
    except (Failure, FileError) as error:
        sys.exit(f"firephase: {plain(str(error))}")
    except OSError as error:  # such as a full disk under our own output
        sys.stdout = None  # or Python would try to flush it once more, and complain
        if is_closed_pipe(error):
            sys.exit(1)
        sys.exit(f"firephase: {plain(foreign.system_cause(error))}")
