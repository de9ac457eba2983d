"""The house rules, explained for a briefing or the help."""

from collections.abc import Sequence

from firephase.locales import _
from firephase.rules.model.house_rules import HouseRule
from firephase.words.terms import house_rule_meaning, house_rule_name
from firephase_client.ui.text import Line, paragraph, rule


def house_rule_lines(rules: Sequence[HouseRule], width: int) -> list[Line]:
    """A gap, a heading, and each rule in a sentence. Nothing for none."""
    lines = [[], rule(width, _("House rules, not the book's"))] if rules else []
    for each in rules:
        words = f"- {house_rule_name(each).capitalize()}. {house_rule_meaning(each)}"
        lines += paragraph(words, width, hang=2)
    return lines
