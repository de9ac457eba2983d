"""The questions before a new battle."""

from collections.abc import Iterable

from firephase.locales import _
from firephase.rules.model.units import Side
from firephase.words.names import side_name
from firephase_client.ui.pages.fields import Choice, Typed


def side_field(first: Side = Side.STEEL) -> Choice:
    """Which side to play."""
    about = _("The Steel Warriors of Lianra invade the Former Empire of Keno.")
    return Choice(_("Your side"), first, {side: side_name(side) for side in Side}, about=about)


def level_field(levels: Iterable[str], first: str | None = None) -> Choice:
    """Which of these bots to play."""
    names = {
        "random": _("random: does anything"),
        "regular": _("regular: a fair fight"),
        "veteran": _("veteran: plays to win"),
        "master": _("master: thinks a turn ahead"),
    }
    offered = {level: names[level] for level in levels if level in names}
    return Choice(_("Bot"), first or "regular", offered)


def password_field(about: str) -> Typed:
    """A password that may be left empty."""
    return Typed(_("Password"), "", _("none: anyone may come in"), secret=True, about=about)
