"""The newest entry that a seat has seen, kept on disk so that a host cannot take it back."""

import os
from pathlib import Path
from typing import NamedTuple

from firephase.files.text import file_errors
from firephase.files.writing import holding, write_file
from firephase.locales import N_, _
from firephase.protocol.log import BadEntry, Log

_PATIENCE = 5
_UNSAVED = N_("the seat cannot be saved: {cause}")


class Seen(NamedTuple):
    """An entry's number and hash, which vouch for the whole log up to it."""

    n: int = 0
    hash: str = ""
    finished: bool = False

    @classmethod
    def read(cls, path: Path) -> "Seen":
        """Reads it from its file. If that is missing or damaged, nothing has been seen."""
        try:
            n, last_hash, state = path.read_text("ascii").split()
            return cls(max(0, int(n)), last_hash, state == "over")
        except (OSError, ValueError):
            return cls()

    def require_in(self, log: Log) -> None:
        """Raises `BadEntry` if the log has another entry in this one's place."""
        if 0 < self.n <= log.last.n and log.entries[self.n - 1].hash != self.hash:
            raise BadEntry(self.n, _("the server has changed the log that it showed before"))


def advance(path: Path, log: Log) -> bool:
    """Remembers the log's last entry. False if another client of the seat has seen a later one.

    Raises `BadEntry` if this seat was shown another log, and `FileError`.
    """
    # Two clients of one seat must not each remember a different order for the same share.
    with file_errors(path, _UNSAVED), holding(path.with_name("lock"), _PATIENCE, of=path):
        before = Seen.read(path)
        before.require_in(log)
        if before.n < log.last.n:  # the file's date is then that of the last news
            _write(path, log, first=not before.n)
    return before.n <= log.last.n


def wait_for_disk(path: Path) -> None:
    """Returns once a power cut could not undo what is remembered. Raises `FileError`."""
    with file_errors(path, _UNSAVED), path.open("r+b", buffering=0) as file:
        os.fsync(file.fileno())


def _write(path: Path, log: Log, *, first: bool) -> None:
    line = f"{log.last.n:09} {log.last.hash} {'over' if log.battle.result else 'open'}\n".encode()
    if first:
        write_file(path, line, private=True)
    else:
        # This follows every entry. One short write of a fixed length cannot be left half done.
        with path.open("r+b", buffering=0) as file:
            file.write(line)
