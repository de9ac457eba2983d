"""The terms that a battle is played on."""

from typing import Annotated

from msgspec import Meta

DAY = 24 * 3600
MAX_DAYS = 14  # for a turn by correspondence
MAX_HINTS = 1000  # that one order can report

Revision = Annotated[int, Meta(ge=1, le=10**6)]
Seconds = Annotated[int, Meta(ge=1, le=7 * DAY)]
Grace = Annotated[int, Meta(ge=0, le=10**9)]  # seconds
Hints = Annotated[int, Meta(ge=0, le=MAX_HINTS)]
Days = Annotated[int, Meta(ge=1, le=MAX_DAYS)]
