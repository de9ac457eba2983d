"""Writing a file safely: whole or not at all, even if the power fails, and under a lock."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from firephase.files.text import CANNOT_WRITE, FileError, file_errors
from firephase.locales import _

_WINDOWS_TRIES = 1000

_PATIENCE = 5  # seconds: another program holds a file only while it writes it


def write_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """Puts `data` on the disk before it returns, or raises `FileError` and leaves the old file.

    A private file is for its owner alone, and its folder is made if need be.
    """
    with file_errors(path, CANNOT_WRITE):
        if private:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.exists() and not path.is_file():  # a pipe or a device has nothing to replace
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data, private)


def _replace(path: Path, data: bytes, private: bool) -> None:
    if path.exists() and not os.access(path, os.W_OK):  # a rename would not ask
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = path.with_name(f".{os.urandom(8).hex()}.new")  # two programs may write at once
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        if path.exists() and not private:
            draft.chmod(path.stat().st_mode)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        _rename(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _rename(draft: Path, path: Path) -> None:
    """Puts the draft in place. Windows refuses while another program has the old file open."""
    for _try in range(_WINDOWS_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            draft.replace(path)
            return
    draft.replace(path)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):  # a network volume may not have it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


class InUse(FileError):
    """Another program holds the lock."""


@contextmanager
def holding(lock: Path, patience: float, *, of: Path | None = None) -> Iterator[None]:
    """Holds this lock file, after waiting up to `patience` seconds. Raises `InUse`, `FileError`.

    Its folder is made if need be, for its owner alone. An error names the file that the lock is
    `of`. A second hold waits for the first even within one program. A lock ends with the process
    that holds it, however that ends.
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
