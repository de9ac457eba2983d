"""How the enemy plays, as far as his moves have shown it."""

from math import sqrt

from firephase.bots.evaluation.goals import turns_to_act
from firephase.bots.master.imagined_turn import ImaginedTurn
from firephase.bots.weights import MANNERS, Weights
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import distance

_REMEMBERED = 0.6  # of the earlier turns' misses, since a player may change his ways
_LAST_TURNS = 3


class Opponent:
    """Plays each of the enemy's turns over in each manner, and sees which came nearest."""

    def __init__(self) -> None:
        self._handed_over: Battle | None = None
        self._misses = [0.0] * len(MANNERS)

    def manner(self, battle: Battle) -> Weights:
        """Returns the weights by which he will likely move. Nobody holds back with defeat near."""
        nearest = MANNERS[self._misses.index(min(self._misses))]
        return MANNERS.eager if nearest is MANNERS.holding_back and _must_come(battle) else nearest

    def hand_over(self, battle: Battle) -> None:
        """Remembers the battle as our turn leaves it."""
        self._handed_over = battle

    def learn(self, battle: Battle) -> None:
        """Compares each manner's guess with where his turn has left his units."""
        before, self._handed_over = self._handed_over, None
        if not before or (before.side, before.turn + 1) != (battle.side, battle.turn):
            return
        his = [unit for unit in battle.force(battle.side.enemy) if unit.id in before.units]
        for n, manner in enumerate(MANNERS):
            guess = ImaginedTurn(before).answered(manner).battle.units
            missed = sum(sqrt(distance(guess[unit.id].at, unit.at)) for unit in his)
            self._misses[n] = _REMEMBERED * self._misses[n] + missed


def _must_come(battle: Battle) -> bool:
    """Tells whether the enemy is not winning, and has at most a few turns to change that."""
    if (deadline := turns_to_act(battle, battle.side.enemy)) is None:
        return False
    has_moved = battle.second_on_turn  # so this turn is no longer his to use
    return deadline - has_moved <= 1 or battle.turns_left - has_moved <= _LAST_TURNS
