"""The house rules: ours and not the book's, and each off unless a scenario names it."""

from collections.abc import Iterable
from enum import StrEnum


class HouseRule(StrEnum):
    """H1 is in `cover.py`, H2 in `overwatch.py` and H3 in `lines_of_fire.py`."""

    COVER = "cover"
    OVERWATCH = "overwatch"
    MUTUAL_LINES = "mutual-lines"


USUAL_HOUSE_RULES = HouseRule.COVER, HouseRule.MUTUAL_LINES  # those of generated battles


def in_order(rules: Iterable[str]) -> tuple[HouseRule, ...]:
    """Returns each named rule once, in the book's order. An unknown name is a `ValueError`."""
    chosen = set(map(HouseRule, rules))
    return tuple(rule for rule in HouseRule if rule in chosen)
