"""One writer at a time to a data folder, and one window to a solo battle.

A server holds the folder's lock for as long as it runs, so it never waits for anybody. Any other
program takes the same lock for each write.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path

from firephase.files.text import FileError
from firephase.files.writing import InUse, holding
from firephase.locales import _
from firephase.protocol.problems import Denied, Problem
from firephase_server.storage.database import StoreBusy, StoreError

_FOLDER_LOCK = "server.lock"
_served: set[Path] = set()  # by this process, whose one loop writes for all of its stores


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Holds the folder for a server. Raises `FileError`, as when another has it."""
    with ExitStack() as held:
        try:
            held.enter_context(_holding(folder / _FOLDER_LOCK, patience=1))
        except StoreBusy:
            words = _("Another server is using {folder}. Stop it, or give this one its own --data.")
            raise FileError("", "", words.format(folder=folder)) from None
        _served.add(served := folder.absolute())
        held.callback(_served.discard, served)
        yield


def turn_to_write(folder: Path | None, patience: float) -> AbstractContextManager[None]:
    """Waits up to `patience` seconds for it. Raises `StoreBusy`, or another `StoreError`."""
    if folder is None or folder.absolute() in _served:
        return nullcontext()
    return _holding(folder / _FOLDER_LOCK, patience)


class PlayedHere:
    """The locks of the battles that this program plays, in a folder that no server holds."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._held: dict[int, ExitStack] = {}

    def take(self, battle: int, name: str) -> bool:
        """Locks the battle until `release`. Returns False if this program has it already."""
        if battle in self._held:
            return False
        self._held[battle] = self.alone_at(battle, name)
        return True

    def release(self, battle: int) -> None:
        if held := self._held.pop(battle, None):
            held.close()

    def release_all(self) -> None:
        for battle in list(self._held):
            self.release(battle)

    def alone_at(self, battle: int, name: str) -> ExitStack:
        """Returns the battle's lock, held. Raises `Denied` if another window has it."""
        held = ExitStack()
        if self._folder and self._folder.absolute() not in _served:
            try:
                held.enter_context(_holding(self._folder / "playing" / f"{battle}.lock", 0))
            except StoreBusy:
                raise open_elsewhere(name) from None
        return held


def open_elsewhere(name: str) -> Denied:
    message = f"the battle {name!r} is open in another window"
    return Denied(Problem.OPEN_ELSEWHERE, message, battle=name)


@contextmanager
def _holding(lock: Path, patience: float) -> Iterator[None]:
    with ExitStack() as held:
        try:
            held.enter_context(holding(lock, patience, of=lock.parent))
        except InUse:
            raise StoreBusy(lock.parent) from None
        except FileError as error:
            raise StoreError(error.file, error.cause) from None
        yield
