"""The servers that this user has reached: the key pinned for each, and the latest addresses."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress

from firephase.files.text import FileError
from firephase.files.writing import changing
from firephase.locales import _
from firephase.plain import plain
from firephase.protocol.addresses import FINGERPRINT
from firephase_client.address import BadAddress, same_address, server_url, stored_address
from firephase_client.failure import Failure
from firephase_client.user.stored_json import StoredText

logger = logging.getLogger(__name__)

PINS = StoredText("host_keys")  # a line for each server: `host:port`, and its key's fingerprint

_PIN = rf"(\S+:\d+)\s+({FINGERPRINT})"

MOST_KEPT = 10

_VISITED = StoredText("visited")


class ChangedHostKey(Failure):
    """Another key answers at this address than the expected one. Nothing has been sent to it."""

    def __init__(self, address: str, fingerprint: str, expected: str, *, pinned: bool) -> None:
        """Unless the expected key was `pinned`, an invitation or an announcement named it."""
        if pinned:
            words = _(
                "The host key of {address} has changed, so nothing was sent. Another server may "
                "have that address now, its host may have lost his key, or somebody may be posing "
                "as him. It was {expected} and is now {fingerprint}. If the host confirms the new "
                'one, paste the "Host key" line of his invitation as the address, or delete this '
                "server's line in {file}"
            )
        else:
            words = _(
                "The server at {address} has the key {fingerprint}, and not {expected}, which was "
                "given for it. Somebody else may be answering there, so nothing was sent. "
                "Ask its host for his invitation again."
            )
        keys = {"fingerprint": fingerprint, "expected": expected}
        super().__init__(words.format(address=address, file=PINS.path, **keys))


def pinned_keys(host: str) -> list[str]:
    """Returns the keys pinned for `host:port`, of which a user may have written several.

    Raises `FileError`.
    """
    return [line.split()[1] for name, line in _lines() if name == host]


def pin(host: str, fingerprint: str) -> None:
    """Makes this the one key of `host:port`. A user who cannot write is told, and goes on."""
    try:
        with changing(PINS.path):
            kept = [line for name, line in _lines() if name != host]
            PINS.write_text("\n".join([*kept, f"{host} {fingerprint}", ""]))
    except FileError as error:
        logger.warning("firephase: %s", plain(str(error)))


def _lines() -> Iterator[tuple[str, str]]:
    """Yields each line after the `host:port` that it is for, which is empty for a comment."""
    for number, line in enumerate(map(str.strip, PINS.text().splitlines()), 1):
        if found := re.fullmatch(_PIN, line):
            yield found[1].lower(), line
        elif not line or line.startswith("#"):
            yield "", line
        else:  # skipping it would make a changed key pass for a new one
            cause = _("expected host:port and a SHA256 fingerprint; mend the line or delete it")
            raise FileError(str(PINS.path), "", cause, number)


def visited() -> list[str]:
    """Lists the addresses, the latest first.

    They are only a convenience, so a bad one is left out.
    """
    addresses = []
    with suppress(FileError):
        for line in _VISITED.text().split():
            with suppress(BadAddress):
                server_url(line)
                addresses.append(stored_address(line))
    return addresses[:MOST_KEPT]


def note_visit(address: str) -> None:
    """Puts this address first in the list."""
    if visited()[:1] == [address]:
        return
    with suppress(FileError), changing(_VISITED.path):
        others = [other for other in visited() if not same_address(other, address)]
        _VISITED.write_text("".join(f"{each}\n" for each in [address, *others][:MOST_KEPT]))
