"""What a seat's own clock knows of the host's word that somebody's time has run out."""

import time
from typing import NamedTuple

from firephase.locales import _
from firephase.protocol.entries import DAY, Entry, Ordered, Seated
from firephase.protocol.log import BadEntry, Log
from firephase.protocol.shares import Party
from firephase.rules.model.orders import ClaimWin
from firephase.rules.model.units import Side

_SHORTEST = 0.9  # of the time that the terms give, since no two clocks run quite alike
_SLACK = 0.1  # seconds, since a server's timer may ring a little early


class ClockReading(NamedTuple):
    """A time by two clocks: the steady one stops while a laptop sleeps, and the wall's may jump."""

    steady: float
    wall: float

    @classmethod
    def now(cls) -> "ClockReading":
        return cls(time.monotonic(), time.time())

    def age(self) -> float:
        """Returns the most seconds that can have passed since this moment."""
        return max(time.monotonic() - self.steady, time.time() - self.wall)


class Timekeeper:
    """Objects to a time-out, or to a claim against this seat, that comes sooner than it can.

    Arrival times prove nothing, since a link or this program may have stalled. But the server
    answers requests in order, so an entry that follows an answer was made after its request went
    out. Of what happened before this program's first answer, it knows nothing.
    """

    def __init__(self) -> None:
        self._asked: ClockReading | None = None  # no entry that is still to come is older than this
        self._last_entry: ClockReading | None = None  # the earliest that it can have been made
        self._turn_began: ClockReading | None = None  # likewise

    def answered(self, asked: ClockReading) -> None:
        """Notes that the server has answered a request that went out at that moment."""
        self._asked = max(asked, self._asked or asked)

    def admit(self, entry: Entry, log: Log, own: Side | None, *, connected: bool) -> None:
        """Notes the entry that follows `log`. Raises `BadEntry` if it comes too soon."""
        match body := entry.body:
            case Ordered(by_clock=True) if _too_soon(self._turn_began, log.opened.clock or 0):
                words = _("the clock runs out, but by ours the turn cannot have lasted {n} s")
                raise BadEntry(entry.n, words.format(n=log.opened.clock))
            case Ordered(order=ClaimWin()) if body.side.enemy is own:
                if self._cannot_be_gone(log, body.side.enemy, connected=connected):
                    cause = _("the win is claimed, but by our clock we were not away for so long")
                    raise BadEntry(entry.n, cause)
        self._last_entry = self._asked
        if isinstance(body, Seated) or entry.opens_turn:
            self._turn_began = self._asked

    def _cannot_be_gone(self, log: Log, own: Side, *, connected: bool) -> bool:
        if days := log.opened.days:
            return _too_soon(self._turn_began, days * DAY)
        if Party(own) in log.parties or log.battle.revealing is own:  # to hold back is to be away
            return _too_soon(self._last_entry, log.opened.grace)
        return connected or _too_soon(self._asked, log.opened.grace)


def _too_soon(since: ClockReading | None, seconds: float) -> bool:
    return since is not None and since.age() + _SLACK < seconds * _SHORTEST
