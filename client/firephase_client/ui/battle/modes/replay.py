"""A stored battle, forwards and back."""

from collections.abc import Callable
from functools import partial

from firephase.analysis.review import may_review
from firephase.locales import _
from firephase_client.keys import Action, Where
from firephase_client.play.replay import Replay
from firephase_client.ui.battle import dialogs
from firephase_client.ui.battle.mode import KeyAction
from firephase_client.ui.battle.modes.viewing import ViewingMode, cursor_actions
from firephase_client.ui.text import Line, Span


class ReplayMode(ViewingMode[Action | None]):
    """Steps through a replay. Any unit can be selected, to see what it could have done.

    It closes with None, or with an action that the flow does before it comes back to the replay.
    """

    where = Where.REPLAY

    def __init__(self, replay: Replay) -> None:
        super().__init__(replay)
        self.replay = replay

    def actions(self) -> list[KeyAction]:
        """The steps come first in the key line."""
        replay = self.replay
        steps: dict[Action, Callable[[], object]] = {
            Action.NEXT_ORDER: partial(replay.step, 1),
            Action.PREVIOUS_ORDER: partial(replay.step, -1),
            Action.NEXT_TURN: replay.next_turn,
            Action.PREVIOUS_TURN: replay.previous_turn,
            Action.FIRST_ORDER: partial(replay.go, 0),
            Action.LAST_ORDER: partial(replay.go, len(replay.frames)),
            Action.LEAVE: partial(self.screen.close, None),
        }
        if may_review(replay.log):
            steps[Action.REVIEW] = partial(self.screen.close, Action.REVIEW)
            steps[Action.PLAY_ON] = partial(self.screen.close, Action.PLAY_ON)
        return [
            *super().actions(),
            *cursor_actions(replay),
            *(KeyAction(action, run, urgent=True) for action, run in steps.items()),
            KeyAction(Action.RESULT, partial(dialogs.read_result, self.screen.app, replay.log)),
        ]

    def notes(self) -> list[str]:
        """Which frame this is."""
        return [f"{self.replay.position}/{len(self.replay.frames) - 1}"]

    def guidance(self) -> Line:
        """The replay's keys, until a unit is selected."""
        if self.cursor.unit:
            return super().guidance()
        words = _(
            "Replay: {next_order} and {previous_order} step by order, {next_turn} and "
            "{previous_turn} by turn; {first_order} and {last_order} jump."
        )
        return [Span(self.keymap.fill(words), "dim")]
