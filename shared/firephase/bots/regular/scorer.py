"""What a place is worth to one unit: progress to its goal, and fire, less risk."""

from collections.abc import Collection
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from firephase.analysis.estimates.fire import FireEstimate
from firephase.analysis.estimates.squads import Squad, pace
from firephase.analysis.estimates.worth import Worth, condition, overrun_loss
from firephase.bots.evaluation.fire_map import FireMap
from firephase.bots.evaluation.firing import Option
from firephase.bots.evaluation.goals import Goal, Task, care
from firephase.bots.evaluation.overwatch import is_worth_watching, watched_ground
from firephase.bots.weights import Weights
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.ruleset import Trait
from firephase.rules.model.units import Unit
from firephase.rules.movement.moving import after_move
from firephase.rules.movement.routes import Route
from firephase.rules.space.cell_sets import CellSet


class PhaseContext(NamedTuple):
    """What holds for a whole move phase."""

    weights: Weights
    squad: Squad
    worth: Worth
    goals: dict[str, Goal]
    answer: FireEstimate  # the enemy's next fire
    deadline: int | None  # the turns left in which to change the result


class Scorer:
    """Judges the places that one unit could move to, in healthy riflemen."""

    def __init__(self, battle: Battle, unit: Unit, context: PhaseContext) -> None:
        self.battle, self.unit, self.cache = battle, unit, context.answer.cache
        self.weights, squad, self.worth, goals, self.answer, self.deadline = context
        self.caution, self.spacing = self.weights.caution, self.weights.spacing
        if battle.war:
            self.caution *= care(battle, unit, self.weights)
        self.hold, self.enemies = self.weights.hold, squad.enemies
        self.board, self.goal = self.cache.board, goals[unit.id]
        self.exposed = self.answer.to(unit)
        friends = [battle.units[friend.id] for friend in squad.friends]
        self.friends = [u for u in friends if u.inside is None and u.id != unit.id and u.active]
        self.watched = watched_ground(battle, unit, self.enemies)
        self.watch = self.weights.watching * is_worth_watching(battle, unit, self.enemies)
        self.point_worth = self._point_worth()  # of each move point nearer to the goal
        self.vehicles: dict[Cell, Unit] = {}  # that a soldier would be inside
        self._soldiers = self._commanded = 0
        if not unit.is_vehicle:
            self.vehicles = {u.at: u for u in battle.units.values() if u.type.is_vehicle}
            commander = Trait.COMMANDER
            for friend in self.friends:
                if friend.spent and not friend.type.is_vehicle:  # he is done moving
                    self._soldiers |= self.board.bit(friend.at)
                if commander in friend.type.traits and not friend.type.is_vehicle:
                    self._commanded |= self.board.disc(friend.at, battle.rules.command)

    def progress(self, cells: Collection[Cell], area: CellSet) -> dict[Cell, float]:
        """Returns what each cell is worth for the unit's goal, and for keeping near a commander.

        `area` holds the same cells.
        """
        away, each_point = self.goal.distances, -self.point_worth
        values = {cell: each_point * away[cell] for cell in cells}
        for cell in values.keys() & self.goal.cells:
            values[cell] += self._reward
        if command := self.weights.command:
            for cell in self.board.cells(self._commanded & area):
                if cell not in self.vehicles:
                    values[cell] += command
        for cell in self.vehicles.keys() & values.keys():
            values[cell] += self._riding(self.vehicles[cell])
        return values

    def heading(self, cell: Cell, facing: Facing) -> float:
        """Returns what a vehicle gains by pointing the way that it has to go."""
        away = self.goal.distances
        return self.point_worth / 2 * (away[cell.shifted(*facing.offset)] < away[cell])

    def overruns(self, route: Route) -> float:
        """Returns what a vehicle gains by the men and cars that it runs over."""
        met = set()
        while route.overruns and route.previous:
            if route.overruns > route.previous.overruns:
                met.add(route.cell)
            route = route.previous
        return sum(map(self.overrun_gain, sorted(met)))

    def fire_map(self, area: CellSet) -> FireMap:
        """Returns what the unit could hope to do from each cell of the area."""
        return FireMap(self.battle, self.unit, self.enemies, self.worth, self.weights.prices, area)

    def fire(self, route: Route, hopes: FireMap, promising: bool) -> tuple[list[Option], float]:
        """Returns what the rules let it do at the route's end, and what that gains its side."""
        options = hopes.checked(self.after(route)) if promising else []
        return options, sum([option.gain for option in options])

    def fire_drawn(self, route: Route) -> float:
        """Returns what the enemy's overwatch would cost it on the way."""
        entered = self.board.area({step.cell for step in route.steps} - {self.unit.at})
        loss = min(sum(loss for zone, loss in self.watched if zone & entered), condition(self.unit))
        return self.weights.watched * loss * self.worth[self.unit.id]

    def after(self, route: Route) -> Battle:
        """Returns the battle once the unit has taken the route."""
        if not route.previous:
            return self.battle
        if route.overruns or route.cell in self.vehicles or self.unit.inside:
            return after_move(self.battle, self.unit, route)
        return self.battle.with_units(self.unit.but(at=route.cell, facing=route.facing))

    def risk(self, cell: Cell, facing: Facing) -> float:
        """Returns what it would cost to stand there through the enemy's turn."""
        if cell in self.vehicles or not (self.caution or self.spacing):
            return 0
        exposure, bunching = self.exposure(cell, facing), self.bunching(cell, facing)
        return self.caution * exposure + self.spacing * bunching

    def bunching(self, cell: Cell, facing: Facing) -> float:
        """Counts the friends whom one grenade or burst could catch too. A step apart is a half."""
        if not self._soldiers or not (near := self._soldiers & self.board.disc(cell, 2)):
            return 0
        return (near.bit_count() + (near & self.board.disc(cell, 1)).bit_count()) / 2

    def exposure(self, cell: Cell, facing: Facing) -> float:
        """Returns what it can expect to lose there. Friends draw off some of each slot's fire."""
        if not (losses := self.exposed.at(cell, facing)):
            return 0
        others, shared = self._friends_in_sights, self.weights.shared_fire
        total = sum([loss / (1 + shared * others[slot]) for slot, loss in losses.items()])
        return min(total, condition(self.unit)) * self.worth[self.unit.id]

    def overrun_gain(self, cell: Cell) -> float:
        """Returns what a vehicle gains by running over the unit on this cell."""
        victim = self.battle.occupants[cell]
        return overrun_loss(self.battle, victim) * self.worth[victim.id]

    def _riding(self, vehicle: Unit) -> float:
        """A passenger rides on until he is a short walk away. Only the master puts one in."""
        if self.goal.task is Task.CAPTURE and vehicle.at in self.goal.cells:
            return 0
        walk = self.weights.ride * pace(self.unit)
        far = self.goal.distances[vehicle.at] > self.goal.near_enough + walk
        if far and vehicle.id == self.unit.inside and vehicle.allowance:
            return self.point_worth * (pace(self.unit) + 1)
        return -1

    @cached_property
    def _friends_in_sights(self) -> list[int]:
        counts = [0] * len(self.answer.owners)
        for slot in chain.from_iterable(map(self.answer.losses, self.friends)):
            counts[slot] += 1
        return counts

    @cached_property
    def _reward(self) -> float:
        """One unit is enough to hold a place."""
        if self.goal.task is not Task.HOLD:
            return self.goal.reward
        there = sum(friend.at in self.goal.cells for friend in self.friends)
        return self.hold * self.goal.reward / (1 + self.weights.second_holder * there) ** 2

    def _point_worth(self) -> float:
        """A move point is worth more in a race, and as time runs out on a losing side."""
        worth = self.weights.advance * (self.weights.race if self.goal.is_race else 1)
        if self.deadline is None:
            return worth
        away = self.goal.distances[self.unit.at] - self.goal.near_enough
        turns = away / (pace(self.unit) or 1)
        # A gun that could never get there in time does better to stay and shoot.
        return worth * (1 + self.weights.haste / (1 + abs(self.deadline - 1 - turns)))
