"""How many hints a player asked for in a battle.

It is kept beside his seats and not in the log, which the first release must be able to read.
"""

from contextlib import suppress
from pathlib import Path

from firephase.files.writing import write_file
from firephase.protocol.log import Log
from firephase_client.home import home


def hints_taken(log: Log) -> int:
    """In this battle, from this user's folder."""
    with suppress(OSError, ValueError):
        return int(_file(log).read_bytes())
    return 0


def note_hint(log: Log) -> None:
    """Raises `FileError`."""
    write_file(_file(log), b"%d\n" % (hints_taken(log) + 1), private=True)


def _file(log: Log) -> Path:
    return home() / "hints" / log.entries[0].hash
