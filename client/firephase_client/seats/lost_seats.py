"""Seats whose files are damaged or gone. A solo battle's come back from their spare copies."""

from firephase.files.text import FileError
from firephase.locales import _
from firephase.protocol.messages import Listing
from firephase_client.seats.seat import (
    forget_seat,
    open_keys,
    read_seat,
    read_seat_or_spare,
    seat_file,
    spare_file,
)


class LostSeat(FileError):
    """A solo battle cannot go on, as one of its seats is lost along with its spare."""

    def __init__(self, listing: Listing, player: str, error: FileError) -> None:
        super().__init__(error.file, player, error.cause)
        self.listing = listing


def mend_seats(listing: Listing) -> list[str]:
    """Makes both seats of a solo battle whole, and says what was wrong. Raises `LostSeat`."""
    mended = []
    for player in listing.players.values():
        try:
            seat = read_seat(seat_file(player.key))
        except FileError as error:
            try:
                read_seat(spare_file(player.key)).save()
            except FileError:
                raise LostSeat(listing, player.name, error) from None
            words = _("The seat of {name} is restored from its spare copy. {cause}")
            mended.append(words.format(name=player.name, cause=error))
        else:
            if not spare_file(player.key).exists():
                seat.save()
    return mended


def forget_solo_seats(battle: str, listing: Listing | None) -> None:
    """Removes those that name this battle, and those that its listing names."""
    keys = {player.key for player in listing.players.values()} if listing else set()
    for key in open_keys():
        try:
            seat = read_seat_or_spare(key)
        except FileError:
            continue
        if (seat.address, seat.battle) == ("", battle):
            keys.add(key)
    for key in keys:
        forget_seat(key)
