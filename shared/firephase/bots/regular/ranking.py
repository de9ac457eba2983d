"""A unit's places in the order of their estimated worth, with few of them worked out in full."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import accumulate
from random import Random
from typing import NamedTuple

from firephase.bots.evaluation.fire_map import FireMap
from firephase.bots.regular.scorer import Scorer
from firephase.rules.model.grid import Cell
from firephase.rules.movement.routes import Reach, Route

_JITTER = 0.025  # decides between places that are about as good, so that no two battles open alike

# A cell's upper bound comes first, then each facing there, and then that facing with its risk.
_CELL, _FACING, _WITH_RISK = range(3)


class Place(NamedTuple):
    """A route, with its worth before any fire, and with the fire that the estimate promises.

    A route to a car's own cell ends beside it, which is near enough for an estimate.
    """

    route: Route
    without_fire: float
    estimate: float


def ranked(scorer: Scorer, reach: Reach, random: Random | None) -> Iterator[Place]:
    """Yields the best places first, and each cell in one facing only.

    With no `random`, every move gets the mean jitter. Each stage of the work only lowers a place's
    rank, so most places never get past the first.
    """
    unit, places = scorer.unit, reach.places
    area = scorer.board.area(places)
    fire_map = FireMap(
        scorer.battle, scorer.cache, unit, scorer.enemies, scorer.worth, scorer.weights.prices, area
    )
    progress = scorer.progress(places, area)
    fire = fire_map.by_cell()
    for cell in scorer.vehicles:
        fire.pop(cell, None)
    progress[unit.at] += scorer.watch * (not fire.get(unit.at))
    overruns = _most_by_overruns(scorer, reach) if reach.victims else {}
    slack = _JITTER + scorer.point_worth / 2 * unit.is_vehicle

    most = (fire | {cell: fire.get(cell, 0) + gain for cell, gain in overruns.items()}).get
    facing = unit.facing
    queue = [(-v - slack - most(cell, 0), _CELL, cell, facing, v) for cell, v in progress.items()]
    heapify(queue)
    done, is_vehicle = set(), unit.is_vehicle
    while queue:
        rank, stage, cell, facing, value = heappop(queue)
        if cell in done:  # in a better facing
            continue
        if stage == _WITH_RISK:
            done.add(cell)
            yield Place(reach.route(cell, facing), value, -rank)
        elif stage == _FACING:
            risk = scorer.risk(cell, facing)
            if scorer.watched.zones:
                risk += scorer.fire_drawn(reach.route(cell, facing))
            heappush(queue, (rank + risk, _WITH_RISK, cell, facing, value - risk))
        else:
            for facing, men in places[cell].items():
                # Staying put gets the whole jitter, so that nobody fidgets.
                stays = cell == unit.at and facing is unit.facing
                jitter = 1 if stays else random.random() if random else 0.5
                worth, gain = value + _JITTER * jitter, fire.get(cell, 0)
                if cell == unit.at and not (stays or gain):
                    worth -= scorer.watch  # to turn is to move
                if is_vehicle:
                    worth += scorer.heading(cell, facing)
                    worth += men and scorer.overruns(reach.route(cell, facing))
                if gain and fire_map.facing_matters:
                    gain = fire_map.at(cell, facing)
                heappush(queue, (-worth - gain, _FACING, cell, facing, worth))


def _most_by_overruns(scorer: Scorer, reach: Reach) -> dict[Cell, float]:
    """Returns, by cell, the most that any route to it could gain by running men over."""
    men = {cell: most for cell, ways in reach.places.items() if (most := max(ways.values()))}
    if not men:
        return {}
    gains = [0.0, *accumulate(sorted(map(scorer.overrun_gain, reach.victims), reverse=True))]
    return {cell: max(gains[: most + 1]) for cell, most in men.items()}
