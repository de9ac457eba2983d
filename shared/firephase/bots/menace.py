"""Where the enemy can strike, and how hard: an estimate, which counts only terrain as cover."""

from collections.abc import Callable
from functools import reduce
from operator import or_

from firephase.bots.board import Area
from firephase.bots.survey import Barrel, Survey
from firephase.rules.battle import Battle
from firephase.rules.grid import Cell, Facing
from firephase.rules.sight import Shape
from firephase.rules.units import Unit


class Shooter:
    """An enemy, and the cells from which he is expected to fire."""

    def __init__(self, survey: Survey, unit: Unit, stances: list[Cell]) -> None:
        self.board, self.unit, self.stances = survey.board, unit, stances
        self.area = self.board.area(stances)
        self._zones: dict[tuple[int, Shape, bool], Area] = {}

    def zone(self, radius: int, shape: Shape, hull: bool) -> Area:
        key = (radius, shape, hull)
        if key not in self._zones:
            zone = reduce(or_, (self.board.view(cell, shape)[radius] for cell in self.stances))
            if hull and not self.unit.allowance:
                zone &= self.board.wedge(self.unit.at, self.unit.facing)
            self._zones[key] = zone
        return self._zones[key]

    def aim(self, barrel: Barrel, shape: Shape) -> Callable[[Cell, Facing, Area], float]:
        """The toll that he can take of a victim by its cell, its facing and the cell's bit."""
        board, stances = self.board, self.area
        blows = [(self.zone(blow.radius, shape, blow.hull), blow) for blow in barrel]

        def toll(cell: Cell, facing: Facing, bit: Area) -> float:
            for zone, blow in blows:
                if zone & bit:
                    if blow.face is None:
                        return blow.toll
                    near = stances & board.view(cell, Shape.SQUARE)[blow.radius] or stances
                    if near & board.sector(cell, facing, blow.face):
                        return blow.toll
            return 0

        return toll


class Menace:
    def __init__(self, battle: Battle, survey: Survey, shooters: list[Shooter], ours: list[Unit]):
        self.board = survey.board
        self.aims: dict[str, list[tuple[Unit, Callable[[Cell, Facing, Area], float]]]] = {
            unit.id: [] for unit in ours
        }
        for shooter in shooters:
            against = survey.barrels(battle, shooter.unit, ours)
            for unit, barrels in zip(ours, against, strict=True):
                self.aims[unit.id] += [(shooter.unit, shooter.aim(b, unit.shape)) for b in barrels]

    def tolls(self, unit: Unit, cell: Cell, facing: Facing) -> list[float]:
        """What each of the enemy's barrels could take of the unit there."""
        bit = self.board.bit(cell)
        return [toll(cell, facing, bit) for _, toll in self.aims[unit.id]]
