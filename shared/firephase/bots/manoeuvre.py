"""Choosing a unit's move: a quick look at every place, then the rules' own word on the best few."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from operator import mul

from firephase.bots.board import Area
from firephase.bots.firing import best_gain, cure, options
from firephase.bots.goals import Goal, assign_goals
from firephase.bots.menace import Menace, Shooter
from firephase.bots.survey import survey_of
from firephase.bots.worth import condition, worths
from firephase.rules.battle import Battle
from firephase.rules.crews import can_take
from firephase.rules.grid import Cell, Facing
from firephase.rules.melee import is_locked
from firephase.rules.moving import after_move
from firephase.rules.routes import Route, routes
from firephase.rules.ruleset import Trait
from firephase.rules.scenario import Task
from firephase.rules.sight import Shape
from firephase.rules.units import Side, Unit


class Manoeuvre:
    """One side's move phase, as the regular sees it: the enemy stays where he stands."""

    caution = 0.6
    pull = 0.05  # of each move point nearer to the goal
    closer_looks = 4

    def __init__(self, battle: Battle, side: Side) -> None:
        self.side = side
        self.survey = survey_of(battle.scenario)
        self.board = self.survey.board
        self.worth = worths(battle)
        self.goals = assign_goals(battle, side, self.survey)
        enemies = [e for e in battle.force(side.enemy) if e.active and e.on_map]
        shooters = [Shooter(self.survey, e, self.stances(battle, e)) for e in enemies]
        ours = [unit for unit in battle.force(side) if unit.active]
        self.menace = Menace(battle, self.survey, shooters, ours)
        self._tolls: dict[tuple[str, Cell, Facing], list[float]] = {}

    def stances(self, battle: Battle, enemy: Unit) -> list[Cell]:
        return [enemy.at]

    def best_route(self, battle: Battle, unit: Unit) -> Route | None:
        """None if it is best where it is."""
        places = [Route(unit.at, unit.facing), *routes(battle, unit)]
        if len(places) == 1:
            return None
        mover = Mover(self, battle, unit)
        best, best_score = places[0], float("-inf")
        for look, (hope, route, standing) in enumerate(mover.ranked(places)):
            if look == self.closer_looks or hope <= best_score:
                break
            if (score := standing + mover.fire(route)) > best_score:
                best, best_score = route, score
        return best if best.previous else None

    def tolls(self, unit: Unit) -> list[float]:
        key = (unit.id, unit.at, unit.facing)
        if key not in self._tolls:
            self._tolls[key] = self.menace.tolls(unit, unit.at, unit.facing)
        return self._tolls[key]


class Mover:
    """One unit's choice of place."""

    def __init__(self, phase: Manoeuvre, battle: Battle, unit: Unit) -> None:
        self.phase, self.battle, self.unit = phase, battle, unit
        self.board, self.worth = phase.board, phase.worth
        self.goal: Goal = phase.goals[unit.id]
        self.friends = [
            u for u in battle.force(unit.side) if u.active and u.on_map and u.id != unit.id
        ]
        self.enemies = [e for e in battle.force(unit.side.enemy) if e.active and e.on_map]
        self.locked = is_locked(battle, unit)
        self.targets = self._targets()
        self.shares = self._shares()
        self.prize = self._prize()
        self.pull = self._pull()
        leaders = [u for u in self.friends if u.has(Trait.COMMANDER)]
        self.commanded = self.board.disc(leaders[0].at, battle.rules.command) if leaders else 0
        hurt = [u for u in battle.force(unit.side) if u.damage and u.on_map and not u.is_vehicle]
        medic = unit.has(Trait.MEDIC)
        self.patients = [(self.board.disc(u.at, 1), cure(u, self.worth)) for u in hurt if medic]

    def ranked(self, places: list[Route]) -> Iterator[tuple[float, Route, float]]:
        """The most hopeful first, with what each is worth before any shot is fired from it."""
        queue = []
        by_cell: dict[Cell, tuple[float, float]] = {}
        hull = any(hull for barrel in self.targets for *_, hull in barrel)
        for index, route in enumerate(places):
            cell = route.cell
            if cell not in by_cell:
                by_cell[cell] = (self.progress(cell), self.prospect(cell, None))
            progress, prospect = by_cell[cell]
            if hull and prospect:
                prospect = self.prospect(cell, route.facing)
            if route.overruns:
                progress += self.overruns(route)
            queue.append((-progress - prospect, index, progress, False))
        heapify(queue)
        # Risk only lowers a place's rank, so most places need never have theirs worked out.
        while queue:
            rank, index, standing, weighed = heappop(queue)
            if weighed:
                yield -rank, places[index], standing
            else:
                risk = self.risk(places[index])
                heappush(queue, (rank + risk, index, standing - risk, True))

    def progress(self, cell: Cell) -> float:
        occupant = self.battle.occupants.get(cell, self.unit)
        boards = occupant.is_vehicle and occupant.id != self.unit.id and not self.unit.is_vehicle
        value = -self.pull * self.goal.away(cell) + self.prize * (cell in self.goal.cells)
        if boards and not can_take(self.battle, self.unit, occupant):
            riding = occupant.active and occupant.allowance > self.unit.allowance
            far = self.goal.away(cell) > self.goal.near_enough + self.unit.type.move
            return (
                value
                + (self.pull * (self.unit.type.move + 1) if riding and far else -1)
                - (occupant.id != self.unit.inside)
            )
        if self.commanded and not self.unit.is_vehicle and self.commanded & self.board.bit(cell):
            value += 0.02
        return value

    def prospect(self, cell: Cell, facing: Facing | None) -> float:
        """The best that it could hope to do in the fire phase, if nobody were in the way."""
        if self.locked and cell != self.unit.at:
            return 0
        board = self.board
        views = (board.view(cell, Shape.DIAMOND), board.view(cell, Shape.SQUARE))
        bit, total = board.bit(cell), 0.0
        for barrel in self.targets:
            for value, shape, radius, target, origins, hull in barrel:
                if views[shape][radius] & target and origins & bit:
                    if hull and facing and not board.wedge(cell, facing) & target:
                        continue
                    total += value
                    break
        return max([total, *(value for beside, value in self.patients if beside & bit)])

    def fire(self, route: Route) -> float:
        battle = after_move(self.battle, self.unit, route) if route.previous else self.battle
        unit = battle.units[self.unit.id]
        return best_gain(unit, options(battle, unit, self.worth))

    def overruns(self, route: Route) -> float:
        total = 0.0
        for cell in dict.fromkeys(pose.cell for pose in route.path):
            victim = self.battle.occupants.get(cell)
            if victim and victim.side is not self.unit.side:
                chance = (self.battle.rules.dodge - 1) / 6 if victim.standing else 1
                total += chance * condition(victim) * self.worth[victim.id]
        return total

    def risk(self, route: Route) -> float:
        tolls = self.phase.menace.tolls(self.unit, route.cell, route.facing)
        toll = min(sum(map(mul, tolls, self.shares)), condition(self.unit))
        return self.phase.caution * toll * self.worth[self.unit.id]

    def _targets(self) -> list[list[tuple[float, Shape, int, Area, Area, bool]]]:
        board, unit = self.board, self.unit
        against = self.phase.survey.barrels(self.battle, unit, self.enemies)
        stride = unit.allowance // 700 + 1
        targets: dict[int, list[tuple[float, Shape, int, Area, Area, bool]]] = {}
        for enemy, barrels in zip(self.enemies, against, strict=True):
            gap = max(map(abs, unit.at.to(enemy.at))) - stride
            worth, shape, bit = self.worth[enemy.id], enemy.shape, board.bit(enemy.at)
            for index, barrel in enumerate(barrels):
                targets.setdefault(index, []).extend(
                    (
                        blow.toll * worth,
                        shape,
                        blow.radius,
                        bit,
                        board.sector(enemy.at, enemy.facing, blow.face) if blow.face else -1,
                        blow.hull,
                    )
                    for blow in barrel
                    if blow.radius >= gap
                )
        return [sorted(barrel, key=lambda target: -target[0]) for barrel in targets.values()]

    def _shares(self) -> list[float]:
        """An enemy fires once, so each friend in his sights draws off some of the risk."""
        rows = [self.phase.tolls(friend) for friend in self.friends]
        barrels = range(len(self.phase.menace.aims[self.unit.id]))
        return [1 / (1 + 0.5 * sum(row[index] > 0 for row in rows)) for index in barrels]

    def _prize(self) -> float:
        if self.goal.task is Task.HOLD:
            there = sum(friend.at in self.goal.cells for friend in self.friends)
            return self.goal.prize / (1 + 2 * there) ** 2 * 1.5
        return self.goal.prize

    def _pull(self) -> float:
        battle = self.battle
        late = battle.turn / battle.scenario.turns
        behind = battle.points(self.unit.side) <= battle.points(self.unit.side.enemy)
        racing = self.goal.task in (Task.CAPTURE, Task.BREAK_THROUGH)
        return self.phase.pull * (1 + late * behind) * (2 if racing else 1)
