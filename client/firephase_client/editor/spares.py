"""An editor's spare copy of its unsaved work, which outlives a crash.

Each editor has a file of its own and holds a lock on it, so no other window replaces it, deletes
it or offers it while the editor runs.
"""

import os
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec

from firephase.files.text import FileError
from firephase.files.writing import InUse, holding, write_file
from firephase.locales.foreign import system_cause
from firephase_client.user.home import home

_PATIENCE = 0.5  # seconds: another window holds the lock for a moment, to see whether it is free


class Work(msgspec.Struct):
    """Unsaved work as it lies on the disk: all that is needed to go on with it."""

    path: bytes | None
    written: str  # the file's text when it was opened or last saved
    written_rules: str
    text: str
    rules: str


class Spare:
    """One spare copy. With no `file`, it is a new one that is not written yet."""

    def __init__(self, file: Path | None = None) -> None:
        self.file = file or spares_folder() / f"{os.urandom(8).hex()}.json"
        self._lock, self._held = self.file.with_suffix(".lock"), False
        self._holding = ExitStack()

    def read(self) -> Work:
        try:
            return msgspec.json.decode(self.file.read_bytes(), type=Work)
        except (OSError, msgspec.DecodeError, UnicodeError) as error:
            raise FileError(str(self.file), "", system_cause(error)) from None

    def is_of(self, path: Path) -> bool:
        """Tells whether this copy holds changes to the file, by whatever name that was opened."""
        with suppress(FileError):
            if own := self.read().path:
                with suppress(OSError):
                    return path.samefile(os.fsdecode(own))
                return os.path.realpath(os.fsdecode(own)) == os.path.realpath(path)
        return False

    def in_use(self) -> bool:
        """Tells whether an editor that is still running keeps its work here."""
        if not self._lock.exists():
            return False
        try:
            with holding(self._lock, patience=0):
                return False
        except FileError as error:
            return isinstance(error, InUse)

    def take(self) -> None:
        """Makes the copy this editor's until `release`. Raises `InUse` or `FileError`."""
        if not self._held:
            self._holding.enter_context(holding(self._lock, _PATIENCE, of=self.file))
            self._held = True

    def write(self, work: Work) -> None:
        self.take()
        write_file(self.file, msgspec.json.encode(work), private=True)

    def release(self) -> None:
        """Leaves the copy for a later editor to offer."""
        if self._held:
            self._holding.close()
            self._held = False
            with suppress(OSError):
                self._lock.unlink()

    def drop(self) -> None:
        """Deletes the copy, if it is this editor's."""
        if self._held:
            with suppress(OSError):  # then the work is only offered once more
                self.file.unlink()
            self.release()


def spares_folder() -> Path:
    return home() / "unsaved"
