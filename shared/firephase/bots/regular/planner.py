"""A move phase: a quick look at every place in a unit's reach, then the rules' word on a few."""

from heapq import heapify, heappop, heappush
from itertools import accumulate
from random import Random

from msgspec import Struct

from firephase.analysis.estimates.fire import FireEstimate, in_place
from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.squads import Squad, reach_of
from firephase.analysis.estimates.worth import Worth, worths
from firephase.bots.evaluation.firing import Option
from firephase.bots.evaluation.goals import assign_goals, turns_to_act
from firephase.bots.regular.scorer import PhaseContext, Scorer
from firephase.bots.weights import Weights
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.routes import Reach, Route, can_move

_JITTER = 0.025  # decides between places that are about as good, so that no two battles open alike
_TRIFLE = 0.01  # a gain that is not worth a closer look

# A cell's upper bound comes first, then each facing there, and then that facing with its risk.
_CELL, _FACING, _WITH_RISK = range(3)


class Place(Struct):
    """A route, with what the unit could do at its end, and the worth of both."""

    route: Route
    options: list[Option]
    worth: float


def best_place(scorer: Scorer, reach: Reach, random: Random | None, may_stay: bool) -> Place | None:
    """Ranks the places by the estimate, and asks the rules about the fire from the best few.

    With no `random`, every move gets the mean jitter. Each stage of the work only lowers a place's
    rank, so most places never get past the first.
    """
    unit, places = scorer.unit, reach.places
    area = scorer.board.area(places)
    fire_map = scorer.fire_map(area)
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
    looked_at, is_vehicle = set[Cell](), unit.is_vehicle
    best: Place | None = None
    while queue and len(looked_at) < scorer.weights.closer_looks:
        rank, stage, cell, facing, value = heappop(queue)
        if best and -rank <= best.worth + _TRIFLE:
            break
        if cell in looked_at:  # in a better facing
            continue
        if stage == _WITH_RISK:
            route = reach.route(cell, facing)
            if may_stay or route.previous:
                looked_at.add(cell)
                options, gain = scorer.fire(route, fire_map, promising=cell in fire)
                if not best or value + gain > best.worth:
                    best = Place(route, options, value + gain)
        elif stage == _FACING:
            risk = scorer.risk(cell, facing)
            if scorer.watched:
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
    return best


def _most_by_overruns(scorer: Scorer, reach: Reach) -> dict[Cell, float]:
    """Returns, by cell, the most that any route to it could gain by running men over."""
    men = {cell: most for cell, ways in reach.places.items() if (most := max(ways.values()))}
    if not men:
        return {}
    gains = [0.0, *accumulate(sorted(map(scorer.overrun_gain, reach.victims), reverse=True))]
    return {cell: max(gains[: most + 1]) for cell, most in men.items()}


class Planner:
    """Plans one squad's moves, and expects the enemy to fire from where he stands."""

    expected = staticmethod(in_place)

    def __init__(
        self, battle: Battle, squad: Squad, weights: Weights, random: Random | None
    ) -> None:
        self.squad, self.random, side = squad, random, squad.friends[0].side
        shooters = [self.expected(battle, enemy.rested()) for enemy in squad.enemies]
        worth, goals = self.worths(battle, side, weights), assign_goals(battle, squad, weights)
        answer = FireEstimate(battle, shooters, weights.enemy_moves)
        self.context = PhaseContext(
            weights, squad, worth, goals, answer, turns_to_act(battle, side)
        )

    @staticmethod
    def worths(battle: Battle, side: Side, weights: Weights) -> Worth:
        """Returns what each unit is worth, as the side sees it."""
        return worths(battle, cache_of(battle.scenario).type_worths, weights.prices)

    def scorer(self, battle: Battle, unit: Unit) -> Scorer:
        return Scorer(battle, unit, self.context)

    def best_route(self, battle: Battle, unit: Unit, *, may_stay: bool = True) -> Route | None:
        """Returns where the unit should go, or None if it is best where it is."""
        place = self.best_place(battle, unit, may_stay)
        return place.route if place and place.route.previous else None

    def best_place(self, battle: Battle, unit: Unit, may_stay: bool) -> Place | None:
        if not can_move(battle, unit):
            return None
        return best_place(self.scorer(battle, unit), reach_of(battle, unit), self.random, may_stay)
