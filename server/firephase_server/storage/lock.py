"""One writer at a time to a data folder, and one window to a solo battle.

A server holds the folder's lock for as long as it runs, so it never waits for anybody. Any other
program takes the same lock for each write.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path

from firephase.files.locking import InUse, holding
from firephase.files.text import FileError
from firephase_server.storage.database import StoreBusy, StoreError

_FOLDER_LOCK = "server.lock"
_served: set[Path] = set()  # by this process, whose one loop writes for all of its stores


class FolderInUse(Exception):
    """Another server holds the folder's lock."""


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Raises `FolderInUse` if another server has the folder, or `StoreError`."""
    with ExitStack() as held:
        try:
            held.enter_context(_holding(folder / _FOLDER_LOCK, patience=1))
        except StoreBusy:
            raise FolderInUse from None
        _served.add(served := folder.absolute())
        held.callback(_served.discard, served)
        yield


def turn_to_write(folder: Path | None, patience: float) -> AbstractContextManager[None]:
    """Waits up to `patience` seconds for it. Raises `StoreBusy`, or another `StoreError`."""
    if folder is None or folder.absolute() in _served:
        return nullcontext()
    return _holding(folder / _FOLDER_LOCK, patience)


def sole_play(folder: Path | None, battle: int) -> AbstractContextManager[None]:
    """Raises `StoreBusy` if another window is playing this battle, or another `StoreError`."""
    if folder is None or folder.absolute() in _served:
        return nullcontext()
    return _holding(folder / "playing" / f"{battle}.lock", patience=0)


@contextmanager
def _holding(lock: Path, patience: float) -> Iterator[None]:
    with ExitStack() as held:
        try:
            held.enter_context(holding(lock, patience, of=lock.parent))
        except InUse:
            raise StoreBusy(lock.parent) from None
        except FileError as error:
            raise StoreError(str(error)) from None
        yield
