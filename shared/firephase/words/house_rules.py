"""What the house rules are called, and what each does."""

from collections.abc import Sequence

from firephase.locales import N_, _
from firephase.rules.model.house_rules import HouseRule

_NAMES = {
    HouseRule.COVER: N_("cover"),
    HouseRule.OVERWATCH: N_("overwatch"),
    HouseRule.MUTUAL_LINES: N_("mutual lines"),
}
_MEANINGS = {
    HouseRule.COVER: N_(
        "A soldier in forest or rough, behind a wall or a wreck, or lying unconscious "
        "is harder to shoot. Even close range has to roll."
    ),
    HouseRule.OVERWATCH: N_(
        "A unit that neither moves nor attacks in its turn fires by itself, once, "
        "at the first enemy to move in its line and range."
    ),
    HouseRule.MUTUAL_LINES: N_("If either of two units has a line of fire, both have."),
}


def house_rule_name(rule: HouseRule) -> str:
    return _(_NAMES[rule])


def house_rule_meaning(rule: HouseRule) -> str:
    return _(_MEANINGS[rule])


def house_rule_names(rules: Sequence[HouseRule]) -> str:
    """Lists the rules by name, as in "cover, overwatch"."""
    return ", ".join(map(house_rule_name, rules))


def house_rules_notice(rules: Sequence[HouseRule]) -> str:
    """Names the house rules that are on, and says whose they are."""
    return _("House rules, not the book's: {rules}").format(rules=house_rule_names(rules))
