"""The veteran's move phase: the enemy will move before he fires, and a side fights as one."""

from itertools import chain
from random import Random

from firephase.analysis.estimates.squads import Squad, reach_of
from firephase.bots.evaluation.firing import Firing
from firephase.bots.evaluation.threat_map import ThreatMap
from firephase.bots.regular.planner import Planner
from firephase.bots.regular.scorer import Scorer
from firephase.bots.veteran.answer import Answer
from firephase.bots.veteran.intentions import Intention, intentions
from firephase.bots.veteran.scorer import VeteranScorer
from firephase.bots.weights import Weights
from firephase.rules.combat.melee import is_locked
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import Unit
from firephase.rules.movement.routes import Route


class VeteranPlanner(Planner):
    """Plans with each enemy's possible moves in mind, and the shots of friends in place."""

    def __init__(
        self, battle: Battle, squad: Squad, weights: Weights, random: Random | None
    ) -> None:
        super().__init__(battle, squad, weights, random)
        cache = self.context.cache
        shooters = [(e, cache.board.area(_firing_cells(battle, e))) for e in squad.enemies]
        after_move = ThreatMap(battle, cache, shooters, weights.area_fear)
        self.answer = Answer(self.context.threats, after_move, weights.enemy_moves)
        self.placed: set[str] = set()
        self.intended: dict[str, list[Intention]] = {}

    def best_route(self, battle: Battle, unit: Unit, *, may_stay: bool = True) -> Route | None:
        """Returns the unit's best route, and from now on counts it as in place."""
        self.placed.discard(unit.id)
        self.intended.pop(unit.id, None)
        route = super().best_route(battle, unit, may_stay=may_stay)
        self.placed.add(unit.id)
        return route

    def scorer(self, battle: Battle, unit: Unit) -> Scorer:
        return VeteranScorer(battle, unit, self.context, self.answer, self.lined_up(battle))

    def lined_up(self, battle: Battle) -> list[Intention]:
        """Lists the attacks that the friends who are in place have in mind."""
        terms = self.context.worth, self.context.weights.prices
        for friend in (battle.units[friend.id] for friend in self.squad.friends):
            if (friend.spent or friend.id in self.placed) and friend.id not in self.intended:
                options = Firing(battle, friend, *terms).best_of_each_slot()
                self.intended[friend.id] = intentions(battle, options)
        return list(chain.from_iterable(self.intended.values()))


def _firing_cells(battle: Battle, enemy: Unit) -> list[Cell]:
    """A6: one who is locked in melee cannot both move and fire."""
    if is_locked(battle, enemy):
        return [enemy.at]
    return list(reach_of(battle, enemy.rested()).places)
