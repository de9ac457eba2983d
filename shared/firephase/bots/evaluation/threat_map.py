"""Where the enemy can strike, and how hard: an estimate, which counts only terrain as cover."""

from functools import reduce
from operator import itemgetter, or_

from firephase.analysis.estimates.board import Area
from firephase.analysis.estimates.scenario_cache import ScenarioCache
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.ruleset import Kind
from firephase.rules.model.shapes import Shape
from firephase.rules.model.units import Unit
from firephase.rules.space.cover import gives_cover

SlotId = tuple[str, int]
"""An enemy's id, and the number of one of his weapon slots."""

Losses = dict[SlotId, float]
"""The share of a unit's worth that each slot can expect to take. Those that cannot are left out."""

_SHAPES = tuple(Shape)
_FEARED = (Kind.GRENADE, Kind.FLAME)

_Victim = tuple[str, int, bool]  # its type, its damage and whether it has a crew

# The loss, the loss in cover, the cells that it reaches, the face that it needs, and its range.
_Attack = tuple[float, float, Area, Face | None, int]


class Shooter:
    """An enemy, and the cells from which he is expected to fire."""

    def __init__(self, battle: Battle, cache: ScenarioCache, unit: Unit, cells: list[Cell]) -> None:
        self.board = board = cache.board
        self.unit, self.cells, self.area = unit, cells, board.area(cells)
        self.slots_against = cache.slots_of(battle, unit)
        self._range = cache.ranges[unit.type.id]
        self._zones: dict[tuple[int, bool, Shape], Area] = {}

    def widest_zone(self, shape: Shape) -> Area:
        """No fewer cells than any of his attacks reaches."""
        return self.area | self.zone(self._range, False, shape)

    def zone(self, radius: int, hull: bool, shape: Shape) -> Area:
        """Where an attack of this range reaches a victim. An overrun has a range of 0."""
        if not radius:
            return self.area
        key = (radius, hull, shape)
        if (zone := self._zones.get(key)) is None:
            zone, view = 0, self.board.view
            for at in self.cells:
                zone |= view(at, shape)[radius]
            if hull and not self.unit.allowance:  # or else he would turn
                zone &= self.board.wedge(self.unit.at, self.unit.facing)
            self._zones[key] = zone
        return zone

    def sees_face(self, cell: Cell, facing: Facing, face: Face, radius: int) -> bool:
        """Whether he could be in the sector of that face, of a vehicle that stands so."""
        cells = self.area
        if len(self.cells) > 1:
            cells = cells & self.board.view(cell, Shape.SQUARE)[radius] or cells
        return bool(cells & self.board.sector(cell, facing, face))


class ThreatMap:
    """What these shooters could do to any unit on any cell, worked out when it is asked for."""

    def __init__(
        self, battle: Battle, cache: ScenarioCache, shooters: list[Shooter], area_fear: float
    ) -> None:
        """Grenades and flame count `area_fear` times."""
        weapons = battle.rules.weapons.values()
        self._fears = {w.id: area_fear for w in weapons if w.kind in _FEARED}
        self._battle, self._board, self._has_cover = battle, cache.board, cache.has_cover
        self._zones = {shape: [(s, s.widest_zone(shape)) for s in shooters] for shape in _SHAPES}
        self._anywhere = {
            shape: reduce(or_, [zone for _, zone in zones], 0)
            for shape, zones in self._zones.items()
        }
        self._slots: dict[tuple[Shooter, _Victim], list[tuple[SlotId, list[_Attack]]]] = {}
        self._known: dict[tuple[_Victim, Cell, Facing], Losses] = {}

    def expected_losses(self, unit: Unit, cell: Cell, facing: Facing) -> Losses:
        """What each weapon slot could take of the unit, were it there."""
        if not self._anywhere[shape := unit.shape] & (bit := self._board.bit(cell)):
            return {}
        victim = (unit.type.id, unit.damage, unit.crewed)
        if (losses := self._known.get(key := (victim, cell, facing))) is not None:
            return losses
        losses = self._known[key] = {}
        for shooter, widest in self._zones[shape]:
            if not widest & bit:
                continue
            if (slots := self._slots.get((shooter, victim))) is None:
                slots = self._slots[shooter, victim] = self._slots_against(shooter, unit)
            covered = self._has_cover and gives_cover(self._battle, cell, shooter.unit.at)
            for slot, attacks in slots:
                worst = 0.0
                for bare, in_cover, zone, face, radius in attacks:
                    if bare <= worst:
                        break
                    if zone & bit and (not face or shooter.sees_face(cell, facing, face, radius)):
                        losses[slot] = worst = max(worst, in_cover) if covered else bare
        return losses

    def _slots_against(self, shooter: Shooter, unit: Unit) -> list[tuple[SlotId, list[_Attack]]]:
        """Each with its attacks, the most feared first."""
        slots, shape = [], unit.shape
        for number, slot in enumerate(shooter.slots_against(unit)):
            attacks = []
            for bare, in_cover, radius, face, hull, weapon in slot:
                fear, zone = self._fears.get(weapon or "", 1), shooter.zone(radius, hull, shape)
                attacks.append((bare * fear, in_cover * fear, zone, face, radius))
            attacks.sort(key=itemgetter(0), reverse=True)
            slots.append(((shooter.unit.id, number), attacks))
        return slots
