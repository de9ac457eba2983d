"""A client's copy of a battle's log, which takes only what it has checked."""

from itertools import pairwise

from firephase.locales import _
from firephase.protocol.entries import Entry, Ordered, Rolled, Seated, seal
from firephase.protocol.listings import listing_of
from firephase.protocol.log import BadEntry, Log
from firephase.protocol.messages import Admitted, Reveal, Submit
from firephase.protocol.names import folded
from firephase.protocol.shares import Party, commitment, fingerprint, reveal
from firephase.rules.model.units import Side
from firephase_client.seats.last_seen import Seen
from firephase_client.seats.sealed_army import unseal_army
from firephase_client.seats.seat import Seat, keep_listing


class CheckedLog:
    """Checks each entry that a session is sent.

    Every method raises `BadEntry` if the server has lied.
    """

    def __init__(self, battle: str, seat: Seat | None, side: Side | None, *, solo: bool) -> None:
        self._battle, self._seat, self._solo = battle, seat, solo
        self._wanted, self._shares_used = side, 0
        self.side: Side | None = None  # from the log alone, so that no other word can change it
        self._seen = Seen()
        self._noted: tuple[bool, bool] | None = None
        self.seen_at_first: int | None = None  # the entries that the seat had seen before now
        self.log: Log | None = None

    @property
    def length(self) -> int:
        """The number of entries that are checked."""
        return self.log.last.n if self.log else 0

    def adopt(self, log: Log) -> None:
        """Starts from a log that this program has checked already, for another seat."""
        for previous, entry in pairwise(log.entries):
            self._guard_seat(entry, previous.hash)
        self.log = log.copy()

    def recall(self) -> None:
        """Reads what the seat has seen.

        Another client may have played it since our last connection.
        """
        if self._seat:
            self._seen = self._seat.seen()
            if self.seen_at_first is None:
                self.seen_at_first = self._seen.n
        if self.log:
            self._seen.require_in(self.log)

    def expect(self, admitted: Admitted) -> None:
        """Checks that the server still has all that it has shown this seat."""
        if admitted.last < (known := max(1, self.length, self._seen.n)):
            raise BadEntry(known, _("the server has dropped it from the log"))

    def confirm(self, admitted: Admitted) -> None:
        """Checks, after a catch-up, that the log is the one that the server announced."""
        assert self.log
        Seen(admitted.last, admitted.hash).require_in(self.log)
        if admitted.side is not self.side:
            raise _unseated(admitted.last)

    def take(self, entry: Entry) -> None:
        """Checks the next entry, and adds it."""
        if entry.n == self._seen.n and entry.hash != self._seen.hash:
            raise BadEntry(entry.n, _("the server has changed the log that it showed before"))
        if self.log is None:
            self.log = self._opening(entry)
            return
        after = self.log.check(entry)
        self._guard_seat(entry, self.log.last.hash)
        self.log.append(entry, after)

    async def settle(self) -> Reveal | Submit | None:
        """Remembers the log, and only then gives the secret that it waits for, if that is ours.

        A share is good for one order alone: a host who has seen it knows the dice. Likewise he
        must not be able to change his army once he has seen ours.
        """
        log, seat, side = self.log, self._seat, self.side
        if not (log and seat and side):
            return None
        due = Party(side) in log.parties
        if not await seat.see(log, durably=(due or log.battle.preparing) and not self._solo):
            return None
        if not self._solo and self._noted != (status := (log.begun, bool(log.battle.result))):
            self._noted = status
            keep_listing(seat.key, listing_of(log, locked=False))
        if log.battle.revealing is side and (army := unseal_army(log, side, seat.secret)):
            return Submit(army, log.last.n, seal(seat.secret, log.last.hash, army))
        share = reveal(seat.secret, self._shares_used) if due else None
        return Reveal(log.rolls, share.share, share.next) if share else None

    def _opening(self, first: Entry) -> Log:
        log = Log(first)
        if folded(log.opened.battle) != folded(self._battle):
            raise BadEntry(1, _("it opens another battle than the one asked for"))
        if log.script and not self._solo:
            raise BadEntry(1, _("the server has scripted the dice"))
        if log.opened.prelude and not self._solo:
            raise BadEntry(1, _("the server has begun the battle from a position of its own"))
        return log

    def _guard_seat(self, entry: Entry, previous_hash: str) -> None:
        """Objects to anything in our name that is not ours. It sees each entry once, in order."""
        if not (seat := self._seat):
            return
        match body := entry.body:
            case Seated() if body.key == fingerprint(seat.token):
                as_asked = self._wanted in (None, body.side)
                if self.side or not as_asked or body.commitment != commitment(seat.secret, 0):
                    raise _unseated(entry.n)
                self.side = body.side
            case Ordered() if self.side is None:
                raise _unseated(entry.n)
            case Ordered(side=self.side, by_clock=False):
                if body.seal != seal(seat.secret, previous_hash, body.order):
                    raise BadEntry(entry.n, _("it gives an order in our name that we never gave"))
            case Rolled(shares) if self.side and Party(self.side) in shares:
                if shares[Party(self.side)] != reveal(seat.secret, self._shares_used):
                    raise BadEntry(entry.n, _("it commits us to a share that is not ours"))
                self._shares_used += 1


def _unseated(n: int) -> BadEntry:
    """Returns the error for a log that lacks our seat, or has it wrong."""
    return BadEntry(n, _("the log does not give us our seat as we asked for it"))
