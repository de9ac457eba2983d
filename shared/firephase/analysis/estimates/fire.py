"""The one quick estimate of fire: what some shooters could do to any unit, on any cell.

Only terrain blocks a line in it. `attacks.py` says what an attack does and on which terms, and the
scenario's cache from which cells those terms are met. Bots, win chance and `danger` all ask here.
"""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from firephase.analysis.estimates.attacks import AttackEstimate, WeaponSlot
from firephase.analysis.estimates.board import Terms
from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.rules.combat.abilities import as_target
from firephase.rules.combat.melee import is_locked
from firephase.rules.combat.weapons import ready_weapons
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.units import Unit
from firephase.rules.space.cell_sets import CellSet

Losses = dict[int, float]
"""The share of a unit's worth that each weapon slot can expect to take, by the slot's number.

A slot that cannot reach the unit is left out.
"""


class Shooter(NamedTuple):
    """A unit who may fire from where he stands, or after a move to any cell of `area`."""

    unit: Unit
    area: CellSet


def on_the_move(battle: Battle, unit: Unit) -> Shooter:
    """Returns the unit with a whole move before him. A6: one who is locked cannot move and fire."""
    held = not unit.allowance or is_locked(battle, unit)
    return Shooter(unit, 0 if held else cache_of(battle.scenario).reach(unit))


def in_place(battle: Battle, unit: Unit) -> Shooter:
    """Returns the unit as one who keeps to his cell, though he may turn on it."""
    return Shooter(unit, cache_of(battle.scenario).board.bit(unit.at) if unit.allowance else 0)


class FireEstimate:
    """The fire of these shooters. Each takes a move for a better shot with the chance `moves`.

    `owners` holds a shooter's id at the number of each of his weapon slots.
    """

    def __init__(self, battle: Battle, shooters: Iterable[Shooter], moves: float = 1) -> None:
        self.battle, self.cache, self.moves = battle, cache_of(battle.scenario), moves
        self.wrecks = self.cache.wrecks(battle)
        self.owners: list[str] = []
        self._shooters = []
        for unit, area in shooters:
            hampered = unit.fired or (not area and is_locked(battle, unit))
            ready = {weapon.id for weapon in ready_weapons(battle, unit)} if hampered else None
            armament = self.cache.armament(battle, unit)
            self._shooters.append((unit, area, armament, ready, len(self.owners)))
            self.owners += [unit.id] * armament.slots
        self._exposures: dict[Hashable, Exposure] = {}
        self._standing: dict[str, tuple[Unit, Losses]] = {}

    def to(self, victim: Unit) -> "Exposure":
        """Returns the exposure of this unit, which all who are protected and hurt alike share."""
        if (exposure := self._exposures.get(key := as_target(self.battle, victim))) is None:
            exposure = self._exposures[key] = Exposure(self, victim, self._aimed_at(victim))
        return exposure

    def losses(self, victim: Unit) -> Losses:
        """Returns what the unit can expect to lose where it stands."""
        known = self._standing.get(victim.id)  # Each of its friends asks in turn.
        if not known or known[0] is not victim:
            known = self._standing[victim.id] = victim, self.to(victim).at(victim.at, victim.facing)
        return known[1]

    def _aimed_at(self, victim: Unit) -> "list[_Aimed]":
        found, board = [], self.cache.board
        for unit, area, armament, ready, first in self._shooters:
            matchup = armament.against(victim)
            slots = matchup.slots
            if ready is not None:
                slots = [(n, [a for a in slot if a.weapon in ready]) for n, slot in slots]
            if slots:
                here = board.bit(unit.at)
                ahead = board.wedge(unit.at, unit.facing) if unit.type.is_vehicle else 0
                found.append((here, area | here, area, ahead, matchup.widest, first, slots))
        return found


# A shooter's cell, all his cells, those after a move, and those that his hull points at. Then the
# terms that all his attacks on one victim meet, the number of his first slot, and his slots.
_Aimed = tuple[CellSet, CellSet, CellSet, CellSet, Terms, int, list[tuple[int, WeaponSlot]]]


class Exposure:
    """What one victim can expect to lose, wherever he might stand."""

    def __init__(self, fire: FireEstimate, victim: Unit, shooters: list[_Aimed]) -> None:
        self._cache, self._wrecks, self._moves = fire.cache, fire.wrecks, fire.moves
        self._shooters, self._is_vehicle = shooters, victim.is_vehicle
        self._known: dict[tuple[Cell, Facing | None], Losses] = {}

    def at(self, cell: Cell, facing: Facing) -> Losses:
        """Returns the losses of a victim who stands so."""
        pose = cell, facing if self._is_vehicle else None
        if (losses := self._known.get(pose)) is not None:
            return losses
        losses = self._known[pose] = {}
        origins, moves = self._cache.origins(*pose, self._wrecks), self._moves
        for here, anywhere, area, ahead, widest, first, slots in self._shooters:
            if not anywhere & origins[widest]:
                continue
            for number, attacks in slots:
                moved = 0.0  # the hardest attack that he has after a move
                for attack in attacks:
                    if not (cells := anywhere & origins[attack.terms]):
                        continue
                    if cells & here and (not attack.hull or ahead & origins.target):
                        loss = attack.loss
                        losses[first + number] = loss + moves * (moved - loss) if moved else loss
                        break
                    if not moved and cells & area:
                        moved = attack.loss
                else:
                    if moved:
                        losses[first + number] = moves * moved
        return losses

    def attacks(self, cell: Cell, facing: Facing) -> Iterator[tuple[int, AttackEstimate, float]]:
        """Yields the attacks that `at` chooses among, the hardest of each slot first.

        Each comes after its slot's number, and before the share of the shooter's moves that would
        give it to him, which is 0 if he has it where he stands.
        """
        origins = self._cache.origins(cell, facing if self._is_vehicle else None, self._wrecks)
        for here, anywhere, area, ahead, widest, first, slots in self._shooters:
            for number, attacks in slots if anywhere & origins[widest] else ():
                for attack in attacks:
                    cells = origins[attack.terms]
                    if cells & here and (not attack.hull or ahead & origins.target):
                        yield first + number, attack, 0
                    elif ways := (cells & area).bit_count():
                        yield first + number, attack, ways / area.bit_count()
