"""A whole placement for an army: what a player is offered, and what bots and the clock take."""

from collections import Counter
from collections.abc import Collection
from itertools import islice
from math import dist, hypot

from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import in_wedge
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.house_rules import HouseRule
from firephase.rules.model.orders import Placement
from firephase.rules.model.roster import roster
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.units import Side, Unit
from firephase.rules.setup.survey import Ground, GroundSurvey
from firephase.rules.space.cover import gives_cover

_LANE = 3  # cells of a vehicle's way, which the rest keep off

# What a unit minds about a cell, in points of march.
_CROWDING = 1.5  # for each neighbour of a soldier, since a burst or a grenade would catch both
_IN_THE_WAY = 3
_COVER = 0.5
_FIELD = 2  # for each cell of a gun's field, since it is too slow to go looking for a shot


def formation(battle: Battle, side: Side) -> tuple[Placement, ...]:
    """Places vehicles on their way, guns where they can fire, and men to take the objectives."""
    planner = _Planner(battle, side)
    units = roster(battle, side)
    for unit in sorted(units, key=_precedence):
        planner.place(unit)
    return tuple(planner.places[unit.id] for unit in units)


def _precedence(unit: Unit) -> tuple[float, ...]:
    """Vehicles get the roads, slow men get the seats, and a commander goes where his men are."""
    return not unit.is_vehicle, unit.has(Trait.COMMANDER), unit.has(Trait.GUN), unit.type.move


class _Planner:
    def __init__(self, battle: Battle, side: Side) -> None:
        self._battle, self._side = battle, side
        self._surveys: dict[str | bool, GroundSurvey] = {}
        self._sent = Counter[Ground]()  # soldiers
        self._seats: list[Placement] = []
        self._soldiers: list[Cell] = []
        self._lanes: set[Cell] = set()
        self.places: dict[str, Placement] = {}

    def place(self, unit: Unit) -> None:
        leads, is_gun = unit.has(Trait.COMMANDER), unit.has(Trait.GUN)
        if self._seats and not unit.is_vehicle and not leads:
            seat = self._seats.pop()
            self.places[unit.id] = Placement(unit.id, seat.at, seat.facing, inside=seat.unit)
            return
        battle, survey = self._battle, self._survey(unit)
        goal, taken = self._goal(survey), {place.at for place in self.places.values()}
        middle, enemy = _middle(goal), _middle(survey.enemy)

        def drawback(cell: Cell) -> tuple[float, ...]:
            minded: float = _IN_THE_WAY * (cell in self._lanes)
            if is_gun:
                minded -= _FIELD * len(survey.field(cell))
            elif not unit.is_vehicle:
                minded += _CROWDING * len(taken.intersection(battle.map.neighbours(cell)))
                if HouseRule.COVER in battle.scenario.house_rules:
                    minded -= _COVER * gives_cover(battle, cell, enemy)
            unled = leads and sum(dist(cell, man) > battle.rules.command for man in self._soldiers)
            return unled, survey.points(goal, cell) + minded, minded, dist(cell, middle)

        at = min((cell for cell in survey.zone if cell not in taken), key=drawback)
        lane = list(islice(survey.way(goal, at), _LANE)) if unit.is_vehicle else []
        facing = _towards(at, (is_gun and survey.field(at)) or lane[:1] or [middle])
        place = self.places[unit.id] = Placement(unit.id, at, facing)
        self._seats += [place] * unit.type.seats
        self._lanes.update(lane)
        if not unit.is_vehicle:
            self._soldiers.append(at)
            self._sent[goal] += 1

    def _survey(self, unit: Unit) -> GroundSurvey:
        """All soldiers go the same ways, and so do all vehicles. A gun has its own field."""
        if (key := unit.type.id if unit.has(Trait.GUN) else unit.is_vehicle) not in self._surveys:
            self._surveys[key] = GroundSurvey(self._battle, self._side, unit.type)
        return self._surveys[key]

    def _goal(self, survey: GroundSurvey) -> Ground:
        """A vehicle takes what is rich and near. Soldiers hold places, so they share them out."""

        def promise(goal: Ground) -> float:
            return survey.goals[goal] / (1 + self._sent[goal]) / (1 + survey.nearest(goal))

        return best if promise(best := max(survey.goals, key=promise)) else survey.enemy


def _middle(cells: Collection[Cell]) -> Cell:
    return Cell(*(round(sum(axis) / len(axis)) for axis in zip(*cells, strict=True)))


def _towards(at: Cell, cells: Collection[Cell]) -> Facing:
    """Returns the facing that has the most of them ahead, and is nearest to their middle."""
    dx, dy = at.to(_middle(cells))

    def fit(facing: Facing) -> tuple[int, float]:
        x, y = facing.offset
        return sum(in_wedge(at, (x, y), cell) for cell in cells), (x * dx + y * dy) / hypot(x, y)

    return max(Facing, key=fit)
