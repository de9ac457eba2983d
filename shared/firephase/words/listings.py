"""A battle's line in a lobby, in words."""

from collections.abc import Collection

from firephase.locales import _, pgettext
from firephase.protocol.messages import Listing, Status, WarProgress
from firephase.rules.model.units import Side
from firephase.words.names import named, side_name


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
        return (_("rematch") if listing.held else _("waiting")) + clock
    if own and listing.days:
        return pgettext("battle list", "his turn") + clock
    return turn_words(listing) + clock


def turn_words(listing: Listing) -> str:
    if not listing.turn:
        return pgettext("battle list", "preparing")
    return _("turn {turn}/{turns}").format(turn=listing.turn, turns=listing.turns)


def listing_title(listing: Listing) -> str:
    """Returns the mission's title, and for a campaign under way which battle of how many."""
    title, war = named(listing.mission), listing.campaign
    running = listing.status is Status.RUNNING
    return f"{title} {war.number}/{war.battles}" if war and running else title


def progress_words(war: WarProgress) -> str:
    """Says which battle of the campaign it is, and how many sectors each side holds."""
    held = ", ".join(f"{side_name(side)} {war.held.get(side, 0)}" for side in Side)
    words = _("battle {n} of {of}, sectors: {held}")
    return words.format(n=war.number, of=war.battles, held=held)
