"""How much the master may search. Work is counted in imagined turns, times the units in action."""

from firephase.bots.weights import Weights
from firephase.rules.battle import Battle

_AT_ONCE = 0.35  # of the work that is left for a small battle, which one phase may take
_SAME_PHASE = 4  # a search after dice have spoilt a draft is smaller by this factor
_SMALL_BATTLE = 16  # units. One with fewer is given as much work.
_LARGE_BATTLE = 24  # units. With more, an imagined turn takes longer for each of them.


class Effort:
    """One side's account. A small battle should be over soon, so it has a limit as a whole.

    Its first turns get most of that, since they mostly decide it.
    """

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._turn = 0  # of the last search
        self._spent = self._in_phase = 0.0

    def turns(self, battle: Battle) -> float:
        """The most that a search from this position may imagine."""
        weights, units = self._weights, _in_action(battle)
        if battle.turn < self._turn:  # another battle
            self._spent = 0
        if battle.turn != self._turn:
            size = len(battle.began)  # a crew that bails out does not make it a larger battle
            work = weights.work if size <= _LARGE_BATTLE else weights.large_work
            self._in_phase = min(weights.turns * units, work)
            if size <= _SMALL_BATTLE:
                whole = weights.small_battle_work * battle.scenario.turns * _SMALL_BATTLE
                self._in_phase = min(self._in_phase, _AT_ONCE * (whole - self._spent))
        return self._in_phase / units

    def spend(self, battle: Battle, turns: float) -> None:
        """For a search that imagined so many."""
        self._turn = battle.turn
        self._spent += turns * _in_action(battle)
        self._in_phase /= _SAME_PHASE


def _in_action(battle: Battle) -> int:
    return sum(unit.active for unit in battle.units.values())
