"""What a unit could hope to do from each cell: an estimate, in which nobody is in the way."""

from typing import NamedTuple

from firephase.bots.board import Area
from firephase.bots.firing import cure
from firephase.bots.survey import Survey, in_the_field
from firephase.bots.worth import Worth
from firephase.rules.battle import Battle
from firephase.rules.grid import Cell, Facing
from firephase.rules.melee import is_locked
from firephase.rules.ruleset import Trait
from firephase.rules.sight import Shape
from firephase.rules.units import Unit

_ANYWHERE: Area = -1


class _Chance(NamedTuple):
    gain: float
    origins: Area  # in range of the target, and in the right sector
    shape: Shape
    target: Area
    hull: bool


class Prospects:
    def __init__(
        self, battle: Battle, survey: Survey, unit: Unit, worth: Worth, reach: Area
    ) -> None:
        """`reach` holds every cell that will be asked about."""
        self.board = board = survey.board
        if is_locked(battle, unit):  # A6: who runs loses his attack
            reach = board.bit(unit.at)
        enemies = in_the_field(battle, unit.side.enemy)
        barrels: dict[int, list[_Chance]] = {}
        for enemy, against in zip(enemies, survey.barrels(battle, unit, enemies), strict=True):
            for index, barrel in enumerate(against):
                for blow in barrel:
                    origins = reach & board.disc(enemy.at, blow.radius)
                    if origins and blow.face:
                        origins &= board.sector(enemy.at, enemy.facing, blow.face)
                    if origins:
                        gain, target = blow.toll * worth[enemy.id], board.bit(enemy.at)
                        chance = _Chance(gain, origins, enemy.shape, target, blow.hull)
                        barrels.setdefault(index, []).append(chance)
        self.barrels = [sorted(chances, key=lambda c: -c.gain) for chances in barrels.values()]
        self.facing_matters = any(chance.hull for barrel in self.barrels for chance in barrel)
        self.cures = [
            (board.disc(friend.at, 1) if friend.id != unit.id else _ANYWHERE, cure(friend, worth))
            for friend in battle.force(unit.side)
            if unit.has(Trait.MEDIC) and friend.damage and friend.on_map and not friend.is_vehicle
        ]

    def at(self, cell: Cell, facing: Facing | None = None) -> float:
        """With no `facing`, each hull weapon is taken to point the best way."""
        board = self.board
        bit, total = board.bit(cell), 0.0
        for barrel in self.barrels:
            for gain, origins, shape, target, hull in barrel:
                in_sight = origins & bit and board.view(cell, shape).seen & target
                if in_sight and not (hull and facing and not board.wedge(cell, facing) & target):
                    total += gain
                    break
        for beside, gain in self.cures:
            if beside & bit:
                total = max(total, gain)
        return total
