"""How a seat's battle stood when it was last heard of, for when its server is down or gone."""

from contextlib import suppress
from pathlib import Path

import msgspec

from firephase.files.text import FileError
from firephase.files.writing import write_file
from firephase.protocol.messages import Listing
from firephase_client.seats.seat import seat_file


def last_listing(key: str) -> Listing | None:
    """Returns the kept listing, or None if it is missing or damaged."""
    try:
        return msgspec.json.decode(_path(key).read_bytes(), type=Listing)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return None


def keep_listing(key: str, listing: Listing) -> None:
    """Writes it only as the battle opens, begins and ends, and never for a seat that is gone."""
    last = last_listing(key)
    if seat_file(key).exists() and not (last and last.status is listing.status):
        with suppress(FileError):
            write_file(_path(key), msgspec.json.encode(listing), private=True)


def _path(key: str) -> Path:
    return seat_file(key).with_suffix(".listing")
