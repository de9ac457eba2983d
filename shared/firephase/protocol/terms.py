"""The terms that a battle is played on."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from firephase.protocol.shares import Party
from firephase.rules.model.units import Side

DAY = 24 * 3600
MAX_DAYS = 14  # for a turn by correspondence
MAX_HINTS = 1000  # that one order can report

Revision = Annotated[int, Meta(ge=1, le=10**6)]
Seconds = Annotated[int, Meta(ge=1, le=7 * DAY)]
Grace = Annotated[int, Meta(ge=0, le=10**9)]  # seconds
Hints = Annotated[int, Meta(ge=0, le=MAX_HINTS)]
Days = Annotated[int, Meta(ge=1, le=MAX_DAYS)]


class Shares(StrEnum):
    """Whose shares a roll takes, besides the server's."""

    BOTH_SEATS = "both-seats"
    ORDERING_SEAT = "ordering-seat"

    def parties(self, ordering: Side) -> tuple[Party, ...]:
        """Returns the parties whose shares roll the dice for an order of this side."""
        if self is Shares.BOTH_SEATS:
            return tuple(Party)
        return Party.SERVER, Party(ordering)
