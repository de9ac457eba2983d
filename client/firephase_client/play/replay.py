"""A stored battle, forwards and back by order or by turn. It is folded only as far as is seen."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from firephase.protocol.entries import Entry
from firephase.protocol.log import Log
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Shot
from firephase_client.play.beats import beats
from firephase_client.play.journal import Journal
from firephase_client.play.viewer import LookAt, Viewer

_TOLD_AT_ONCE = 60  # entries: enough for a tall log, which asks for the rest if it needs them


class Frame(NamedTuple):
    """A place to stop. Each shot has its own, so that all of a blast's dice can be looked at."""

    entry: int  # its index in the log
    shot: int = 0
    begins_turn: bool = True


class Replay(Viewer):
    """A viewer that stands on one of its `frames`."""

    def __init__(self, log: Log) -> None:
        self.log, self.frames, self.position = log, [Frame(0)], 0
        for index, entry in enumerate(log.entries):
            events = entry.events
            stops = sum(isinstance(event, Shot) for event in events) or bool(events)
            self.frames += (Frame(index, shot, entry.opens_turn) for shot in range(stops))
        self._folded = Log(log.entries[0])
        self._states = [log.start]  # after each entry
        self.journal = Journal(log.entries[:1])
        super().__init__()

    @property
    def battle(self) -> Battle:
        """The state after the frame's entry."""
        return self._states[self.frames[self.position].entry]

    @property
    def entries(self) -> Sequence[Entry]:
        """Up to the frame's."""
        return self.log.entries[: self.frames[self.position].entry + 1]

    def go(self, position: int) -> None:
        """Shows that frame, or the nearest that there is."""
        self.position = max(0, min(position, len(self.frames) - 1))
        index, shot, _begins_turn = self.frames[self.position]
        entries, states = self.log.entries, self._states
        for entry in entries[len(states) : index + 1]:
            self._folded.append(entry)
            states.append(self._folded.battle)
        recent = range(max(1, index + 1 - _TOLD_AT_ONCE), index + 1)
        self.journal = Journal(entries[: index + 1], [(entries[n], states[n - 1]) for n in recent])
        scenes = [beat.scene for beat in beats(entries[index], states[index - 1])]
        shots = {id(scene.shot): scene for scene in scenes if scene and scene.shot}
        self.scene = [*shots.values(), scenes[-1]][shot]
        if self.scene:
            self._signal(LookAt(self.scene.look_at))

    def go_to_entry(self, n: int) -> None:
        """Shows the battle after the entry of this number, with no move or shot over it."""
        self.go(bisect_left(self.frames, n, key=lambda frame: frame.entry) - 1)
        self.leave_scene()

    def step(self, by: int) -> None:
        """Goes on or back by so many frames."""
        self.go(self.position + by)

    def next_turn(self) -> None:
        """Goes to the start of the next turn, or to the end."""
        later = range(self.position + 1, len(self.frames))
        self.go(next((n for n in later if self.frames[n].begins_turn), len(self.frames)))

    def previous_turn(self) -> None:
        """Goes to the start of this turn, or from there to the one before."""
        self.go(next((n for n in reversed(range(self.position)) if self.frames[n].begins_turn), 0))
