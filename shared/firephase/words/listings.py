"""A battle's line in a lobby, in words."""

from collections.abc import Collection

from firephase.locales import _, pgettext
from firephase.protocol.messages import Listing, Status
from firephase.rules.model.units import Side
from firephase.words.names import side_name


def waits_for(listing: Listing, sides: Collection[Side]) -> bool:
    return listing.status is Status.RUNNING and any(side in listing.awaited for side in sides)


def listing_state(listing: Listing, own: Collection[Side] = ()) -> str:
    """Says how far the battle has come, with its clock or days, or that it waits for `own`."""
    if waits_for(listing, own):
        return pgettext("battle list", "your turn")
    if listing.status is Status.FINISHED:
        winner = listing.winner
        return _("{side} won").format(side=side_name(winner)) if winner else _("drawn")
    clock = f" {listing.clock / 60:.3g}'" if listing.clock else ""
    if listing.days:
        clock = " " + _("{n}d").format(n=listing.days)
    if listing.status is Status.WAITING:
        return _("waiting") + clock
    if own and listing.days:
        return pgettext("battle list", "his turn") + clock
    return _("turn {turn}/{turns}").format(turn=listing.turn, turns=listing.turns) + clock
