"""The addresses of the servers that this user has been let into."""

from contextlib import suppress

from firephase.files.locking import changing
from firephase.files.text import FileError
from firephase_client.address import BadAddress, same_address, server_url, stored_address
from firephase_client.user.stored_json import StoredText

MOST_KEPT = 10

_FILE = StoredText("visited")


def visited() -> list[str]:
    """Lists the addresses, the latest first.

    They are only a convenience, so a bad one is left out.
    """
    addresses = []
    with suppress(FileError):
        for line in _FILE.text().split():
            with suppress(BadAddress):
                server_url(line)
                addresses.append(stored_address(line))
    return addresses[:MOST_KEPT]


def note_visit(address: str) -> None:
    """Puts this address first in the list."""
    if visited()[:1] == [address]:
        return
    with suppress(FileError), changing(_FILE.path):
        others = [other for other in visited() if not same_address(other, address)]
        _FILE.write_text("".join(f"{each}\n" for each in [address, *others][:MOST_KEPT]))
