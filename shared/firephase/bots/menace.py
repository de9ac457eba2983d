"""Where the enemy can strike, and how hard: an estimate, which counts only terrain as cover."""

from functools import reduce
from operator import or_

from firephase.bots.board import Area, Board
from firephase.bots.survey import Blow, Survey
from firephase.rules.battle import Battle
from firephase.rules.grid import Cell, Facing
from firephase.rules.sight import Shape
from firephase.rules.units import Unit


class Shooter:
    """An enemy, and the cells from which he is expected to fire."""

    def __init__(self, board: Board, unit: Unit, stances: list[Cell]) -> None:
        self.board, self.unit, self.stances = board, unit, stances
        self.area = board.area(stances)
        self._zones: dict[tuple[int, bool, Shape], Area] = {}

    def zone(self, blow: Blow, shape: Shape) -> Area:
        """Where he could land the blow on a victim of this shape."""
        if not blow.radius:
            return self.area
        key = (blow.radius, blow.hull, shape)
        if key not in self._zones:
            zone = reduce(or_, (self.board.view(at, shape)[blow.radius] for at in self.stances))
            if blow.hull and not self.unit.allowance:  # or else he would turn
                zone &= self.board.wedge(self.unit.at, self.unit.facing)
            self._zones[key] = zone
        return self._zones[key]


_Aim = tuple[Shooter, list[tuple[Area, Blow]]]


class Menace:
    """The enemy's barrels, always in the same order, against each of `ours`."""

    def __init__(
        self, battle: Battle, survey: Survey, shooters: list[Shooter], ours: list[Unit]
    ) -> None:
        self.board = survey.board
        self._aims: dict[str, list[_Aim]] = {unit.id: [] for unit in ours}
        self._known: dict[tuple[str, Cell, Facing], list[float]] = {}
        for shooter in shooters:
            for unit, barrels in zip(ours, survey.barrels(battle, shooter.unit, ours), strict=True):
                self._aims[unit.id] += [
                    (shooter, [(shooter.zone(blow, unit.shape), blow) for blow in barrel])
                    for barrel in barrels
                ]

    def owners(self, unit: Unit) -> list[Unit]:
        return [shooter.unit for shooter, _ in self._aims[unit.id]]

    def tolls(self, unit: Unit, cell: Cell, facing: Facing) -> list[float]:
        """What each barrel could take of the unit, were it there."""
        key = (unit.id, cell, facing)
        if key not in self._known:
            bit, tolls = self.board.bit(cell), []
            for shooter, blows in self._aims[unit.id]:
                toll = 0.0
                for zone, blow in blows:
                    if zone & bit and (not blow.face or self._faces(shooter, blow, cell, facing)):
                        toll = blow.toll
                        break
                tolls.append(toll)
            self._known[key] = tolls
        return self._known[key]

    def _faces(self, shooter: Shooter, blow: Blow, cell: Cell, facing: Facing) -> bool:
        """Whether he can fire from the sector that the blow needs."""
        assert blow.face
        stances = shooter.area & self.board.view(cell, Shape.SQUARE)[blow.radius] or shooter.area
        return bool(stances & self.board.sector(cell, facing, blow.face))
