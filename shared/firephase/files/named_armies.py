"""The armies that ship with the game, so that a newcomer can choose one with a key."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct, convert

from firephase.files.rulesets import read_data
from firephase.rules.model.ruleset import Localised
from firephase.rules.setup.armies import Allowance, Army, on_sale


class NamedArmy(NamedTuple):
    """A sound army for one budget, with a word on how to fight with it."""

    name: Localised
    plan: Localised
    units: Army


class _Recipe(Struct, forbid_unknown_fields=True):
    name: Localised
    plan: Localised
    units: dict[str, int]
    later: dict[str, int] = {}


def named_armies(allowance: Allowance) -> list[NamedArmy]:
    """Fits the side's named armies to the allowance.

    It leaves out any whose types the ruleset does not sell, and any that comes out as another did.
    """
    sold = {kind.id for kind in on_sale(allowance.rules, allowance.side)}
    armies: list[NamedArmy] = []
    for recipe in convert(read_data("armies.toml")[allowance.side], list[_Recipe]):
        if (recipe.units | recipe.later).keys() <= sold:
            units = _fitted(allowance, recipe)
            if units and all(units != army.units for army in armies):
                armies.append(NamedArmy(recipe.name, recipe.plan, units))
    return armies


def _fitted(allowance: Allowance, recipe: _Recipe) -> Army:
    """Buys one unit at a time, always of the type that is furthest behind its proportion.

    The change goes on the dearest units of any type that it pays for.
    """
    army, types = Counter[str](), allowance.rules.types
    model = recipe.units | recipe.later

    def progress(name: str) -> float:
        return army[name] / model[name] + (name in recipe.later)

    while names := [name for name in model if allowance.can_add(army, types[name])]:
        army[min(names, key=lambda name: (progress(name), -(types[name].cost or 0)))] += 1
    sold = on_sale(allowance.rules, allowance.side)
    while army and (kinds := [kind for kind in sold if allowance.can_add(army, kind)]):
        army[max(kinds, key=lambda kind: kind.cost or 0).id] += 1
    return dict(army)
