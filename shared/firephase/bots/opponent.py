"""How the enemy plays, as far as his moves have shown it."""

from math import sqrt

from firephase.bots.drafts import Draft
from firephase.bots.goals import turns_to_act
from firephase.bots.weights import MANNERS, Weights
from firephase.rules.battle import Battle
from firephase.rules.geometry import distance

_REMEMBERED = 0.6  # of the earlier turns' misses, since a player may change his ways
_LAST_TURNS = 3
_CLEARLY = 0.92  # times the first manner's misses, which another must stay under


class Opponent:
    """It plays each of his turns over in each manner, and sees which came nearest."""

    def __init__(self) -> None:
        self._handed_over: Battle | None = None
        self._misses = [0.0] * len(MANNERS)

    def manner(self, battle: Battle) -> Weights:
        """The weights by which he is likely to move next. Nobody holds back with defeat at hand."""
        usual, *others = self._misses
        misses = [_CLEARLY * usual, *others]
        nearest = MANNERS[misses.index(min(misses))]
        deadline = turns_to_act(battle, battle.side.enemy)
        must_come = deadline is not None and deadline <= _LAST_TURNS
        return MANNERS[0] if must_come and not nearest.hold else nearest

    def hand_over(self, battle: Battle) -> None:
        """Remembers the battle as our turn leaves it."""
        self._handed_over = battle

    def learn(self, battle: Battle) -> None:
        """From where his turn has left his units."""
        before, self._handed_over = self._handed_over, None
        if not before or (before.side, before.turn + 1) != (battle.side, battle.turn):
            return
        his = [unit for unit in battle.force(battle.side.enemy) if unit.id in before.units]
        for n, manner in enumerate(MANNERS):
            guess = Draft(before).answered(manner).battle.units
            missed = sum(sqrt(distance(guess[unit.id].at, unit.at)) for unit in his)
            self._misses[n] = _REMEMBERED * self._misses[n] + missed
