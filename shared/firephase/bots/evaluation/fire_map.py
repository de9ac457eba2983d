"""What a unit could hope to do from each cell: an estimate, in which nobody is in the way."""

from collections import defaultdict
from operator import itemgetter

from firephase.analysis.estimates.board import Area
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
from firephase.rules.space.cover import gives_cover

_ANYWHERE: Area = -1

# Its gain, the cells from which it can be made, and its target's cell if the hull must point there.
_Attack = tuple[float, Area, Area]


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
        reach: Area,
    ) -> None:
        self._board = board = cache.board
        if not has_attack_left(unit.but(inside=None)):  # a passenger may get out
            reach = 0
        elif is_locked(battle, unit):
            reach = board.bit(unit.at)
        slots: dict[int, list[_Attack]] = defaultdict(list)
        slots_against, longest = cache.slots_of(battle, unit), cache.ranges[unit.type.id]
        self.area = 0  # where it can do anything
        self.facing_matters = False
        for enemy in enemies:
            in_range = reach & board.disc(enemy.at, longest)
            in_sight = in_range and in_range & board.lines_to(enemy.at, enemy.shape)
            if not in_sight:
                continue
            covered = cache.has_cover and gives_cover(battle, enemy.at, unit.at)
            for number, slot in enumerate(slots_against(enemy)):
                for bare, in_cover, radius, face, hull, _ in slot:
                    origins = in_sight & board.disc(enemy.at, radius)
                    if origins and face:
                        origins &= board.sector(enemy.at, enemy.facing, face)
                    if origins:
                        target = hull and board.bit(enemy.at)
                        gain = (in_cover if covered else bare) * worth[enemy.id]
                        slots[number].append((gain, origins, target))
                        self.area |= origins
                        self.facing_matters |= hull
        self._slots = [sorted(slot, key=itemgetter(0), reverse=True) for slot in slots.values()]
        self._treatments = []
        for friend in battle.force(unit.side) if unit.has(Trait.MEDIC) else ():
            if needs_treatment(battle, unit, friend):
                beside = board.disc(friend.at, 1) if friend.id != unit.id else _ANYWHERE
                self._treatments.append((treatment_gain(friend, worth, prices), beside))
                self.area |= beside

    def at(self, cell: Cell, facing: Facing | None = None) -> float:
        """With no `facing`, each hull weapon is taken to point the best way."""
        bit, total = self._board.bit(cell), 0.0
        if not bit & self.area:
            return total
        arc = self._board.wedge(cell, facing) if facing else _ANYWHERE
        for slot in self._slots:
            for gain, origins, target in slot:
                if origins & bit and (not target or target & arc):
                    total += gain
                    break
        for gain, beside in self._treatments:
            if beside & bit:
                total = max(total, gain)
        return total
