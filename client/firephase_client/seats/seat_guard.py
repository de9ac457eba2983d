"""What only a seat's owner can check: that the log's orders and shares in his name are his."""

from firephase.locales import _
from firephase.protocol.entries import Entry, Ordered, Rolled, Seated, seal
from firephase.protocol.log import BadEntry
from firephase.protocol.shares import Party, Revealed, commitment, fingerprint, reveal
from firephase.rules.model.units import Side
from firephase_client.seats.seat import Seat


class SeatGuard:
    """Checks every entry after the first, once and in order, on behalf of one seat.

    The seat's side comes from the log alone, so no other word of the server's can change it.
    """

    def __init__(self, seat: Seat, wanted: Side | None) -> None:
        self._seat, self._wanted = seat, wanted
        self._shares_used = 0
        self.side: Side | None = None

    @property
    def next_share(self) -> Revealed:
        """The one that the seat is committed to."""
        return reveal(self._seat.secret, self._shares_used)

    def admit(self, entry: Entry, previous_hash: str) -> None:
        """Raises `BadEntry` if the entry puts anything in our name that is not ours."""
        match body := entry.body:
            case Seated() if body.key == fingerprint(self._seat.token):
                as_asked = self._wanted in (None, body.side)
                if self.side or not as_asked or body.commitment != commitment(self._seat.secret, 0):
                    raise unseated(entry.n)
                self.side = body.side
            case Ordered() if self.side is None:
                raise unseated(entry.n)
            case Ordered(side=self.side, by_clock=False):
                if body.seal != seal(self._seat.secret, previous_hash, body.order):
                    raise BadEntry(entry.n, _("it gives an order in our name that we never gave"))
            case Rolled(shares) if self.side and Party(self.side) in shares:
                if shares[Party(self.side)] != self.next_share:
                    raise BadEntry(entry.n, _("it commits us to a share that is not ours"))
                self._shares_used += 1


def unseated(n: int) -> BadEntry:
    """Returns the error for a log that lacks our seat, or has it wrong."""
    return BadEntry(n, _("the log does not give us our seat as we asked for it"))
