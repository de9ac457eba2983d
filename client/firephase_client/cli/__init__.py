"""The `firephase` command. Each subcommand imports what it needs only when it runs."""
# ruff: noqa: E402

import atexit

from firephase_client.garbage_collection import put_off_collecting, stop_collecting

atexit.register(stop_collecting)
put_off_collecting()  # before the imports, which are what it speeds up

import sys
from importlib import import_module
from io import TextIOWrapper

from firephase.files.text import FileError
from firephase.locales.foreign import system_cause
from firephase.plain import plain
from firephase_client.cli.common import app
from firephase_client.cli.language import choose_language
from firephase_client.cli.windows import forget_null_input, is_closed_pipe
from firephase_client.failure import Failure

# These do not wait for the modules of the other subcommands.
_ALONE = {"play": ".play", "verify": ".records", "simulate": ".simulate"}


def main() -> None:
    """Runs the command that the arguments name. Every failure ends as one line and status 1."""
    forget_null_input()
    if isinstance(sys.stdout, TextIOWrapper):  # names, and Russian, may not fit its encoding
        sys.stdout.reconfigure(errors="replace")
    import_module(_ALONE.get("".join(sys.argv[1:2]), ".commands"), __name__)
    try:
        choose_language(app, sys.argv[1:])
        try:
            app(prog_name="firephase")
        finally:
            sys.stdout.flush()
    except (Failure, FileError) as error:
        sys.exit(f"firephase: {plain(str(error))}")
    except OSError as error:  # such as a full disk under our own output
        sys.stdout = None  # or Python would try to flush it once more, and complain
        if is_closed_pipe(error):
            sys.exit(1)
        sys.exit(f"firephase: {plain(system_cause(error))}")
