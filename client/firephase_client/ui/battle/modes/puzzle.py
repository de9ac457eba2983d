"""A puzzle: the battle screen with the task, a hint or the verdict under the log."""

from enum import Enum, auto
from functools import partial

from firephase.locales import _, ngettext
from firephase.rules.model.events import Phase
from firephase.words.names import percent, unit_name
from firephase.words.puzzles import theme_hint, theme_name, verdict
from firephase_client.keys import Action, Where
from firephase_client.play.forecasts.dangers import DangerWatch
from firephase_client.puzzles.controller import PuzzleController
from firephase_client.ui.battle.hints import order_hint
from firephase_client.ui.battle.mode import KeyAction
from firephase_client.ui.battle.modes.orders import OrderingMode
from firephase_client.ui.battle.panel.layout import panel
from firephase_client.ui.map.marks import GOAL, TARGET, Marks
from firephase_client.ui.text import Line, Span, fit, indented, paragraph, rule

_WIDEST_TEXT = 100
_OF_NO_USE = (Action.DANGER, Action.SAFEST, Action.BAIL_OUT, Action.TREAT)


class PuzzleExit(Enum):
    """How an attempt was left."""

    NEXT = auto()
    AGAIN = auto()
    ANSWER = auto()
    LEAVE = auto()


class _NoThreats(DangerWatch):
    """Shows no threat, since the enemy never answers in a puzzle."""

    @property
    def victim(self) -> None:
        return None


class PuzzleMode(OrderingMode[PuzzleExit]):
    """Takes the orders of one turn, and says how the plan compares with the best."""

    where = Where.PUZZLE
    rows_under_map = 6
    controller: PuzzleController

    def __init__(self, controller: PuzzleController) -> None:
        super().__init__(controller)
        self._has_begun = controller.answering
        self.threats = _NoThreats(self.cursor, lambda: self.screen.repaint())

    def before_input(self, action: Action | None) -> bool:
        self._has_begun = True
        return super().before_input(action)

    def actions(self) -> list[KeyAction]:
        controller = self.controller
        judged, failed = controller.yours is not None or controller.answering, self._has_failed

        def leaving(action: Action, way: PuzzleExit, *, urgent: bool = False) -> KeyAction:
            return KeyAction(action, partial(self.screen.close, way), urgent=urgent)

        actions = [
            *super().actions(),
            leaving(Action.LEAVE, PuzzleExit.LEAVE),
            leaving(Action.RETRY_PUZZLE, PuzzleExit.AGAIN, urgent=judged and not controller.solved),
            leaving(Action.SHOW_ANSWER, PuzzleExit.ANSWER, urgent=failed),
            leaving(Action.NEXT_PUZZLE, PuzzleExit.NEXT, urgent=judged),
        ]
        if controller.has_hint:
            actions.append(KeyAction(Action.HINT, controller.take_hint, urgent=True))
        if controller.playing or not (controller.over or controller.answering):
            actions += self._orders.actions()
        return [key for key in actions if key.action not in _OF_NO_USE]

    def guidance(self) -> Line:
        controller, fill = self.controller, self.keymap.fill
        if controller.over and self._has_failed:
            words = _("Press {retry_puzzle} to try again, or {show_answer} to see the answer.")
            return [Span(fill(words), "title")]
        if controller.over:
            return [Span(fill(_("Press {next_puzzle} for the next puzzle.")), "title")]
        if controller.needs_free_aim:
            words = _("No direct shot. Tab picks a man, and {weapon} a grenade for any cell.")
            return [Span(fill(words), "title")]
        span = None if controller.answering else order_hint(controller, self.keymap)
        return [span] if span else []

    def header(self, notes: list[str], width: int) -> Line:
        """Names the puzzle, in place of the turn and the score."""
        puzzle = self.controller.puzzle
        moves = ngettext("{n} move", "{n} moves", puzzle.moves).format(n=puzzle.moves)
        line = [Span(" " + _("Puzzle {id}").format(id=puzzle.id) + " ", "bar title")]
        line += [] if self.controller.over else [self.awaited()]
        line.append(Span(f" {moves} ", "bar"))
        if self.controller.start.scenario.house_rules:
            line.append(Span(" " + _("house rules") + " ", "bar dim", Action.MISSION))
        return fit(line, width, "bar")

    def marks(self) -> Marks:
        """Marks the target, and the cells that hints gave away while they are free."""
        controller, marks = self.controller, super().marks()
        if controller.scene or controller.playing:
            return marks
        taken = (*controller.battle.occupants, self.cursor.cell)
        hinted = controller.hinted_cells if controller.battle.phase is Phase.MOVE else ()
        target = controller.battle.units[controller.puzzle.target]
        if target.active:
            # The word hides some ground, so it goes with the first key.
            label = None if self._has_begun else Span(_("target"), "title warn")
            marks = {target.at: TARGET._replace(label=label), **marks}
        return {**marks, **{cell: GOAL for cell in hinted if cell not in taken}}

    def panel(self, width: int, height: int) -> list[Line]:
        return panel(self.cursor, self.viewer.scene, None, width, height, self.keymap)

    def caption(self, width: int) -> list[Line]:
        room = min(width - 2, _WIDEST_TEXT)
        told = (line for text, ink in self._told() if text for line in paragraph(text, room, ink))
        return indented([rule(width - 2), *told])

    @property
    def _has_failed(self) -> bool:
        return self.controller.yours is not None and not self.controller.solved

    def _told(self) -> list[tuple[str, str]]:
        """Returns the paragraphs of the caption, each with its ink."""
        controller, best = self.controller, self.controller.puzzle.chance
        if controller.answering:
            return [(_("The answer"), "title"), (controller.explanation, "text")]
        if controller.yours is None:
            words = _("Put the {unit} out of action. Best chance: {best}.")
            target = unit_name(controller.start.units[controller.puzzle.target])
            terms = _("You have this turn. Your moves and first shot are judged, and not the dice.")
            task = words.format(unit=target, best=percent(best))
            return [
                (task, "title"),
                (controller.hint_text, "good") if controller.hints else (terms, "dim"),
            ]
        compared = verdict(controller.yours, controller.best.chance)
        if controller.solved:
            unlucky = controller.over and not controller.target_is_out
            dice = " " + _("Only the dice failed you.") if unlucky else ""
            return [(_("Solved.") + f" {compared}{dice}", "title good"), (self._why, "text")]
        if controller.moved_well:
            remark = _("Your moves were right. Look for a better first shot.")
            return [(compared, "title warn"), (remark, "text")]
        lucky = controller.over and controller.target_is_out
        remark = _("The dice were kind, but there is a better plan.") if lucky else ""
        return [(compared, "title warn"), (remark or _("There is a better plan."), "text")]

    @property
    def _why(self) -> str:
        """Another plan may tie with the answer, and the answer's sentence would not fit it."""
        controller = self.controller
        units, moves = controller.battle.units, controller.best.moves
        if all(units[move.unit].at == move.to for move in moves):
            return controller.explanation
        theme = controller.puzzle.theme
        return f"{theme_name(theme)}. {theme_hint(theme)}"
