"""Where the enemy can strike, and how hard. It is an estimate, in which only terrain blocks."""

from collections.abc import Hashable, Iterable

from firephase.analysis.estimates.scenario_cache import ScenarioCache
from firephase.analysis.estimates.shooter import Shooter, Slots, Threat
from firephase.rules.combat.abilities import as_target
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.shapes import Shape
from firephase.rules.model.units import Unit
from firephase.rules.space.cell_sets import CellSet
from firephase.rules.space.cover import gives_cover

Losses = dict[int, float]
"""The share of a unit's worth that each enemy weapon slot can expect to take, by slot number.

A slot that cannot reach the unit is left out.
"""

# A loss, the face that it needs, and the cells from which the attack could be made.
_FromSide = tuple[float, Face | None, CellSet]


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
            kind = _DangerToVehicle if unit.type.is_vehicle else Danger
            danger = kind(self._battle, self._cache, self._shooters, self._area_fear, unit)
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
        self._threats: dict[int, Threat] = {}
        self._by_cell: dict[Cell, list[tuple[int, list[_FromSide]]]] = {}

    def __missing__(self, pose: tuple[Cell, Facing]) -> Losses:
        losses: Losses = {}
        bit = self._board.bit(pose[0])
        for _, first, covered, slots in self._in_reach_of(pose[0], bit):
            for number, attacks in slots:
                worst = 0.0
                for bare, in_cover, zone, _, _ in attacks:
                    if bare <= worst:
                        break
                    if zone & bit:
                        losses[first + number] = worst = max(worst, in_cover) if covered else bare
        self[pose] = losses
        return losses

    def _in_reach_of(self, cell: Cell, bit: CellSet) -> list[tuple[Shooter, int, bool, Slots]]:
        """Lists those who threaten the cell, each with his first slot, its cover, and his slots."""
        found = []
        for widest, shooter, at, first in self._shooters:
            if widest & bit:
                if (threat := self._threats.get(first)) is None:
                    threat = self._threats[first] = shooter.threat_to(self._victim, self._area_fear)
                if threat.zone & bit:
                    covered = self._has_cover and gives_cover(self._battle, cell, at)
                    found.append((shooter, first, covered, threat.slots))
        return found


class _DangerToVehicle(Danger):
    """The attacks that reach a cell are found once. Each facing then only picks among them."""

    def __missing__(self, pose: tuple[Cell, Facing]) -> Losses:
        if (slots := self._by_cell.get(pose[0])) is None:
            slots = self._by_cell[pose[0]] = self._attacks_on(pose[0])
        losses: Losses = {}
        sectors = self._board.sectors(*pose) if slots else {}
        for slot, attacks in slots:
            for loss, face, origins in attacks:
                if not face or origins & sectors[face]:
                    losses[slot] = loss
                    break
        self[pose] = losses
        return losses

    def _attacks_on(self, cell: Cell) -> list[tuple[int, list[_FromSide]]]:
        bit, found = self._board.bit(cell), []
        for shooter, first, covered, slots in self._in_reach_of(cell, bit):
            view = self._board.view(cell, Shape.SQUARE)
            area = shooter.area
            for number, attacks in slots:
                reaching = [
                    (in_cover if covered else bare, face, area & view[radius] or area)
                    for bare, in_cover, zone, face, radius in attacks
                    if zone & bit
                ]
                found.append((first + number, reaching))
        return found
