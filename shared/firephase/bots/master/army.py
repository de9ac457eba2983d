"""What an army is worth in a fight, the one that the master picks, and where he places it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import sqrt
from random import Random
from typing import NamedTuple

from msgspec import structs

from firephase.analysis.estimates.squads import SQUAD
from firephase.analysis.estimates.worth import type_worth
from firephase.analysis.win_chance.model import Assessment
from firephase.files.rulesets import load_ruleset, read_data
from firephase.rules.legal import default_order
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Map, Terrain
from firephase.rules.model.orders import Deploy, Order, Placement
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.ruleset import Ruleset, UnitType
from firephase.rules.model.units import Side
from firephase.rules.referee import resolve
from firephase.rules.setup.armies import Allowance, Army, on_sale
from firephase.rules.setup.formation import formation
from firephase.rules.setup.recruiting import random_army

_USUAL_COVER, _COVER_SPREAD = 0.26, 0.05  # shares of a generated map's cells
_MOST_SPREADS = 2.0  # beyond which nothing was measured
_MOST_DROPPED = 4  # in one step of the search: enough soldiers to pay for a tank


class Value(NamedTuple):
    """What `each` unit of a type is worth in points.

    The `first` one adds so much more, and each adds `in_cover` times the map's `closeness`.
    """

    each: float
    first: float = 0
    in_cover: float = 0

    def of(self, count: int, close: float = 0) -> float:
        return count * (self.each + self.in_cover * close) + self.first * bool(count)


Values = Mapping[str, Value]
"""By the type's id."""


def closeness(map_: Map) -> float:
    """Measures walls and forest: 0 on a usual map, about -1 on an open one and 1 on a close one."""
    ground = Counter(map_.terrain.values())
    cover = (ground[Terrain.WALL] + ground[Terrain.FOREST]) / ground.total()
    return max(-_MOST_SPREADS, min(_MOST_SPREADS, (cover - _USUAL_COVER) / _COVER_SPREAD))


def army_value(values: Values, army: Army, close: float = 0) -> float:
    return sum(values[name].of(count, close) for name, count in army.items())


def blurred(values: Values, spread: float, random: Random) -> Values:
    """Moves each type's value by about this share, so that another army may come out best."""
    return {
        name: value._replace(each=value.each * random.gauss(1, spread))
        for name, value in values.items()
    }


def strongest(
    allowance: Allowance,
    values: Values,
    random: Random,
    steps: int,
    close: float = 0,
    holding: Army | None = None,
) -> Army:
    """Sells a few units and buys others at each step, and keeps every change for the better.

    The units of `holding` are never sold.
    """
    held = Counter(holding)
    best = _filled(allowance, held.copy(), random)
    for _ in range(steps):
        units = list((Counter(best) - held).elements())
        kept = len(units) - random.randint(1, _MOST_DROPPED)
        army = _filled(allowance, held + Counter(random.sample(units, max(0, kept))), random)
        if army_value(values, army, close) > army_value(values, best, close):
            best = army
    return best


def _filled(allowance: Allowance, army: Counter[str], random: Random) -> Army:
    """Drops the specialists who have lost their line infantry, and spends the rest at random."""
    for fault in allowance.faults(army):
        if fault.type:
            army[fault.type] = fault.most
    kinds = on_sale(allowance.rules, allowance.side)
    while True:
        random.shuffle(kinds)
        if not (kind := next((k for k in kinds if allowance.can_add(army, k)), None)):
            return dict(army)
        army[kind.id] += 1


_MEASURED = {name: Value(*parts) for name, parts in read_data("army_values.toml").items()}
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
