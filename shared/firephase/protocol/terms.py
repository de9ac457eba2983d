"""The terms that a battle is played on, and which version of the protocol can hold them."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from firephase.protocol.shares import Party
from firephase.rules.units import Side

VERSION = 2  # of the protocol: a server speaks this one and every one before it
DAY = 24 * 3600
MAX_DAYS = 14  # for a turn by correspondence

Revision = Annotated[int, Meta(ge=1, le=10**6)]
Seconds = Annotated[int, Meta(ge=1, le=7 * DAY)]
Days = Annotated[int, Meta(ge=1, le=MAX_DAYS)]

_REVISIONS = {1: 1, 2: 2}  # by version of the protocol


class Shares(StrEnum):
    """Whose shares a roll takes, besides the server's."""

    BOTH_SEATS = "both-seats"
    ORDERING_SEAT = "ordering-seat"

    def parties(self, ordering: Side) -> tuple[Party, ...]:
        """Those whose shares roll the dice for an order of this side."""
        if self is Shares.BOTH_SEATS:
            return tuple(Party)
        return Party.SERVER, Party(ordering)


class Terms(Struct, frozen=True):
    """What both players agree to by taking their seats. None of it changes once they have."""

    revision: int  # of the rules
    shares: Shares
    clock: int | None  # seconds for each side's turn


def revision_known(version: int) -> int:
    """The newest rules that a client of this version of the protocol can check."""
    return _REVISIONS[version]


def version_for(revision: int) -> int:
    """The oldest version of the protocol whose clients can check these rules."""
    return min(version for version, known in _REVISIONS.items() if known >= revision)
