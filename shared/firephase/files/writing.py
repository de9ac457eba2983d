"""Writing a file whole or not at all, even when the disk fills or the power fails."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

from firephase.files.text import CANNOT_WRITE, file_errors

_WINDOWS_TRIES = 1000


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
    """Windows refuses for the moment that another program has the old file open."""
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
