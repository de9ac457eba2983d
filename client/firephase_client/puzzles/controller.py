"""One attempt at a puzzle: the plan is judged at its first shot, and the game fires the rest."""

from collections import deque
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property

from firephase.analysis.solver import BestTurn, Solver, best_turn
from firephase.locales import _
from firephase.puzzles import Puzzle
from firephase.puzzles.comparing import Attempt
from firephase.puzzles.ideas import firing_after
from firephase.rules.combat.targeting import Plan, plan_attack
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase, Question
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import Attack, BailOut, EndPhase, Move, Order, Stay, StepAside
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.choices import choice_cells, refuge
from firephase.rules.referee import needs_dice, why_not
from firephase.words.names import facing_name, unit_name
from firephase.words.puzzles import difference, theme_hint, theme_name, why_it_works
from firephase_client.connection.local_seats import LocalSeats
from firephase_client.play.advice import Advice
from firephase_client.play.intent import Strike, Walk
from firephase_client.play.scripted import ScriptedController
from firephase_client.play.turn_order import has_a_blast
from firephase_client.user.settings import Settings

_FREE_OF_MOVES = 2  # hints: the theme, and then the chance of whatever the cursor is on


class _NoAdvice(Advice):
    """Proposes nothing and ranks nothing, since that would be half the answer."""

    def gain(self, plan: Plan) -> float:
        return 0

    def proposal(self, attacks: Sequence[Plan], patients: Sequence[Unit]) -> None:
        return None


class PuzzleController(ScriptedController):
    """One attempt at a puzzle. With `answering`, the controller plays the best plan itself.

    It calls `on_progress` as soon as it gives any help or shows any odds, and when the chance of
    the plan is known.
    """

    adviser = _NoAdvice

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
        self.yours: Attempt | None = None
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
    def answer(self) -> Attempt:
        firing, shot = firing_after(self.start, self.best.moves), self.best.shot
        return Attempt(firing, plan_attack(firing, shot) if shot else None, self.best.chance)

    @cached_property
    def difference(self) -> str:
        """Says why the best moves are better than his, once those are judged."""
        assert self.yours
        return difference(self.yours, self.answer, self.puzzle.target) or self.explanation

    @cached_property
    def explanation(self) -> str:
        return why_it_works(self.puzzle, self.answer.firing)

    @property
    def solved(self) -> bool:
        return self.yours is not None and self.yours.chance >= self.best.chance

    @property
    def target_is_out(self) -> bool:
        return not self.battle.units[self.puzzle.target].active

    @property
    def needs_free_aim(self) -> bool:
        """Tells whether only a blast is left, which the battle screen does not count as a shot."""
        cursor = self.cursor
        if self.answering or self.playing or self._unheard or cursor.unit or cursor.to_act:
            return False
        return has_a_blast(self.battle)

    @property
    def shown_cells(self) -> list[Cell]:
        """The stops of the best plan that hints have given away, or all of them after a miss."""
        moves = self.best.moves if self.yours and not self.moved_well else self._hinted_moves
        return [move.to for move in moves]

    @property
    def has_hint(self) -> bool:
        planning = self.yours is None and not self.answering
        return planning and self.hints < _FREE_OF_MOVES + len(self.best.moves)

    @property
    def hint_text(self) -> str:
        theme = self.puzzle.theme
        told = " ".join(map(self._tell_of, self._hinted_moves))
        return told or f"{theme_name(theme)}. {theme_hint(theme)}"

    @property
    def prospect(self) -> Fraction | None:
        """What he would score with the order under the cursor, once a hint has allowed that."""
        if self.hints < _FREE_OF_MOVES or self.playing or self.battle.choice:
            return None
        battle, intent = self.battle, self.cursor.intent
        if isinstance(intent, Walk | Strike) and not why_not(battle, battle.side, intent.order):
            if isinstance(intent, Strike):
                return self._chance(battle, intent.order)
            if not needs_dice(battle, battle.side, intent.order):
                battle = intent.outlook.battle
        return self._chance(battle, None)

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
                self._judge(order)
            elif isinstance(order, EndPhase):  # Odds are shown from here on, so it is a try.
                self._on_progress(self)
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
            if self.answering or self.yours or not self.cursor.acting:
                return _by_correspondence(battle)
        elif self._to_play:
            return self._to_play.popleft()
        elif self.answering or self.yours is not None:
            if shot := best_turn(battle, self.puzzle.target).shot:
                return shot
            self._finish()
        return None

    def _chance(self, battle: Battle, first: Attack | None) -> Fraction:
        return Solver(battle, self.puzzle.target).chance((), first)

    def _judge(self, first: Attack | None) -> None:
        if self.yours or self.answering:
            return
        battle = self.battle
        chance = self._chance(battle, first) if first else Fraction(self.target_is_out)
        plan = plan_attack(battle, first) if first else None
        self.yours = Attempt(firing_after(battle, ()), plan, chance)
        self.moved_well = self._chance(battle, None) >= self.best.chance
        self._on_progress(self)

    def _finish(self) -> None:
        self._judge(None)
        self.over = True
        self.cursor.select(None)
        if not self.solved:
            self.leave_scene()

    @property
    def _hinted_moves(self) -> list[Move]:
        key_unit = self.puzzle.idea and self.puzzle.idea.unit
        moves = sorted(self.best.moves, key=lambda move: move.unit != key_unit)
        return moves[: max(0, self.hints - _FREE_OF_MOVES)]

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
