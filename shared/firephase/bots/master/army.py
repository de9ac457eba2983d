"""The army that the master picks, and where he places it."""

from collections.abc import Iterator
from math import sqrt
from random import Random

from msgspec import structs

from firephase.analysis.estimates.squads import SQUAD
from firephase.analysis.estimates.worth import type_worth
from firephase.analysis.win_chance.model import Assessment
from firephase.bots.master.valuation import Value, Values, blurred, closeness, strongest
from firephase.files.rulesets import DATA, load_ruleset
from firephase.files.toml.tables import read_table
from firephase.rules.legal import default_order
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Map
from firephase.rules.model.orders import Deploy, Order, Placement
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.ruleset import Ruleset, UnitType
from firephase.rules.model.units import Side
from firephase.rules.referee import resolve
from firephase.rules.setup.armies import Allowance, Army
from firephase.rules.setup.formation import formation
from firephase.rules.setup.recruiting import random_army

_MEASURED = {
    name: Value(*parts)
    for name, parts in read_table((DATA / "army_values.toml").read_text("utf-8")).items()
}
_SWAPS = 12
_STEPS = 150  # of the search for an army
_VARIETY = 0.12  # the share by which each type's value is blurred, anew for each army


def best_army(allowance: Allowance, map_: Map, random: Random, holding: Army | None = None) -> Army:
    """Searches for a strong army for this map, and for another one the next time."""
    values = blurred(type_values(allowance.rules), _VARIETY, random)
    # The master plays worse with more units than his search of a turn can take.
    squad = allowance._replace(units=min(allowance.units, SQUAD))
    best = strongest(squad, values, random, _STEPS, closeness(map_), holding)
    return random_army(allowance, random, best)


def type_values(rules: Ruleset) -> Values:
    """Takes the measured value of each type of ours, and judges any other by its equipment."""
    ours = load_ruleset().types
    point = sum(ours[name].cost or 0 for name in _MEASURED) / sum(
        type_worth(load_ruleset(), ours[name]) for name in _MEASURED
    )
    values = {}
    for name, kind in rules.types.items():
        if name in _MEASURED and _equipment(kind) == _equipment(ours[name]):
            values[name] = _MEASURED[name]
        else:
            # Its author's price says something too, for equipment is a rough guide.
            values[name] = Value(sqrt(point * type_worth(rules, kind) * (kind.cost or 0)))
    return values


def _equipment(kind: UnitType) -> object:
    return kind.hits, kind.move, kind.armour, kind.weapons, kind.traits


def best_places(battle: Battle, side: Side, random: Random) -> tuple[Placement, ...]:
    """Takes the game's own proposal, and keeps each swap of two units that raises the chance."""
    best = formation(battle, side)
    carriers = {place.inside for place in best}
    free = [n for n, place in enumerate(best) if not place.inside and place.unit not in carriers]
    replies = list(_proposed(resolve(battle, side, Deploy(best)).battle, side.enemy))

    def advantage(places: tuple[Placement, ...]) -> float:
        after = resolve(battle, side, Deploy(places)).battle
        for reply in replies:
            after = resolve(after, side.enemy, reply).battle
        return Assessment(after).advantage(side)

    most = advantage(best)
    for _ in range(_SWAPS if len(free) > 1 else 0):
        places, (a, b) = list(best), random.sample(free, 2)
        places[a] = structs.replace(best[b], unit=best[a].unit)
        places[b] = structs.replace(best[a], unit=best[b].unit)
        try:
            if (found := advantage(tuple(places))) > most:
                best, most = tuple(places), found
        except Refusal:  # a vehicle cannot stand there
            continue
    return best


def _proposed(battle: Battle, side: Side) -> Iterator[Order]:
    """Yields what the side is proposed before turn 1. In a war, it may be yet to muster."""
    while battle.preparing:
        yield (order := default_order(battle))
        battle = resolve(battle, side, order).battle
