"""How much the master may search. Work is counted in imagined turns, times the units in action."""

from firephase.bots.weights import Weights
from firephase.rules.model.battle import Battle

_AT_ONCE = 0.35  # of the work that is left for a battle, which one phase may take
_SAME_PHASE = 4  # a search after dice have spoilt the plan is smaller by this factor
_SMALL_BATTLE = 16  # units. One with fewer is given as much work.
_LARGE_BATTLE = 24  # units. With more, an imagined turn takes longer for each of them.


class Effort:
    """One side's account for a battle. The first turns get most, since they mostly decide it."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._turn = 0  # of the last search
        self._spent = self._in_phase = 0.0

    def turns(self, battle: Battle) -> float:
        """Returns the most turns that a search from this position may imagine."""
        weights, units = self._weights, _in_action(battle)
        if battle.turn < self._turn:  # another battle
            self._spent = 0
        if battle.turn != self._turn:
            size, each_turn = len(battle.units) + len(battle.awaited), weights.battle_work
            if len(battle.began) <= _SMALL_BATTLE:  # it stays small when a crew bails out
                size, each_turn = _SMALL_BATTLE, weights.small_battle_work
            left = each_turn * battle.scenario.turns * size - self._spent
            work = weights.work if size <= _LARGE_BATTLE else weights.large_work
            self._in_phase = min(weights.turns * units, work, _AT_ONCE * left)
        return self._in_phase / units

    def spend(self, battle: Battle, turns: float) -> None:
        """Charges the account for a search that imagined so many turns."""
        self._turn = battle.turn
        self._spent += turns * _in_action(battle)
        self._in_phase /= _SAME_PHASE


def _in_action(battle: Battle) -> int:
    return sum(unit.active for unit in battle.units.values())
