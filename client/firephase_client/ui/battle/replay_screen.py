"""A stored battle, forwards and back by order or by turn."""

from functools import partial
from typing import NamedTuple

from firephase.locales import _
from firephase.protocol.log import Log
from firephase.rules.battle import Battle
from firephase.rules.events import Phase, PhaseBegun
from firephase.words.chronicle import opening_line
from firephase_client.ui.battle.board_screen import BoardScreen
from firephase_client.ui.battle.playback import Scene, beats
from firephase_client.ui.battle.stage import Stage
from firephase_client.ui.keys import Offer
from firephase_client.ui.pages.reader import Reader
from firephase_client.ui.pages.result import result_tabs
from firephase_client.ui.text import Line, Span


class Frame(NamedTuple):
    battle: Battle
    lines: int  # of the log, up to here
    scene: Scene | None = None
    begins_turn: bool = True


class ReplayScreen(BoardScreen[None]):
    def __init__(self, log: Log) -> None:
        self._log = log
        battle = Battle.start(log.battle.scenario)
        self._lines = [opening_line(log)]
        self._frames = [Frame(battle, 1)]
        for entry in log.entries[1:]:
            shown = list(beats(entry, battle))
            self._lines += (line for beat in shown for line in beat.lines)
            battle = shown[-1].battle
            if entry.events:
                # A frame for each shot, so that all of a blast's dice can be looked at.
                shots = {
                    id(beat.scene.shot): beat.scene
                    for beat in shown
                    if beat.scene and beat.scene.shot
                }
                new_turn = any(
                    isinstance(e, PhaseBegun) and e.phase is Phase.MOVE for e in entry.events
                )
                for scene in shots.values() or [shown[-1].scene]:
                    self._frames.append(Frame(battle, len(self._lines), scene, new_turn))
        self._at = 0
        super().__init__(Stage(self._frames[0].battle, self._lines[:1]))

    def notes(self) -> list[str]:
        return [f"{self._at}/{len(self._frames) - 1}"]

    def hint(self) -> Line:
        if self.sight.unit:
            return super().hint()
        return [
            Span(_("Replay: n and p step by order, ] and [ by turn; Home and End jump."), "dim")
        ]

    def main_offers(self) -> list[Offer]:
        turns = [n for n, frame in enumerate(self._frames) if frame.begins_turn]
        last = len(self._frames) - 1
        places = (
            ("n", _("next"), self._at + 1),
            ("p", _("previous"), self._at - 1),
            ("]", _("next turn"), min((n for n in turns if n > self._at), default=last)),
            ("[", _("turn back"), max((n for n in turns if n < self._at), default=0)),
            ("space", "", self._at + 1),
            ("backspace", "", self._at - 1),
            ("home", "", 0),
            ("end", "", last),
        )
        steps = [Offer(key, label, partial(self._go, to)) for key, label, to in places]
        return [*steps, Offer("q", _("leave"), partial(self.close, None)), *self.inspect_offers()]

    def other_offers(self) -> list[Offer]:
        def read() -> None:
            self.app.push_screen(Reader(result_tabs(self._log)))

        return [Offer("v", _("result"), read)]

    def _go(self, to: int) -> None:
        self._at = max(0, min(to, len(self._frames) - 1))
        frame, stage = self._frames[self._at], self.stage
        stage.battle, stage.scene, stage.lines = (
            frame.battle,
            frame.scene,
            self._lines[: frame.lines],
        )
        self.sight.show(frame.battle)
        if frame.scene:
            self.chart.follow(frame.scene.look_at)
