"""A mistake that is tried again, on the usual screen."""

import asyncio
from functools import partial

from firephase.analysis.review.decisions import Decision, decisions
from firephase.analysis.review.exercise import Exercise
from firephase.locales import _
from firephase.words import mistakes as words
from firephase_client.keys import Action, Where
from firephase_client.play.controller import Controller
from firephase_client.play.viewer import Signal
from firephase_client.ui.battle.mode import KeyAction
from firephase_client.ui.battle.modes.orders import OrderingMode
from firephase_client.ui.kit.dialogs import Confirm
from firephase_client.ui.text import Line, indented, paragraph


class ExerciseMode(OrderingMode[bool]):
    """Takes a new try, and says whether it is better. It closes with True for another."""

    where = Where.LIVE

    def __init__(self, controller: Controller, exercise: Exercise) -> None:
        super().__init__(controller)
        self._exercise = exercise
        self._tried = False

    async def run(self) -> None:
        """Begins with the unit selected."""
        self.controller.select(self.controller.battle.units[self._exercise.mistake.unit])
        await super().run()

    def on_signal(self, signal: Signal) -> None:
        """Judges the try once all of it has been shown."""
        super().on_signal(signal)
        if not (self._tried or self.controller.playing):
            taken = list(decisions(self.controller.session.log))
            if self._exercise.is_tried(taken):
                self._tried = True
                self.screen.start(self._judge(taken))

    def before_input(self, action: Action | None) -> bool:
        """No key counts once the try is over."""
        return super().before_input(action) and not self._tried

    def actions(self) -> list[KeyAction]:
        leave = KeyAction(Action.LEAVE, partial(self.screen.close, False), _("review"), urgent=True)
        return [] if self._tried else [*super().actions(), *self.order_keys(), leave]

    def caption(self, width: int) -> list[Line]:
        """Sets the task."""
        task = (
            _("Find a better move, then end the phase.")
            if self._exercise.moving
            else _("Find a better shot.")
        )
        played = words.played_words(self._exercise.mistake)
        return indented(paragraph(f"{played}. {task}", width - 2, "warn"))

    async def _judge(self, taken: list[Decision]) -> None:
        attempt = await asyncio.to_thread(self._exercise.attempt, taken)
        goes_on = _("review") if attempt.solved else _("try again")
        verdict = Confirm(*words.attempt_words(attempt), goes_on)
        yes = await self.screen.app.push_screen_wait(verdict)
        self.screen.close(bool(yes) and not attempt.solved)
