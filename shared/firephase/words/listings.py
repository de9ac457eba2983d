"""A battle's line in a lobby, in words."""

from firephase.locales import _
from firephase.protocol.messages import Listing, Status
from firephase.words.names import side_name


def listing_state(listing: Listing) -> str:
    """Says how far the battle has come, with its clock or its days."""
    if listing.status is Status.FINISHED:
        winner = listing.winner
        return _("{side} won").format(side=side_name(winner)) if winner else _("drawn")
    clock = f" {listing.clock / 60:.3g}'" if listing.clock else ""
    if listing.days:
        clock = " " + _("{n}d").format(n=listing.days)
    if listing.status is Status.WAITING:
        return _("waiting") + clock
    return _("turn {turn}/{turns}").format(turn=listing.turn, turns=listing.turns) + clock
