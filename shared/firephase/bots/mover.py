"""What a place is worth to one unit: progress to its goal, and fire, less risk."""

from collections.abc import Iterator
from functools import cached_property
from operator import mul
from typing import NamedTuple

from firephase.bots.firing import best_gain, options
from firephase.bots.goals import Goal
from firephase.bots.menace import Menace
from firephase.bots.prospects import Prospects
from firephase.bots.survey import Survey, in_the_field
from firephase.bots.worth import Worth, condition, overrun_toll
from firephase.rules.battle import Battle
from firephase.rules.grid import Cell
from firephase.rules.moving import after_move
from firephase.rules.routes import Route
from firephase.rules.ruleset import Trait
from firephase.rules.scenario import Task
from firephase.rules.units import Unit


class Outlook(NamedTuple):
    """What holds for a whole move phase."""

    survey: Survey
    worth: Worth
    goals: dict[str, Goal]
    menace: Menace
    deadline: int | None  # the turns left in which to change the result


class Mover:
    """The weights are in riflemen, or are plain factors. They were tuned by simulation."""

    caution = 0.4  # a loss that may come, against a gain that is at hand
    spacing = 0.1  # each friend at his elbow
    decoy = 0.5  # how far each friend in an enemy's sights draws his fire
    pull = 0.025  # each move point nearer to the goal
    race = 1.5  # times that, for a vehicle to take or a line to cross
    haste = 4.0  # times more, when there is only just time to get there
    hold = 1.5  # times an objective's points, for the first to stand on it
    escort = 0.02  # staying near a commander

    def __init__(self, battle: Battle, unit: Unit, outlook: Outlook) -> None:
        self.battle, self.unit = battle, unit
        self.survey, self.worth, goals, self.menace, self.deadline = outlook
        self.board, self.goal = self.survey.board, goals[unit.id]
        self.friends = [u for u in in_the_field(battle, unit.side) if u.id != unit.id]
        soldiers = [] if unit.is_vehicle else [u for u in self.friends if u.standing]
        self.soldiers = self.board.area(u.at for u in soldiers if u.spent)  # done moving
        self.commanded = 0
        for friend in soldiers:
            if friend.has(Trait.COMMANDER):
                self.commanded |= self.board.disc(friend.at, battle.rules.command)

    def appraise(self, places: list[Route]) -> Iterator[tuple[float, float]]:
        """Each one's progress, and the fire that it promises."""
        cells = {route.cell for route in places}
        reach = self.board.area(cells)
        prospects = Prospects(self.battle, self.survey, self.unit, self.worth, reach)
        by_cell = {cell: (self.progress(cell), prospects.at(cell)) for cell in cells}
        for route in places:
            progress, prospect = by_cell[route.cell]
            if prospect and prospects.facing_matters:
                prospect = prospects.at(route.cell, route.facing)
            if self.unit.is_vehicle:
                progress += self.drive(route)
            elif self._vehicle_at(route.cell):
                prospect = 0
            yield progress, prospect

    def progress(self, cell: Cell) -> float:
        away = self.goal.away(cell)
        value = self._prize * (cell in self.goal.cells) - self._pull * away
        if vehicle := self._vehicle_at(cell):
            if self.goal.task is Task.CAPTURE and cell in self.goal.cells:
                return value
            # A passenger rides on until he could walk there in a turn. Nobody boards.
            riding = vehicle.id == self.unit.inside and vehicle.allowance
            if riding and away > self.goal.near_enough + self.unit.type.move:
                return value + self._pull * (self.unit.type.move + 1)
            return value - 1
        return value + self.escort * bool(self.commanded & self.board.bit(cell))

    def drive(self, route: Route) -> float:
        """What a vehicle gains by running men over, and by pointing the way it has to go."""
        ahead = route.cell.shifted(*route.facing.offset)
        value = self._pull / 2 * (self.goal.away(ahead) < self.goal.away(route.cell))
        for cell in dict.fromkeys(pose.cell for pose in route.path) if route.overruns else ():
            victim = self.battle.occupants.get(cell)
            if victim and victim.side is not self.unit.side:
                value += overrun_toll(self.battle, victim) * self.worth[victim.id]
        return value

    def fire(self, route: Route) -> float:
        """The best that the rules would let it do from there."""
        battle = after_move(self.battle, self.unit, route) if route.previous else self.battle
        return self.fire_in(battle, battle.units[self.unit.id])

    def fire_in(self, battle: Battle, unit: Unit) -> float:
        return best_gain(unit, options(battle, unit, self.worth))

    def risk(self, route: Route) -> float:
        if self._vehicle_at(route.cell):
            return 0
        return self.caution * self.exposure(route) + self.spacing * self.bunching(route)

    def bunching(self, route: Route) -> float:
        """The friends whom one grenade or burst could catch with him: a half for a step apart."""
        if not self.soldiers or not (near := self.soldiers & self.board.disc(route.cell, 2)):
            return 0
        return (near.bit_count() + (near & self.board.disc(route.cell, 1)).bit_count()) / 2

    def exposure(self, route: Route) -> float:
        """What it can expect to lose there in the enemy's turn."""
        tolls = self.menace.tolls(self.unit, route.cell, route.facing)
        toll = min(sum(map(mul, tolls, self._shares)), condition(self.unit))
        return toll * self.worth[self.unit.id]

    def _vehicle_at(self, cell: Cell) -> Unit | None:
        """That a soldier would be inside."""
        occupant = self.battle.occupants.get(cell)
        return occupant if occupant and occupant.is_vehicle and not self.unit.is_vehicle else None

    @cached_property
    def _shares(self) -> list[float]:
        """A barrel fires once, so each friend in its sights draws off some of the risk."""
        rows = [self.menace.tolls(u, u.at, u.facing) for u in (self.unit, *self.friends)]
        return [
            1 / (1 + self.decoy * sum(map(bool, column[1:]))) for column in zip(*rows, strict=True)
        ]

    @cached_property
    def _prize(self) -> float:
        """One unit is enough to hold a place."""
        if self.goal.task is not Task.HOLD:
            return self.goal.prize
        there = sum(friend.at in self.goal.cells for friend in self.friends)
        return self.hold * self.goal.prize / (1 + 2 * there) ** 2

    @cached_property
    def _pull(self) -> float:
        """Stronger in a race, and as time runs out on a side that is not winning."""
        pull = self.pull * (self.race if self.goal.is_race else 1)
        if self.deadline is None:
            return pull
        march = (self.goal.away(self.unit.at) - self.goal.near_enough) / (self.unit.type.move or 1)
        # A gun that could never get there in time does better to stay and shoot.
        return pull * (1 + self.haste / (1 + abs(self.deadline - 1 - march)))
