"""The veteran's move phase: the enemy will move before he fires, and a side fights as one."""

from random import Random

from firephase.bots.firing import Option, best_options, options
from firephase.bots.planner import Planner
from firephase.bots.scorer import Scorer
from firephase.bots.threat_map import Shooter, ThreatMap
from firephase.bots.veteran_scorer import VeteranScorer
from firephase.rules.battle import Battle
from firephase.rules.grid import Cell
from firephase.rules.melee import is_locked
from firephase.rules.reach import Reach
from firephase.rules.routes import Route
from firephase.rules.units import Side, Unit


class VeteranPlanner(Planner):
    """Knows where each enemy could move to, and what the friends already in place will fire at."""

    closer_looks = 10

    def __init__(self, battle: Battle, side: Side, random: Random) -> None:
        super().__init__(battle, side, random)
        cache = self.context.cache
        shooters = [Shooter(battle, cache, e, _firing_cells(battle, e)) for e in self.enemies]
        self._after_move = ThreatMap(cache, shooters)
        self._placed: set[str] = set()
        self._intended: dict[str, list[Option]] = {}

    def best_route(self, battle: Battle, unit: Unit) -> Route | None:
        """The same, and from now on the unit counts as in place."""
        self._placed.discard(unit.id)
        self._intended.pop(unit.id, None)
        route = super().best_route(battle, unit)
        self._placed.add(unit.id)
        return route

    def scorer(self, battle: Battle, unit: Unit) -> Scorer:
        """One that knows what the friends already in place mean to fire at."""
        for friend in battle.force(unit.side):
            if (friend.spent or friend.id in self._placed) and friend.id not in self._intended:
                choices = options(battle, friend, self.context.worth)
                self._intended[friend.id] = best_options(friend, choices)
        intended = [option for chosen in self._intended.values() for option in chosen]
        return VeteranScorer(battle, unit, self.context, self._after_move, intended)


def _firing_cells(battle: Battle, enemy: Unit) -> list[Cell]:
    """A6: one who is locked in melee cannot both move and fire."""
    return [enemy.at] if is_locked(battle, enemy) else list(Reach(battle, enemy.rested()).places)
