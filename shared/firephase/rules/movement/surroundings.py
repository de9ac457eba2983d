"""T2, T4, S3 and V4: what the other units on the map mean to one that moves."""

from enum import Enum, auto

from msgspec import Struct

from firephase.rules.combat.melee import locking_cells
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.units import Unit
from firephase.rules.movement.crews import can_board, can_take
from firephase.rules.movement.step_graph import (
    BARRED,
    FACINGS,
    NEVER,
    SCALE,
    VICTIM,
    StepGraph,
    graph_of,
)
from firephase.rules.space.neighbours import bars_the_way


class Passage(Enum):
    """What a mover may do with a cell that holds somebody."""

    BARRED = auto()
    PASS = auto()  # but not stop there
    ENTER = auto()  # a vehicle, which ends the move
    OVERRUN = auto()
    CRUSH = auto()  # and not stay there: the wreck does


def passage(battle: Battle, mover: Unit, occupant: Unit) -> Passage:
    """Returns what the mover may do with the occupant's cell."""
    if not mover.type.is_vehicle:
        if not occupant.type.is_vehicle:
            return Passage.BARRED if bars_the_way(battle, occupant, mover.side) else Passage.PASS
        welcome = can_take(battle, mover, occupant) or can_board(battle, mover, occupant)
        return Passage.ENTER if welcome and occupant.id != mover.inside else Passage.BARRED
    hostile = occupant.side is not mover.side
    if not occupant.type.is_vehicle:  # S3
        return Passage.OVERRUN if hostile and not mover.has(Trait.GUN) else Passage.BARRED
    if mover.has(Trait.CRUSHER) and occupant.has(Trait.CRUSHABLE):  # V4
        if occupant.lost:
            return Passage.PASS
        return Passage.CRUSH if hostile else Passage.BARRED
    return Passage.BARRED


def can_be_sent(battle: Battle, way_in: Passage) -> bool:
    """Tells whether an order may name such a cell. V4: since revision 2, a car's own is one."""
    if way_in is Passage.CRUSH:
        return battle.revision > 1
    return way_in is Passage.ENTER or way_in is Passage.OVERRUN


def only_gets_off(battle: Battle, unit: Unit) -> bool:
    """T4: since revision 2, a passenger whose vehicle has moved takes one step, to a free cell."""
    return battle.revision > 1 and unit.carried and unit.inside is not None


def can_pay_for_a_step(battle: Battle, mover: Unit) -> bool:
    """Tells whether what is left of its move is enough for the cheapest step or turn."""
    return not mover.spent or _limit(mover) >= _graph_for(battle, mover).steps.least_price


def _limit(mover: Unit) -> int:
    return (mover.allowance - mover.spent + 1) * SCALE - 1


def _graph_for(battle: Battle, mover: Unit) -> StepGraph:
    scenario = battle.scenario
    return graph_of(scenario.map, scenario.ruleset.movement, mover.type.is_vehicle)


class Course(Struct, frozen=True, gc=False):
    """All that decides a mover's routes. Equal courses have equal routes, in any battle."""

    graph: StepGraph
    start: int  # a node
    facings: tuple[Facing, ...]  # of each cell's nodes
    limit: int  # the highest score that the move allows
    # These hold the numbers of cells.
    barred: tuple[int, ...]
    doors: tuple[int, ...]  # the vehicles that it can enter
    victims: tuple[int, ...]  # where it would run somebody over
    dead_ends: frozenset[int]  # where a soldier's move would end

    def kinds_and_gaps(self) -> tuple[bytearray, bytearray]:
        """Returns each node's kind, and whether a diagonal step can pass beside it."""
        kinds, count = bytearray(self.graph.kinds), self.graph.facings
        closed = bytes(count)
        for number in self.barred:
            kinds[number * count : (number + 1) * count] = closed
        for number in self.victims:
            first = number * count
            kinds[first : first + count] = bytes([kinds[first] + VICTIM] * count)
        gaps = kinds.copy() if self.doors else kinds
        for number in self.doors:
            gaps[number] = BARRED
        return kinds, gaps


class Surroundings:
    """A mover's `course` among the other units, and the cells on which there is `no_stopping`."""

    def __init__(self, battle: Battle, mover: Unit) -> None:
        graph, limit = _graph_for(battle, mover), _limit(mover)
        self.radius = limit // graph.cheapest_step  # the most steps that it can take
        # Only those count whom it could reach, or who lock a cell from which it could go on.
        farthest, least, stride = limit + graph.diagonal_extra, graph.least_scores, graph.stride
        (x, y), far, is_vehicle = mover.at, self.radius + 1, mover.type.is_vehicle
        left, right, top, bottom = x - far, x + far, y - far, y + far
        self.no_stopping: set[Cell] = set()
        barred, doors, victims, enemies, here = [], [], [], [], graph.number(mover.at)
        for cell, unit in battle.occupants.items():
            if not (left <= cell.x <= right and top <= cell.y <= bottom):
                continue
            if least[away := (cell.y - y) * stride + cell.x - x] > farthest or unit.id == mover.id:
                continue
            if unit.side is not mover.side:
                enemies.append(unit)
            match way_in := passage(battle, mover, unit):
                case Passage.PASS:
                    self.no_stopping.add(cell)
                case Passage.BARRED:
                    barred.append(here + away)
                case Passage.ENTER:
                    doors.append(here + away)
                case _:
                    if not can_be_sent(battle, way_in):
                        self.no_stopping.add(cell)
                    if graph.kinds[(here + away) * graph.facings] != BARRED:
                        victims.append(here + away)
        dead_ends = set(doors)
        if enemies and not is_vehicle:
            dead_ends.update(map(graph.number, locking_cells(battle, mover.side, enemies)))
        if mover.inside and only_gets_off(battle, mover):
            dead_ends.update(map(graph.number, battle.map.neighbours(mover.at)))
            self.no_stopping.update(battle.occupants)
        dead_ends.discard(here)
        self.course = Course(
            graph,
            graph.node(mover.at, mover.facing) if is_vehicle else here,
            FACINGS if is_vehicle else (mover.facing,),
            limit,
            tuple(barred),
            tuple(doors),
            tuple(victims),
            frozenset(dead_ends),
        )

    def price(self, cell: Cell, facing: Facing, reversing: bool) -> int:
        """Returns the score of a vehicle's one step from there, ahead or astern."""
        graph, (kinds, gaps) = self.course.graph, self.course.kinds_and_gaps()
        node = graph.node(cell, facing)
        offset, prices, left, right = graph.steps.by_mode[FACINGS.index(facing)][reversing]
        squeezes = left and not gaps[node + left] | gaps[node + right]
        return NEVER if squeezes else prices[kinds[node + offset]]
