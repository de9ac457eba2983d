"""T2, T4, S3 and V4: what the other units on the map mean to one that moves."""

from enum import Enum, auto

from firephase.rules.combat.melee import locking_cells
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.units import Unit
from firephase.rules.movement.crews import can_board, can_take
from firephase.rules.movement.graph import BARRED, FACINGS, NEVER, SCALE, VICTIM, graph_of
from firephase.rules.space.neighbours import bars_the_way


class Passage(Enum):
    """What a mover may do with a cell that holds somebody."""

    BARRED = auto()
    PASS = auto()  # but not stop there
    ENTER = auto()  # a vehicle, which ends the move
    OVERRUN = auto()
    CRUSH = auto()  # and not stay there: the wreck does


_BARRED, _PASS = Passage.BARRED, Passage.PASS  # an enum is slow to give a member in Python 3.11


def passage(battle: Battle, mover: Unit, occupant: Unit) -> Passage:
    """What the mover may do with the occupant's cell."""
    hostile = occupant.side is not mover.side
    if not mover.type.is_vehicle:
        if not occupant.type.is_vehicle:
            return _BARRED if bars_the_way(battle, occupant, mover.side) else _PASS
        welcome = can_take(battle, mover, occupant) or can_board(battle, mover, occupant)
        return Passage.ENTER if welcome and occupant.id != mover.inside else Passage.BARRED
    if not occupant.type.is_vehicle:  # S3
        return Passage.OVERRUN if hostile and not mover.has(Trait.GUN) else Passage.BARRED
    if mover.has(Trait.CRUSHER) and occupant.has(Trait.CRUSHABLE):  # V4
        if occupant.lost:
            return Passage.PASS
        return Passage.CRUSH if hostile else Passage.BARRED
    return Passage.BARRED


def can_be_sent(battle: Battle, way_in: Passage) -> bool:
    """Whether an order may name such a cell. V4: since revision 2, a car's own is one."""
    if way_in is Passage.CRUSH:
        return battle.revision > 1
    return way_in is Passage.ENTER or way_in is Passage.OVERRUN


def only_gets_off(battle: Battle, unit: Unit) -> bool:
    """T4: since revision 2, a passenger whose vehicle has moved takes one step, to a free cell."""
    return battle.revision > 1 and unit.carried and unit.inside is not None


class Ground:
    """The graph as one mover sees it, with everybody whom he could meet put on it."""

    def __init__(self, battle: Battle, mover: Unit, bound_for: Cell | None = None) -> None:
        """For one who is `bound_for` a cell, only those whom he could meet on the way there."""
        self.graph = graph = graph_of(battle.map, battle.rules.movement, mover.type)
        self.facings = FACINGS if mover.is_vehicle else (mover.facing,)  # of a cell's nodes
        self.start = graph.node(mover.at, mover.facing)
        self.limit = (mover.allowance - mover.spent + 1) * SCALE - 1  # the highest score
        self.radius = self.limit // graph.cheapest_step  # the most steps
        self.kinds = bytearray(graph.kinds)
        self.gaps = bytearray(graph.kinds)  # a diagonal needs one beside it that is not barred
        self.no_stopping: set[Cell] = set()
        self.victims: list[Cell] = []  # where it would run somebody over
        (x, y), far = mover.at, self.radius + 1  # a man locks the cells around him
        left, right, top, bottom = x - far, x + far, y - far, y + far
        if bound_for:
            across, down = x + bound_for[0], y + bound_for[1]
            left, right = (across - far) // 2 - 1, (across + far) // 2 + 1
            top, bottom = (down - far) // 2 - 1, (down + far) // 2 + 1
        near = [
            unit
            for (unit_x, unit_y), unit in battle.occupants.items()
            if left <= unit_x <= right and top <= unit_y <= bottom and unit.id != mover.id
        ]
        walks_among_others = near and not mover.type.is_vehicle
        self.dead_ends = locking_cells(battle, mover.side, near) if walks_among_others else set()
        for unit in near:
            self._put(battle, unit.at, passage(battle, mover, unit))
        if only_gets_off(battle, mover):
            self.dead_ends.update(battle.map.neighbours(mover.at))
            self.no_stopping.update(battle.occupants)
        self.dead_ends.discard(mover.at)

    def price(self, cell: Cell, facing: Facing, reversing: bool) -> int:
        """The score of a vehicle's one step from there, ahead or astern."""
        node = self.graph.node(cell, facing)
        offset, prices, left, right = self.graph.steps[node % self.graph.facings][reversing]
        squeezes = left and not self.gaps[node + left] | self.gaps[node + right]
        return NEVER if squeezes else prices[self.kinds[node + offset]]

    def _put(self, battle: Battle, cell: Cell, way_in: Passage) -> None:
        if way_in is _PASS:
            self.no_stopping.add(cell)
            return
        facings = self.graph.facings
        first = self.graph.number(cell) * facings
        nodes = slice(first, first + facings)
        if way_in is _BARRED:
            self.kinds[nodes] = self.gaps[nodes] = bytes(facings)
            return
        if not can_be_sent(battle, way_in):
            self.no_stopping.add(cell)
        if way_in is Passage.ENTER:
            self.gaps[first] = BARRED
            self.dead_ends.add(cell)
        elif self.kinds[first] != BARRED:
            self.kinds[nodes] = bytes([self.kinds[first] + VICTIM] * facings)
            self.victims.append(cell)
