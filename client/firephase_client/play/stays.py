"""The units that the player has ticked off. To stay is no order, so the log never hears of it."""

from collections.abc import Iterable

from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.units import Side, Unit


def phase_of(battle: Battle) -> tuple[int, Side, Phase]:
    """What tells one phase of a battle from all its others."""
    return battle.turn, battle.side, battle.phase


class Stays:
    """They last for one phase."""

    def __init__(self) -> None:
        self._phase: object = None
        self._units: dict[str, int] = {}  # in order, with the moves that could be undone by then

    def add(self, battle: Battle, unit: Unit) -> None:
        """Ticks the unit off."""
        self._phase, self._units = phase_of(battle), self.of(battle)
        self._units[unit.id] = len(battle.savepoints)

    def of(self, battle: Battle) -> dict[str, int]:
        """Gives the ids of the units that have stayed in the battle's present phase."""
        return self._units if phase_of(battle) == self._phase else {}

    def remove(self, unit_ids: Iterable[str]) -> None:
        for unit_id in unit_ids:
            self._units.pop(unit_id, None)

    def take_back(self, battle: Battle) -> str | None:
        """Forgets the last stay and says whose it was, unless a move has been made since."""
        units = self.of(battle)
        if units and next(reversed(units.values())) >= len(battle.savepoints):
            return units.popitem()[0]
        return None
