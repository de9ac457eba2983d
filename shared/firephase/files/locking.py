"""Locks between programs. A lock ends with the process that holds it, however that ends."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from firephase.files.text import CANNOT_WRITE, FileError, file_errors
from firephase.locales import _

_PATIENCE = 5  # seconds: another program holds a file only while it writes it


class InUse(FileError):
    """Another program holds the lock."""


@contextmanager
def holding(lock: Path, patience: float, *, of: Path | None = None) -> Iterator[None]:
    """Holds this lock file, after waiting up to `patience` seconds. Raises `InUse`, `FileError`.

    Its folder is made if need be, for its owner alone. An error names the file that the lock is
    `of`. A second hold waits for the first even within one program.
    """
    from filelock import FileLock, Timeout  # It takes 17 ms, and most commands lock nothing.

    with ExitStack() as held:
        with file_errors(of or lock, CANNOT_WRITE):
            lock.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                held.enter_context(FileLock(lock, timeout=patience, thread_local=False))
            except Timeout:
                raise InUse(str(of or lock), "", _("another program is using it")) from None
        yield


def changing(path: Path) -> AbstractContextManager[None]:
    """Makes other programs wait to change this file. Raises `FileError`.

    Read the file again inside the block, and write it there, so that two windows never undo
    each other. Readers need no lock, since a file is always replaced whole.
    """
    return holding(path.with_name(f".{path.name}.lock"), _PATIENCE, of=path)
