"""Where the enemy can strike, and how hard. It is an estimate, in which only terrain blocks."""

from collections.abc import Hashable, Iterable
from functools import reduce
from operator import itemgetter, or_

from firephase.analysis.estimates.scenario_cache import ScenarioCache
from firephase.analysis.estimates.shooter import Reaching, Shooter
from firephase.rules.combat.abilities import as_target
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.shapes import Shape
from firephase.rules.model.units import Unit
from firephase.rules.space.cell_sets import CellSet
from firephase.rules.space.cover import gives_cover

Losses = dict[int, float]
"""The share of a unit's worth that each enemy weapon slot can expect to take, by slot number.

A slot that cannot reach the unit is left out.
"""


class ThreatMap:
    """What some enemies could do to any unit on any cell, worked out when it is asked for.

    Each enemy comes with the area from which he is expected to fire, and `owners` holds his id at
    the number of each of his weapon slots. Grenades and flame count `area_fear` times.
    """

    def __init__(
        self,
        battle: Battle,
        cache: ScenarioCache,
        enemies: Iterable[tuple[Unit, CellSet]],
        area_fear: float,
    ) -> None:
        self._battle, self._cache, self._area_fear = battle, cache, area_fear
        self.owners: list[str] = []
        self._shooters: list[tuple[Shooter, Cell, int]] = []
        for enemy, area in enemies:
            self._shooters.append((cache.shooter(battle, enemy, area), enemy.at, len(self.owners)))
            self.owners += [enemy.id] * (len(enemy.type.weapons) + 1 if enemy.is_vehicle else 1)
        self._dangers: dict[Hashable, Danger] = {}

    def to(self, unit: Unit) -> "Danger":
        """Returns the danger to this unit, which all of its type who are hurt alike share."""
        if (danger := self._dangers.get(key := as_target(self._battle, unit))) is None:
            danger = Danger(self._battle, self._cache, self._shooters, self._area_fear, unit)
            self._dangers[key] = danger
        return danger


class Danger(dict[tuple[Cell, Facing], Losses]):
    """What one victim can expect to lose, by the cell and the facing in which he might stand."""

    def __init__(
        self,
        battle: Battle,
        cache: ScenarioCache,
        shooters: list[tuple[Shooter, Cell, int]],
        area_fear: float,
        victim: Unit,
    ) -> None:
        self._battle, self._board, self._has_cover = battle, cache.board, cache.has_cover
        self._area_fear, self._victim, shape = area_fear, victim, victim.shape
        self._shooters = [(s.widest_zone(shape), s, at, first) for s, at, first in shooters]
        self._anywhere = reduce(or_, map(itemgetter(0), self._shooters), 0)
        self._slots: dict[int, list[list[Reaching]]] = {}

    def __missing__(self, pose: tuple[Cell, Facing]) -> Losses:
        (cell, facing), board = pose, self._board
        losses: Losses = {}
        self[pose] = losses
        if not self._anywhere & (bit := board.bit(cell)):
            return losses
        sectors = board.sectors(cell, facing) if self._victim.type.is_vehicle else {}
        for widest, shooter, at, first in self._shooters:
            if not widest & bit:
                continue
            if (slots := self._slots.get(first)) is None:
                slots = self._slots[first] = shooter.slots(self._victim, self._area_fear)
            covered = self._has_cover and gives_cover(self._battle, cell, at)
            for slot, attacks in enumerate(slots, first):
                worst = 0.0
                for bare, in_cover, zone, face, radius in attacks:
                    if bare <= worst:
                        break
                    if not zone & bit:
                        continue
                    if face:
                        origins = shooter.area
                        if shooter.may_move:
                            origins = origins & board.view(cell, Shape.SQUARE)[radius] or origins
                        if not origins & sectors[face]:
                            continue
                    losses[slot] = worst = max(worst, in_cover) if covered else bare
        return losses
