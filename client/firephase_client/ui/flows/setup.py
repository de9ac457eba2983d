"""The questions before a new battle."""

from collections.abc import Iterable
from itertools import combinations

from firephase.files.house_rules import house_rules_named
from firephase.locales import _
from firephase.rules.model.scenario import USUAL_HOUSE_RULES, HouseRule
from firephase.rules.model.units import Side
from firephase.words.names import side_name
from firephase.words.terms import house_rule_names
from firephase_client.ui.kit.fields import OneOf, Typed


def side_field(first: Side = Side.STEEL) -> OneOf:
    """Which side to play."""
    about = _("The Steel Warriors of Lianra invade the Former Empire of Keno.")
    return OneOf(_("Your side"), first, {side: side_name(side) for side in Side}, about=about)


def level_field(levels: Iterable[str], first: str | None = None) -> OneOf:
    """Which of these bots to play."""
    names = {
        "random": _("random: does anything"),
        "regular": _("regular: a fair fight"),
        "veteran": _("veteran: plays to win"),
        "master": _("master: thinks a turn ahead"),
    }
    return OneOf(_("Bot"), first or "regular", {bot: names[bot] for bot in levels if bot in names})


def password_field(about: str) -> Typed:
    """A password that may be left empty."""
    return Typed(_("Password"), "", _("none: anyone may come in"), secret=True, about=about)


class HouseRulesField(OneOf):
    """A form's row of house rules. Its key swaps the mission's `own` for none, or for the usual."""

    def __init__(self, own: tuple[HouseRule, ...]) -> None:
        self._own = own
        every = (rules for n in range(len(HouseRule) + 1) for rules in combinations(HouseRule, n))
        choices = {
            ",".join(rules): house_rule_names(rules) or _("none: by the book")
            for rules in (own, () if own else USUAL_HOUSE_RULES, *every)
        }
        about = _(
            "Cover: sheltered men are harder to hit. Overwatch: idle units fire at those who move. "
            "Mutual lines: whoever can fire can be fired at."
        )
        super().__init__(_("House rules"), ",".join(own), choices, key="h", about=about)

    @property
    def chosen(self) -> tuple[HouseRule, ...] | None:
        """The rules that were picked, or None if they are the mission's own."""
        rules = house_rules_named(self.value)
        return None if rules == self._own else rules
