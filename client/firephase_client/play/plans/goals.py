"""The cells that units are on their way to, over several turns. The log never hears of them."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import Unit
from firephase.rules.space.sweep import finish
from firephase_client.play.plans.risks import bound, kind_of


class Goals:
    """Each unit's goal, by its id. With a `file`, they last from one sitting to the next."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self.cells: dict[str, Cell] = {}
        # Without its goals a battle is whole, so a file that fails must not keep it from opening.
        with suppress(OSError, ValueError, msgspec.DecodeError):
            if file:
                self.cells = msgspec.json.decode(file.read_bytes(), type=dict[str, Cell])

    def update(self, changes: Mapping[str, Cell | None]) -> None:
        """Gives each of these units its new goal, or none."""
        self.replace({unit: cell for unit, cell in {**self.cells, **changes}.items() if cell})

    def replace(self, cells: dict[str, Cell]) -> None:
        changed, self.cells = cells != self.cells, cells
        with suppress(OSError):
            if self._file and changed and cells:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.write_bytes(msgspec.json.encode(cells))
            elif self._file and changed:
                self._file.unlink()

    def halt_the_threatened(self, battle: Battle) -> list[Unit]:
        """Ends the marches that cannot go on this turn, and lists those that a threat ended."""
        able = {
            unit.id: self.cells[unit.id]
            for unit in battle.units.values()
            if unit.allowance and not unit.inside and self.cells.get(unit.id) in battle.map.terrain
        }
        due = [u for u in battle.force(battle.side) if u.id in able and not u.spent]
        kinds = {kind_of(unit): unit for unit in due}
        bounds = {kind: finish(bound(battle, due, unit)) for kind, unit in kinds.items()}
        halted = [u for u in due if bounds[kind_of(u)].at(u.at, u.facing).attackers]
        for unit in halted:
            del able[unit.id]
        self.replace(able)
        return halted
