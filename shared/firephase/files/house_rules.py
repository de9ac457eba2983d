"""Choosing a battle's house rules. They go into its scenario's text, which the log stores."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from firephase.files.names import find, unknown
from firephase.files.scenarios import FORMAT
from firephase.files.toml.nodes import Node
from firephase.files.toml.tables import written
from firephase.rules.model.scenario import HouseRule, Scenario, in_order


def with_house_rules(scenario: Scenario, rules: Iterable[str] | None) -> Scenario:
    """Returns the scenario with these house rules in place of its own. None changes nothing.

    Raises `ValueError` for a name that is no house rule.
    """
    if rules is None or (chosen := in_order(rules)) == scenario.house_rules:
        return scenario
    source = scenario.source and _rewritten(scenario.source, chosen)
    return replace(scenario, house_rules=chosen, source=source)


def house_rules_named(typed: str) -> tuple[HouseRule, ...]:
    """Reads a typed list such as "cover,overwatch", or "all" or "none". Raises `ValueError`."""
    words: dict[str, tuple[HouseRule, ...]] = {rule.value: (rule,) for rule in HouseRule}
    words |= {"all": tuple(HouseRule), "none": ()}
    chosen: list[HouseRule] = []
    hyphenated = re.sub(r"(?i)(?<=mutual)[ _](?=lines)", "-", typed)
    for name in re.findall(r"[^\s,;+]+", hyphenated):
        if not (word := find(name, words)):
            raise ValueError(unknown("house rule", name, words))
        chosen += words[word]
    return in_order(chosen)


def _rewritten(text: str, rules: tuple[HouseRule, ...]) -> str:
    """Writes the text anew, since a server does this for guests and `TomlEditor` is 13× slower.

    No comment is lost by that, since the result goes into a log and never into a user's file.
    """
    file = dict(Node.parse(text, "").value)
    file.pop("house_rules", None)
    if rules:
        file |= {"format": FORMAT, "house_rules": [rule.value for rule in rules]}
    return written(file)
