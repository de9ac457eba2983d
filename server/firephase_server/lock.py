"""One server to a data folder."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from firephase.files.locking import InUse, holding
from firephase.files.text import FileError
from firephase_server.store import StoreError


class FolderInUse(Exception):
    """Another server holds the folder's lock."""


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Raises `FolderInUse` if another server has the folder, or `StoreError`."""
    with ExitStack() as held:
        try:
            held.enter_context(holding(folder / "server.lock", patience=1))
        except InUse:
            raise FolderInUse from None
        except FileError as error:
            raise StoreError(str(error)) from None
        yield
