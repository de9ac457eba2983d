"""Dice that no one party can foresee or choose.

The server and both seats each commit to a share by its hash. Once an order is in the log, those
whom the battle's terms name reveal theirs, and the dice come from those shares together.
"""

import hmac
from collections.abc import Iterator, Mapping
from enum import StrEnum
from hashlib import sha256
from itertools import count
from typing import Annotated

from msgspec import Meta, Struct

Hex = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
"""32 bytes."""

Die = Annotated[int, Meta(ge=1, le=6)]

_FAIR_BYTES = 252  # the largest multiple of 6 in a byte's range


class Party(StrEnum):
    """One who holds a share."""

    SERVER = "server"
    EMPIRE = "empire"
    STEEL = "steel"


class Revealed(Struct, frozen=True):
    """A share, once it is no secret."""

    share: Hex
    next: Hex  # the commitment to the following share


def fingerprint(secret: str) -> str:
    """Commits to a share, or names a token in public."""
    return sha256(bytes.fromhex(secret)).hexdigest()


def keyed(secret: str, message: str) -> str:
    """Returns a value for this message that only the holder of the secret can work out."""
    return hmac.digest(bytes.fromhex(secret), message.encode(), "sha256").hex()


def commitment(secret: str, roll: int) -> str:
    """Returns the commitment to the share that a party uses after `roll` others of its own."""
    return fingerprint(_share(secret, roll))


def reveal(secret: str, roll: int) -> Revealed:
    """Returns the share for that roll, with the commitment to the one after it."""
    return Revealed(_share(secret, roll), commitment(secret, roll + 1))


def dice_from(shares: Mapping[Party, Revealed]) -> Iterator[int]:
    """Returns fair dice without end."""
    seed = b"".join(bytes.fromhex(shares[party].share) for party in Party if party in shares)
    for block in count():
        for byte in sha256(seed + block.to_bytes(4, "big")).digest():
            if byte < _FAIR_BYTES:
                yield byte % 6 + 1


def _share(secret: str, roll: int) -> str:
    """Derives a party's share from its one secret, so that only one thing needs storing."""
    return keyed(secret, f"share {roll}")
