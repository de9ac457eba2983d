"""Whole battles for the browser page to show."""

from functools import cache

from firephase.bots import make_bot
from firephase.bots.base import next_order
from tests.support.armies import FIELD
from tests.support.logs import begun, give, shares, write

# Armies, scoring in a side's own turn, arrivals, house rules.
EVERYTHING = FIELD.replace(
    "turns = 6",
    """turns = 6
scoring = "own-turn"
house_rules = ["cover", "overwatch", "mutual-lines"]
units = [{ id = "late", type = "khshal", side = "steel", at = "F1", arrives = 2 }]""",
)


def phone(width, height):
    """A browser's options. The camera does not glide, so the view is final after each step."""
    touch = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
    return {"viewport": {"width": width, "height": height}, **touch}


@cache
def fought(scenario, level="regular", seed=1, **opening):
    """The log of a battle between two bots. It is shared, so nothing may be added to it."""
    log, bot = begun(scenario=scenario, revision=2, **opening), make_bot(level, seed)
    while side := log.battle.to_act:
        if log.waiting:
            write(log, log.roll(shares(log)))
        else:
            give(log, side, next_order(bot, log.battle, side))
    return log
