"""Where the enemy can strike, and how hard: an estimate, which counts only terrain as cover."""

from functools import reduce
from operator import or_

from firephase.bots.board import Area
from firephase.bots.estimates import AttackEstimate
from firephase.bots.scenario_cache import ScenarioCache
from firephase.rules.battle import Battle
from firephase.rules.cover import gives_cover
from firephase.rules.geometry import Face
from firephase.rules.grid import Cell, Facing
from firephase.rules.ruleset import Kind
from firephase.rules.sight import Shape
from firephase.rules.units import Unit

SlotId = tuple[str, int]
"""An enemy's id, and the number of one of his weapon slots."""

Losses = dict[SlotId, float]
"""The share of a unit's worth that each slot can expect to take. Those that cannot are left out."""


class Shooter:
    """An enemy, and the cells from which he is expected to fire."""

    def __init__(self, battle: Battle, cache: ScenarioCache, unit: Unit, cells: list[Cell]) -> None:
        self.board = board = cache.board
        self.unit, self.cells, self.area = unit, cells, board.area(cells)
        self.slots_against = cache.slots_of(battle, unit)
        self._range = cache.ranges[unit.type.id]
        self._views = [[board.view(at, shape) for at in cells] for shape in Shape]
        self._zones: dict[tuple[int, bool, Shape], Area] = {}

    def widest_zone(self, shape: Shape) -> Area:
        """No fewer cells than any of his attacks reaches."""
        return self.area | self._zone(self._range, False, shape)

    def can_make(self, attack: AttackEstimate, cell: Cell, facing: Facing, shape: Shape) -> bool:
        """Whether he could make the attack on a victim who stands so."""
        _, _, radius, face, hull, _ = attack
        zone = self._zone(radius, hull, shape) if radius else self.area
        if not zone & self.board.bit(cell):
            return False
        return not face or self._sees_face(cell, facing, face, radius)

    def _zone(self, radius: int, hull: bool, shape: Shape) -> Area:
        key = (radius, hull, shape)
        if key not in self._zones:
            zone = reduce(or_, [view[radius] for view in self._views[shape]])
            if hull and not self.unit.allowance:  # or else he would turn
                zone &= self.board.wedge(self.unit.at, self.unit.facing)
            self._zones[key] = zone
        return self._zones[key]

    def _sees_face(self, cell: Cell, facing: Facing, face: Face, radius: int) -> bool:
        cells = self.area
        if len(self.cells) > 1:
            cells = cells & self.board.view(cell, Shape.SQUARE)[radius] or cells
        return bool(cells & self.board.sector(cell, facing, face))


class ThreatMap:
    """What these shooters could do to any unit on any cell, worked out when it is asked for."""

    def __init__(
        self, battle: Battle, cache: ScenarioCache, shooters: list[Shooter], area_fear: float
    ) -> None:
        """Grenades and flame count `area_fear` times, which is no less than once."""
        weapons = battle.rules.weapons.values()
        self._feared = {w.id for w in weapons if w.kind in (Kind.GRENADE, Kind.FLAME)}
        self._fear = area_fear
        self._battle, self._board, self._has_cover = battle, cache.board, cache.has_cover
        self._zones = {shape: [(s, s.widest_zone(shape)) for s in shooters] for shape in Shape}
        self._known: dict[tuple[str, Cell, Facing], Losses] = {}

    def expected_losses(self, unit: Unit, cell: Cell, facing: Facing) -> Losses:
        """What each weapon slot could take of the unit, were it there."""
        key = (unit.id, cell, facing)
        if key in self._known:
            return self._known[key]
        losses = self._known[key] = {}
        bit, shape = self._board.bit(cell), unit.shape
        for shooter, zone in self._zones[shape]:
            if not zone & bit:
                continue
            covered = self._has_cover and gives_cover(self._battle, cell, shooter.unit.at)
            for number, slot in enumerate(shooter.slots_against(unit)):
                worst = 0.0
                for attack in slot:
                    if attack.expected_loss * self._fear <= worst:
                        break
                    if shooter.can_make(attack, cell, facing, shape):
                        loss = attack.in_cover if covered else attack.expected_loss
                        worst = max(
                            worst, loss * self._fear if attack.weapon in self._feared else loss
                        )
                        losses[shooter.unit.id, number] = worst
        return losses
