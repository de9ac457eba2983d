"""How `firephase delete` asks a running server, the store's only writer, to delete a battle.

A request is an empty file in the data folder, so only those who could write the store can make
one. Its name says all, so the server need not be able to read a file that root has made.
"""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic, sleep

from firephase_server.storage.database import StoreBusy, naming_failures
from firephase_server.storage.store import Store

_REQUEST = re.compile(r"delete-(-?[0-9]{1,18})-[0-9a-f]+")
_PATIENCE = 10  # seconds: a server looks four times in each
_BETWEEN_LOOKS = 0.05


def delete_battle(folder: Path, name: str) -> None:
    """Deletes it, or has the folder's server do so. Raises `StoreError`, or `Denied`."""
    with closing(Store(folder, patience=0)) as store:
        if (battle := store.id_of(name)) is None:
            return
        mark, until = store.mark_of(battle), monotonic() + _PATIENCE
        request = folder / f"delete-{battle}-{mark}"
        try:
            while store.mark_of(battle) == mark:
                try:
                    store.delete(name)
                except StoreBusy:
                    if monotonic() > until:
                        raise
                    with naming_failures(request):
                        request.touch()
                    sleep(_BETWEEN_LOOKS)
        finally:
            with suppress(OSError):
                request.unlink()


def requested(store: Store) -> Iterator[str]:
    """Takes the requests that have been made, and gives the names of their battles."""
    with naming_failures(store.path):
        requests = list(store.path.parent.glob("delete-*")) if store.path else []
    for request in requests:
        if found := _REQUEST.fullmatch(request.name):
            with suppress(OSError):
                request.unlink()
            battle = int(found[1])
            if request.name == f"delete-{battle}-{store.mark_of(battle)}":
                yield from filter(None, [store.name_of(battle)])
