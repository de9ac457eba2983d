"""A lesson: the battle screen with a coach under the log."""

from functools import partial

from firephase.locales import _, pick
from firephase.rules.model.refusals import Refusal
from firephase.words.names import named
from firephase_client.keys import Action, Where
from firephase_client.lessons import LESSONS, Act, PlayerAction
from firephase_client.lessons.controller import LessonController
from firephase_client.play.intent import Stand
from firephase_client.ui.battle.mode import KeyAction
from firephase_client.ui.battle.modes.orders import OrderingMode
from firephase_client.ui.battle.modes.preparing import AskOrder, Preparing
from firephase_client.ui.map.marks import GOAL, Marks
from firephase_client.ui.text import Line, Span, indented, paragraph, width_of

COACH_ROWS = 5  # the most that a step takes at the narrowest, with its heading

_WIDEST_TEXT = 100


class LessonMode(OrderingMode[Action]):
    """Shows a lesson's steps, and marks the cell that each one asks for.

    It closes with the action by which the lesson was left.
    """

    where = Where.LESSON
    rows_under_map = COACH_ROWS + 3
    controller: LessonController

    def __init__(self, controller: LessonController, ask: AskOrder) -> None:
        super().__init__(controller)
        self.lesson = controller.lesson
        self._preparing = Preparing(self, controller, ask)
        self._wanted_before = controller.wanted

    def before_input(self, action: Action | None) -> bool:
        self._wanted_before = self.controller.wanted
        return super().before_input(action)

    def after_input(self, action: Action | None) -> None:
        """Lets the step take the input, unless that very input brought the step up."""
        if self.controller.wanted is self._wanted_before:
            self.controller.notice_input(action)

    async def _go_to(self) -> None:
        await super()._go_to()
        self.controller.notice_input(None)

    def actions(self) -> list[KeyAction]:
        """Orders, and the ways on and out."""
        controller, close = self.controller, self.screen.close
        actions = [
            *super().actions(),
            *map(self._unlisted_if_refused, self.order_keys()),
            *(self._preparing.actions() if controller.wanted else ()),
            KeyAction(Action.LEAVE, partial(close, Action.LEAVE)),
            KeyAction(Action.RESTART_LESSON, partial(close, Action.RESTART_LESSON)),
        ]
        if self._reading:
            onward = partial(close, Action.GO_ON) if controller.finished else controller.read_on
            actions.append(KeyAction(Action.GO_ON, onward, urgent=True))
        return actions

    def guidance(self) -> Line:
        """Gives the battle's own hint, unless that offers what the step refuses."""
        controller, cursor = self.controller, self.cursor
        if self._reading or self._refuses_enter:
            return []
        if controller.wanted and cursor.commanding and not controller.meant:
            names_space = not cursor.to_act or (cursor.weapon and cursor.moving)
            if names_space and not controller.accepts(PlayerAction(Act.END_PHASE)):
                return []
            if not (names_space or isinstance(cursor.intent, Refusal)):
                return []  # The coach's task is more exact than any general advice.
        span = self._preparing.hint()
        return [span] if span else super().guidance()

    def notes(self) -> list[str]:
        """Which lesson this is."""
        number = LESSONS.index(self.lesson.id) + 1
        return [_("lesson {n}/{count}").format(n=number, count=len(LESSONS))]

    def marks(self) -> Marks:
        """Marks the step's cell too, until the cursor is on it."""
        wanted = self.controller.wanted
        marks = super().marks()
        taken = (*self.controller.battle.occupants, self.cursor.cell)
        if not (wanted and wanted.at) or wanted.at in taken or self.controller.scene:
            return marks
        return {**marks, wanted.at: GOAL}

    def caption(self, width: int) -> list[Line]:
        """Shows the coach's words under the log."""
        controller, lesson, fill = self.controller, self.lesson, self.keymap.fill
        heading = f"{named(lesson.scenario.name)} {controller.index + 1}/{len(lesson.steps)}"
        say, task = fill(pick(controller.step.say)), fill(self._task())
        return indented(coach_lines(heading, say, task, width - 2))

    @property
    def _reading(self) -> bool:
        return self.controller.waiting and not self.controller.wanted

    @property
    def _refuses_enter(self) -> bool:
        controller = self.controller
        meant = None if controller.playing else controller.meant
        return bool(meant and not controller.accepts(meant))

    def _unlisted_if_refused(self, key: KeyAction) -> KeyAction:
        """Such a key still works, to say what the step asks for instead."""
        idle = isinstance(self.cursor.intent, Stand) and not self.controller.playing
        refused = {
            Action.CONFIRM: self._refuses_enter or idle,
            Action.END_PHASE: not self.controller.accepts(PlayerAction(Act.END_PHASE)),
            Action.UNDO: True,
            Action.STAY: True,
        }
        return key._replace(label="") if refused.get(key.action) else key

    def _task(self) -> str:
        if not self.controller.waiting:
            return ""
        if self.controller.wanted:
            return pick(self.controller.step.task)
        if not self.controller.finished:
            return _("Press {go_on} to go on.")
        if self.lesson.id == LESSONS[-1]:
            return _("That was the last lesson. Press {go_on} to pick your first battle.")
        return _("Lesson done. Press {go_on} for the next one.")


def coach_lines(heading: str, say: str, task: str, width: int) -> list[Line]:
    """A step's text under its heading, and then what to do."""
    left = [Span("── ", "frame"), Span(heading + " ", "title")]
    right = [Span(" " + _("the dice are scripted") + " ", "dim"), Span("──", "frame")]
    return [
        [*left, Span("─" * (width - width_of(left + right)), "frame"), *right],
        *paragraph(say, min(width, _WIDEST_TEXT)),
        *paragraph(task and f">> {task}", width, "title good", hang=3),
    ]
