"""The addresses of the servers that this user has been let into."""

from contextlib import suppress
from pathlib import Path

from firephase.files.locking import changing
from firephase.files.text import FileError, read_text
from firephase.files.writing import write_file
from firephase_client.address import BadAddress, same_address, server_url, stored_address
from firephase_client.user.home import home

MOST_KEPT = 10


def visited() -> list[str]:
    """Lists the addresses, the latest first.

    They are only a convenience, so a bad one is left out.
    """
    addresses = []
    with suppress(FileError):
        for line in read_text(_path()).split():
            with suppress(BadAddress):
                server_url(line)
                addresses.append(stored_address(line))
    return addresses[:MOST_KEPT]


def note_visit(address: str) -> None:
    """Puts this address first in the list."""
    if visited()[:1] == [address]:
        return
    with suppress(FileError), changing(_path()):
        others = [other for other in visited() if not same_address(other, address)]
        lines = "".join(f"{each}\n" for each in [address, *others][:MOST_KEPT])
        write_file(_path(), lines.encode(), private=True)


def _path() -> Path:
    return home() / "visited"
