"""What one key did, so that one undo takes all of it back."""

from typing import NamedTuple

from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase_client.play.stays import Stays, phase_of


class Deed(NamedTuple):
    """Some units were moved or ticked off together."""

    units: list[str]
    moves: int
    goals: dict[str, Cell]  # These are the goals that all units had before.
    goal: Cell


class Deeds:
    """A deed can be taken back whenever the battle and the stays are just as it left them."""

    def __init__(self, stays: Stays) -> None:
        self._stays = stays
        self._done: list[tuple[object, Deed]] = []
        self._phase: object = None

    def add(self, battle: Battle, deed: Deed) -> None:
        if self._phase != phase_of(battle):
            self._phase, self._done = phase_of(battle), []
        self._done.append((self._state(battle), deed))

    def take_back(self, battle: Battle) -> Deed | None:
        """Returns the last deed, and forgets its stays. Its moves are the caller's to undo."""
        now = self._state(battle)
        while self._done and any(state == now for state, _deed in self._done):
            state, deed = self._done.pop()
            if state == now:
                self._stays.remove(deed.units)
                return deed
        return None

    def _state(self, battle: Battle) -> object:
        return phase_of(battle), len(battle.savepoints), battle.units, list(self._stays.of(battle))
