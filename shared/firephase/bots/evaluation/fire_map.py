"""What a unit could hope to do from each cell. It is an estimate, in which nobody is in the way."""

from collections import defaultdict
from operator import itemgetter

from firephase.analysis.estimates.scenario_cache import ScenarioCache
from firephase.analysis.estimates.worth import Prices, Worth
from firephase.bots.evaluation.firing import treatment_gain
from firephase.rules.combat.healing import needs_treatment
from firephase.rules.combat.melee import is_locked
from firephase.rules.combat.weapons import has_attack_left
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.units import Unit
from firephase.rules.space.cell_sets import CellSet
from firephase.rules.space.cover import gives_cover

_ANYWHERE: CellSet = -1

# Its gain, the cells from which it can be made, and its target's cell if the hull must point there.
_Attack = tuple[float, CellSet, CellSet]


class FireMap:
    """The gain of a unit's best attacks, or of its best treatment, from each cell of `reach`."""

    def __init__(
        self,
        battle: Battle,
        cache: ScenarioCache,
        unit: Unit,
        enemies: list[Unit],
        worth: Worth,
        prices: Prices,
        reach: CellSet,
    ) -> None:
        self._board = board = cache.board
        self._reach = reach
        if not has_attack_left(unit.but(inside=None) if unit.inside else unit):  # He may get out.
            reach = 0
        elif is_locked(battle, unit):
            reach = board.bit(unit.at)
        slots: dict[int, list[_Attack]] = defaultdict(list)
        armament, longest = cache.armament(battle, unit), cache.ranges[unit.type.id]
        self.facing_matters = False
        for enemy in enemies:
            lines = board.lines_to(enemy.at, enemy.shape)
            if not reach & lines[longest]:
                continue
            covered = cache.has_cover and gives_cover(battle, enemy.at, unit.at)
            stake = worth[enemy.id]
            for number, slot in enumerate(armament.against(enemy).slots):
                for bare, in_cover, radius, face, hull, _ in slot:
                    origins = reach & lines[radius]
                    if origins and face:
                        origins &= board.sectors(enemy.at, enemy.facing)[face]
                    if origins:
                        gain = (in_cover if covered else bare) * stake
                        slots[number].append((gain, origins, hull and board.bit(enemy.at)))
                        self.facing_matters |= hull
        self._slots = [sorted(slot, key=itemgetter(0), reverse=True) for slot in slots.values()]
        self._treatments = []
        for friend in battle.force(unit.side) if unit.has(Trait.MEDIC) else ():
            if needs_treatment(battle, unit, friend):
                beside = board.disc(friend.at, 1) if friend.id != unit.id else _ANYWHERE
                self._treatments.append((treatment_gain(friend, worth, prices), beside))

    def by_cell(self) -> dict[Cell, float]:
        """Returns the gain on each cell that has one, with hull weapons pointing the best way."""
        gains, cells = dict[Cell, float](), self._board.cells
        for slot in self._slots:
            left = self._reach
            for gain, origins, _ in slot:
                if origins := origins & left:
                    left ^= origins
                    for cell in cells(origins):
                        gains[cell] = gains.get(cell, 0) + gain
        for gain, beside in self._treatments:
            for cell in cells(beside & self._reach):
                gains[cell] = max(gains.get(cell, 0), gain)
        return gains

    def at(self, cell: Cell, facing: Facing) -> float:
        """Returns the gain of a vehicle that stands so, whose hull weapons point as it does."""
        bit, arc, total = self._board.bit(cell), self._board.wedge(cell, facing), 0.0
        for slot in self._slots:
            for gain, origins, target in slot:
                if origins & bit and (not target or target & arc):
                    total += gain
                    break
        return total
