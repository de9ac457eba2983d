"""A move phase: a quick look at every place a unit can reach, then the rules' word on a few."""

from itertools import islice
from random import Random

from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.squads import Squad, reach_of
from firephase.analysis.estimates.worth import Worth, worths
from firephase.bots.evaluation.firing import ROUNDING
from firephase.bots.evaluation.goals import assign_goals, turns_to_act
from firephase.bots.evaluation.threat_map import ThreatMap
from firephase.bots.regular.ranking import ranked
from firephase.bots.regular.scorer import PhaseContext, Scorer
from firephase.bots.weights import Weights
from firephase.rules.model.battle import Battle
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.routes import Route, can_move

_TRIFLE = 0.01  # a gain that is not worth a closer look


class Planner:
    """Plans one squad's moves, and expects the enemy to fire from where he stands."""

    def __init__(
        self, battle: Battle, squad: Squad, weights: Weights, random: Random | None
    ) -> None:
        self.squad, self.random = squad, random
        cache, side = cache_of(battle.scenario), squad.friends[0].side
        shooters = [(enemy, cache.board.bit(enemy.at)) for enemy in squad.enemies]
        self.context = PhaseContext(
            cache,
            weights,
            squad,
            self.worths(battle, side, weights),
            assign_goals(battle, squad, cache, weights),
            ThreatMap(battle, cache, shooters, weights.area_fear),
            turns_to_act(battle, side),
        )

    @staticmethod
    def worths(battle: Battle, side: Side, weights: Weights) -> Worth:
        """Returns what each unit is worth, as the side sees it."""
        return worths(battle, cache_of(battle.scenario).type_worths, weights.prices)

    def scorer(self, battle: Battle, unit: Unit) -> Scorer:
        return Scorer(battle, unit, self.context)

    def best_route(self, battle: Battle, unit: Unit, *, may_stay: bool = True) -> Route | None:
        """Returns where the unit should go, or None if it is best where it is."""
        if not can_move(battle, unit):
            return None
        scorer = self.scorer(battle, unit)
        best, best_score = None, float("-inf")
        places = ranked(scorer, reach_of(battle, unit), self.random)
        if not may_stay:
            places = (place for place in places if place.route.previous)
        for place in islice(places, self.context.weights.closer_looks):
            if place.estimate <= best_score + _TRIFLE:
                break
            enough = place.estimate - _TRIFLE - place.without_fire  # no later place promises more
            fire = scorer.fire(place.route, best_score - place.without_fire - ROUNDING, enough)
            if (score := place.without_fire + fire) > best_score:
                best, best_score = place.route, score
            if fire >= enough:
                break
        return best if best and best.previous else None
