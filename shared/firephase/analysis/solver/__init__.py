"""The best that the side on turn can do to one enemy this turn, as an exact chance.

`moves.py` tries the moves, and `fire.py` the shots after them. Both give every order to the
referee. `ceiling.py` only tells them which tries cannot beat the best so far, and `size.py`
how much they may try.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from firephase.analysis.solver.fire import FireSearch
from firephase.analysis.solver.moves import MoveSearch, after_moves
from firephase.analysis.solver.size import SearchTooLarge, WorkLimit, positions_allowed
from firephase.rules.combat.targeting import plan_attack
from firephase.rules.model.battle import Battle
from firephase.rules.model.orders import Attack, Move
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.units import Unit
from firephase.rules.movement.choices import settle_choices
from firephase.rules.referee import fire_phase, judge
from firephase.rules.resolution import Resolution

__all__ = ["BestTurn", "SearchTooLarge", "Solver", "after_moves", "best_turn"]


class BestTurn(NamedTuple):
    """The greatest chance, the moves that reach it, and the shot to begin with, if any helps."""

    chance: Fraction
    moves: tuple[Move, ...]
    shot: Attack | None


def best_turn(battle: Battle, unit: Unit | str) -> BestTurn:
    """Finds the most that the side on turn can do to put the unit out of action this turn.

    Each shot is chosen as the dice fall. Moves that would roll dice are left out, and the enemy
    dodges and bails out as he would by correspondence. Too large a search raises `SearchTooLarge`.
    """
    return Solver(battle, unit).best_turn()


class Solver:
    """Answers questions about one position and one target, and shares its work among them."""

    def __init__(self, battle: Battle, unit: Unit | str, most: int | None = None) -> None:
        """All its answers together may take the `most` positions, or what its size allows."""
        target = battle.unit(unit if isinstance(unit, str) else unit.id)
        if battle.preparing:
            raise Refusal(Why.WRONG_PHASE, phase=battle.phase.value)
        if target.side is battle.side:
            raise Refusal(Why.FRIENDLY_TARGET, target=target.id)
        allowed = positions_allowed(battle)
        waiting = Resolution(battle.but(by_correspondence=True), ())
        settle_choices(waiting)
        self._battle = waiting.battle
        self._fire = FireSearch(self._battle, target, WorkLimit(most or allowed))

    def best_turn(self) -> BestTurn:
        """Returns the best plan, with no move that it could do without."""
        moves = MoveSearch(self._fire).best(self._battle)
        chance, shot = self._fire.best(self._firing(moves))
        return BestTurn(chance, moves, shot)

    def chance(self, moves: Iterable[Move], shot: Attack | None = None) -> Fraction:
        """Returns the chance of these moves and this first shot, with the best fire after that.

        An order that is illegal raises `Refusal`, and a move that would roll dice `OutOfDice`.
        """
        firing = self._firing(moves)
        if shot is None:
            return self._fire.best(firing)[0]
        judge(firing, firing.side, shot)
        return self._fire.after(firing, plan_attack(firing, shot))

    def at_most(self) -> Fraction:
        """Returns a chance that no plan beats, far sooner than `best_turn` finds the true one."""
        return MoveSearch(self._fire).at_most(self._battle)

    def beats(self, moves: Iterable[Move], chance: Fraction) -> bool:
        """Tells whether these moves give more than this chance, sooner than `chance` would."""
        firing = self._firing(moves)
        return self._fire.best(firing, chance)[0] > chance

    def _firing(self, moves: Iterable[Move]) -> Battle:
        return fire_phase(after_moves(self._battle, moves), self._battle.side)
