"""A puzzle: the battle screen with the task, a hint or the verdict under the log."""

from functools import partial

from firephase.locales import _, ngettext
from firephase.rules.model.grid import Cell
from firephase.words.names import percent, unit_name
from firephase.words.puzzles import theme_hint, theme_name, verdict
from firephase_client.keys import Action, Where
from firephase_client.play.intent import Stand
from firephase_client.puzzles.controller import PuzzleController
from firephase_client.ui.battle.hints import order_hint
from firephase_client.ui.battle.mode import KeyAction
from firephase_client.ui.battle.modes.orders import OrderingMode
from firephase_client.ui.battle.modes.viewing import ViewingMode
from firephase_client.ui.battle.panel.layout import panel
from firephase_client.ui.battle.panel.puzzle_lines import comparison_lines, planning_lines
from firephase_client.ui.map.marks import GOAL, TARGET, Marks
from firephase_client.ui.text import Line, Span, fit, indented, paragraph, rule

_WIDEST_TEXT = 100
_OF_NO_USE = (Action.DANGER, Action.SAFEST, Action.BAIL_OUT, Action.TREAT, Action.ALL, Action.GROUP)


class PuzzleMode(OrderingMode[Action]):
    """Takes the orders of one turn, and says how the plan compares with the best.

    It closes with the action by which the attempt was left.
    """

    where = Where.PUZZLE
    rows_under_map = 6
    controller: PuzzleController

    def __init__(self, controller: PuzzleController) -> None:
        super().__init__(controller)
        self.threats.blind = True  # The enemy never answers in a puzzle.

    def drag(self, start: Cell, cell: Cell, *, done: bool) -> None:
        """Boxes no group, since a group finds its own lines of fire."""

    def actions(self) -> list[KeyAction]:
        controller = self.controller
        judged, failed = controller.yours is not None or controller.answering, self._has_failed

        def leaving(action: Action, *, urgent: bool = False) -> KeyAction:
            return KeyAction(action, partial(self.screen.close, action), urgent=urgent)

        actions = [
            *super().actions(),
            leaving(Action.LEAVE),
            leaving(Action.RETRY_PUZZLE, urgent=judged and not controller.solved),
            leaving(Action.SHOW_ANSWER, urgent=failed),
            leaving(Action.NEXT_PUZZLE, urgent=judged),
        ]
        if controller.has_hint:
            actions.append(KeyAction(Action.HINT, controller.take_hint, urgent=True))
        if controller.playing or not judged:
            actions += self.order_keys()
        withheld = (*_OF_NO_USE, Action.TARGET) if self.cursor.moving else _OF_NO_USE
        return [key for key in actions if key.action not in withheld]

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
        if isinstance(self.cursor.intent, Stand) and not (controller.playing or controller.yours):
            moving = _("Point at a cell, and Enter moves there. Space goes on to firing.")
            firing = _("Choose the first shot: {target} target, {weapon} weapon, Tab unit.")
            return [Span(fill(moving if self.cursor.moving else firing))]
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
        """Marks the target, and the best plan's cells that are known. No word hides the ground."""
        controller, marks = self.controller, ViewingMode.marks(self)  # It has no forecasts.
        if controller.scene or controller.playing:
            return {cell: mark._replace(label=None) for cell, mark in marks.items()}
        target, cursor = controller.battle.units[controller.puzzle.target], self.cursor
        taken = (*controller.battle.occupants, *([] if controller.over else [cursor.cell]))
        shown = controller.shown_cells if self.cursor.moving or controller.over else ()
        marks = {target.at: TARGET, **marks} if target.active else marks
        return {**marks, **{cell: GOAL for cell in shown if cell not in taken}}

    def panel(self, width: int, height: int) -> list[Line]:
        """It has no odds while he moves, or he could sweep the cursor until they were the best."""
        controller, scene = self.controller, self.viewer.scene
        if controller.yours and controller.over and not controller.solved:
            return comparison_lines(controller.start, controller.yours, controller.answer, width)
        if self.cursor.moving and not scene:
            return planning_lines(self.cursor, controller.puzzle.target, width)
        return panel(self.cursor, scene, None, width, height, self.keymap)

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
            return [(words.format(unit=target, best=percent(best)), "title"), *self._help()]
        compared = verdict(controller.yours.chance, controller.best.chance)
        if controller.solved:
            unlucky = controller.over and not controller.target_is_out
            dice = " " + _("Only the dice failed you.") if unlucky else ""
            return [(_("Solved.") + f" {compared}{dice}", "title good"), (self._why, "text")]
        if controller.moved_well:
            remark = _("Your moves were right, but not your first shot.")
            return [(f"{compared} {remark}", "title warn"), (self._why, "text")]
        lucky = " " + _("Only the dice were kind.") if controller.target_is_out else ""
        return [(compared + lucky, "title warn"), (controller.difference, "text")]

    def _help(self) -> list[tuple[str, str]]:
        """Gives the hints that were taken, or else says how a plan is judged."""
        controller = self.controller
        if (chance := controller.prospect) is not None:
            figure = _("This plan would score {chance}.").format(chance=percent(chance))
            return [(f"{figure} {controller.hint_text}", "good")]
        if controller.hints:
            return [(controller.hint_text, "good")]
        moving = _("You have this turn. Your moves and first shot are judged, and not the dice.")
        firing = _("The panel has the odds of one shot. Your score adds the best fire after it.")
        return [(moving if self.cursor.moving else firing, "dim")]

    @property
    def _why(self) -> str:
        """Another plan may tie with the answer, and the answer's sentence would not fit it."""
        controller = self.controller
        units, moves = controller.battle.units, controller.best.moves
        if all(units[move.unit].at == move.to for move in moves):
            return controller.explanation
        theme = controller.puzzle.theme
        return f"{theme_name(theme)}. {theme_hint(theme)}"
