"""What a player should know of a battle before he trusts it."""

from collections.abc import Sequence

from firephase.locales import _
from firephase.plain import plain


def edited_tables(places: Sequence[str], most: int = 6) -> str:
    """Says that a ruleset is not the built-in one, and names the first `most` of the places."""
    named = ", ".join(map(plain, places[:most])) + (", …" if len(places) > most else "")
    return _("The tables differ from the built-in ones: {places}").format(places=named)
