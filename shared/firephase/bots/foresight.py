"""The veteran's move phase: the enemy will move before he fires, and a side fights as one."""

from random import Random

from firephase.bots.firing import Option, best_options, options
from firephase.bots.manoeuvre import Manoeuvre
from firephase.bots.menace import Menace, Shooter
from firephase.bots.mover import Mover
from firephase.bots.team_mover import TeamMover
from firephase.rules.battle import Battle
from firephase.rules.grid import Cell
from firephase.rules.melee import is_locked
from firephase.rules.routes import Route, destinations
from firephase.rules.units import Side, Unit


class Foresight(Manoeuvre):
    closer_looks = 10

    def __init__(self, battle: Battle, side: Side, random: Random) -> None:
        super().__init__(battle, side, random)
        survey = self.outlook.survey
        shooters = [Shooter(survey.board, e, _stances(battle, e)) for e in self.enemies]
        self.after_move = Menace(battle, survey, shooters, self.ours)
        self._placed: set[str] = set()
        self._intended: dict[str, list[Option]] = {}

    def best_route(self, battle: Battle, unit: Unit) -> Route | None:
        self._placed.discard(unit.id)
        self._intended.pop(unit.id, None)
        route = super().best_route(battle, unit)
        self._placed.add(unit.id)
        return route

    def mover(self, battle: Battle, unit: Unit) -> Mover:
        """One who knows what the friends already in place mean to fire at."""
        for friend in battle.force(unit.side):
            if (friend.spent or friend.id in self._placed) and friend.id not in self._intended:
                choices = options(battle, friend, self.outlook.worth)
                self._intended[friend.id] = best_options(friend, choices)
        intended = [option for chosen in self._intended.values() for option in chosen]
        return TeamMover(battle, unit, self.outlook, self.after_move, intended)


def _stances(battle: Battle, enemy: Unit) -> list[Cell]:
    """A6: one who is locked in melee cannot both move and fire."""
    moves = () if is_locked(battle, enemy) else destinations(battle, enemy.rested())
    return [enemy.at, *moves]
