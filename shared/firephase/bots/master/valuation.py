"""What an army is worth in a fight, and the search for the best one that the limits allow."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from firephase.rules.model.grid import Map, Terrain
from firephase.rules.setup.armies import Allowance, Army, on_sale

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
