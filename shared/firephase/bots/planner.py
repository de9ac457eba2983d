"""A move phase: a quick look at every place a unit can reach, then the rules' word on a few."""

from itertools import islice
from random import Random

from firephase.bots.goals import assign_goals, turns_to_act
from firephase.bots.ranking import ranked
from firephase.bots.scenario_cache import cache_of, in_the_field
from firephase.bots.scorer import PhaseContext, Scorer
from firephase.bots.threat_map import Shooter, ThreatMap
from firephase.bots.worth import worths
from firephase.rules.battle import Battle
from firephase.rules.reach import Reach
from firephase.rules.routes import Route, can_move
from firephase.rules.units import Side, Unit


class Planner:
    """The regular's, who expects the enemy to fire from where he stands."""

    closer_looks = 4

    def __init__(self, battle: Battle, side: Side, random: Random) -> None:
        self.random = random
        cache = cache_of(battle.scenario)
        self.enemies = in_the_field(battle, side.enemy)
        threats = ThreatMap(cache, [Shooter(battle, cache, e, [e.at]) for e in self.enemies])
        goals, deadline = assign_goals(battle, side, cache), turns_to_act(battle, side)
        self.context = PhaseContext(
            cache, worths(battle, cache.type_worths), goals, threats, deadline
        )

    def scorer(self, battle: Battle, unit: Unit) -> Scorer:
        """What judges this unit's places."""
        return Scorer(battle, unit, self.context)

    def best_route(self, battle: Battle, unit: Unit) -> Route | None:
        """Where the unit should go, or None if it is best where it is."""
        if not can_move(battle, unit):
            return None
        scorer = self.scorer(battle, unit)
        best, best_score = None, float("-inf")
        for place in islice(ranked(scorer, Reach(battle, unit), self.random), self.closer_looks):
            if place.estimate <= best_score:
                break
            if (score := place.without_fire + scorer.fire(place.route)) > best_score:
                best, best_score = place.route, score
            if score >= place.estimate:  # no later place promises more
                break
        return best if best and best.previous else None
