"""One attempt at a puzzle: the plan is judged at its first shot, and the turn is played out."""

from collections import deque
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property

from firephase.analysis.solver import BestTurn, Solver, after_moves, best_turn
from firephase.locales import _
from firephase.puzzles import Puzzle
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase, Question
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Attack, BailOut, EndPhase, Move, Order, Stay, StepAside
from firephase.rules.model.units import Side
from firephase.rules.movement.choices import choice_cells, refuge
from firephase.rules.referee import needs_dice, why_not
from firephase.words.names import facing_name, unit_name
from firephase.words.puzzles import theme_hint, theme_name, why_it_works
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.play.scripted import ScriptedController
from firephase_client.user.settings import Settings


class PuzzleController(ScriptedController):
    """One attempt at a puzzle. With `answering`, the controller plays the best plan itself.

    It calls `on_progress` as soon as it gives any help, and when the chance of the plan is known.
    """

    def __init__(
        self,
        seats: LocalSeats,
        settings: Settings,
        puzzle: Puzzle,
        on_progress: Callable[["PuzzleController"], None],
        *,
        answering: bool = False,
    ) -> None:
        self.puzzle, self.answering, self._on_progress = puzzle, answering, on_progress
        self.start = Battle.start(seats.view.log.battle.scenario)
        self.yours: Fraction | None = None  # the chance of his plan
        self.moved_well = False  # His moves allowed the best chance, whatever he then fired.
        self.over = False
        self.hints = 0
        self._to_play = deque[Order]([*self.best.moves, EndPhase()] if answering else ())
        super().__init__(seats, settings)
        if answering:
            on_progress(self)

    @cached_property
    def best(self) -> BestTurn:
        return best_turn(self.start, self.puzzle.target)

    @cached_property
    def explanation(self) -> str:
        return why_it_works(self.puzzle, after_moves(self.start, self.best.moves))

    @property
    def solved(self) -> bool:
        return self.yours is not None and self.yours >= self.best.chance

    @property
    def target_is_out(self) -> bool:
        return not self.battle.units[self.puzzle.target].active

    @property
    def needs_free_aim(self) -> bool:
        """Tells whether only a blast is left, which the battle screen does not count as a shot."""
        cursor = self.cursor
        if self.answering or self.playing or self._unheard or cursor.unit or cursor.to_act:
            return False
        return cursor.has_a_blast

    @property
    def hinted_cells(self) -> list[Cell]:
        """The first hint names the theme, and each further one gives a move away."""
        return [move.to for move in self._moves_by_weight[: max(0, self.hints - 1)]]

    @property
    def has_hint(self) -> bool:
        planning = self.yours is None and not self.answering
        return planning and self.hints <= len(self.best.moves)

    @property
    def hint_text(self) -> str:
        theme = self.puzzle.theme
        if self.hints < 2:
            return f"{theme_name(theme)}. {theme_hint(theme)}" * self.hints
        return " ".join(map(self._tell_of, self._moves_by_weight[: self.hints - 1]))

    def take_hint(self) -> None:
        self.hints += 1
        self._on_progress(self)

    def give(self, side: Side, order: Order) -> None:
        """Gives the order. The turn's end ends the attempt, since the enemy never answers."""
        battle = self.battle
        if isinstance(order, EndPhase) and battle.phase is Phase.FIRE and not battle.choice:
            self._finish()
        else:
            super().give(side, order)

    def _post(self, side: Side, order: Order) -> bool:
        battle = self.battle
        if not battle.choice and not why_not(battle, side, order):
            rolls = isinstance(order, Move) and needs_dice(battle, side, order)
            if rolls or isinstance(order, BailOut):
                self.notice = _("In a puzzle crews stay in, and no move may roll dice.")
                return False
            if isinstance(order, Attack):
                self._judge(lambda: Solver(battle, self.puzzle.target).chance((), order))
        return super()._post(side, order)

    def _comes_next(self) -> Order | None:
        """Plays what is not the player's to play, or ends the attempt."""
        battle = self.battle
        if self.over:
            return None
        if not (self.hints or battle.savepoints or battle.phase is Phase.FIRE):
            self.journal.clear()  # of who took which seat
        if self.target_is_out or battle.result:
            self._finish()
        elif battle.choice:
            if self.answering or not self.cursor.acting:
                return _by_correspondence(battle)
        elif self._to_play:
            return self._to_play.popleft()
        elif self.answering or self.yours is not None:
            if not (shot := best_turn(battle, self.puzzle.target).shot):
                self._finish()
            elif self.answering:
                return shot
        return None

    def _judge(self, chance: Callable[[], Fraction]) -> None:
        if self.yours is None and not self.answering:
            self.yours = chance()
            self.moved_well = self.solved or (
                best_turn(self.battle, self.puzzle.target).chance >= self.best.chance
            )
            self._on_progress(self)

    def _finish(self) -> None:
        self._judge(lambda: Fraction(self.target_is_out))
        self.over, self.firing = True, None
        self.cursor.select(None)

    @property
    def _moves_by_weight(self) -> list[Move]:
        key_unit = self.puzzle.idea and self.puzzle.idea.unit
        return sorted(self.best.moves, key=lambda move: move.unit != key_unit)

    def _tell_of(self, move: Move) -> str:
        unit = unit_name(self.start.units[move.unit])
        if move.facing:
            words = _("{unit} goes to {cell}, facing {facing}.")
            return words.format(unit=unit, cell=move.to, facing=facing_name(move.facing))
        return _("{unit} goes to {cell}.").format(unit=unit, cell=move.to)


def _by_correspondence(battle: Battle) -> Order:
    """Answers the choice as the solver assumed that it would be answered."""
    assert battle.choice
    if battle.choice.question is Question.BAIL_OUT:
        return Stay()
    unit = battle.units[battle.choice.unit]
    return StepAside(refuge(battle, unit, choice_cells(battle, battle.choice)))
