"""The bot that goes for the objective, keeps out of the enemy's sights and takes its best shot."""

from itertools import count

from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.squads import (
    SQUAD,
    in_action,
    in_marching_order,
    in_the_field,
    nearest,
    squad_of,
)
from firephase.analysis.estimates.worth import PRICES, condition, prize_points
from firephase.bots.base import Bot, next_order
from firephase.bots.evaluation.fire_control import FireControl
from firephase.bots.evaluation.firing import Firing
from firephase.bots.regular.campaign import best_sector, is_hopeless, pull_out
from firephase.bots.regular.planner import Planner
from firephase.bots.weights import REGULAR
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Choice, Phase, Question
from firephase.rules.model.geometry import Shape
from firephase.rules.model.grid import Cell
from firephase.rules.model.orders import BailOut, EndPhase, Order, Stay, StepAside, Withdraw
from firephase.rules.model.scenario import objective_cells
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.choices import choice_cells
from firephase.rules.movement.crews import bail_out_cells
from firephase.rules.movement.moving import move_along


class RegularBot(Bot):
    """The level `regular`."""

    planner, weights = Planner, REGULAR

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self._situation: object = None
        self._phase: Planner | None = None
        self._staying: set[str] = set()
        self._control: FireControl | None = None
        self._judged: object = None
        self._leaving = False

    def choose(self, battle: Battle, side: Side) -> Order:
        side = Side(side)  # a caller may give its name
        if battle.choice:
            return self.answer(battle, battle.choice)
        match battle.phase:
            case Phase.MOVE if self._is_leaving(battle, side):
                return pull_out(battle, side) or EndPhase()
            case Phase.MOVE:
                return self.move(battle, side) or EndPhase()
            case Phase.FIRE:
                return self.fire(battle, side) or self._end_of_turn(battle, side)
            case Phase.ARMY | Phase.DEPLOY | Phase.SECTOR | Phase.MUSTER:
                return next_order(self, battle, side)

    def pick_sector(self, battle: Battle, side: Side) -> str:
        return best_sector(battle, Side(side), self.weights, self.random).id

    def move(self, battle: Battle, side: Side) -> Order | None:
        """Returns the order for the next unit that is better off elsewhere, if there is one."""
        # What was worked out holds until something changes other than by our own moves.
        seen = [(u.id, u.active) if u.side is side else u for u in battle.units.values()]
        situation = (battle.scenario, battle.turn, side, seen)
        if situation != self._situation:
            self._situation, self._phase, self._staying = situation, None, set()
        for looked_at in count():
            if not (waiting := self._waiting(battle, side)):
                break
            unit = waiting[0]
            if order := self.abandon(battle, unit):
                return order
            if self._phase is None or unit.id not in self._phase.squad.members:
                squad = squad_of(battle, unit, waiting)
                self._phase = self.planner(battle, squad, self.weights, self.random)
            # In a huge army somebody soon has to move, so that no one order takes long.
            if route := self._phase.best_route(battle, unit, may_stay=looked_at < SQUAD):
                return move_along(unit, route)
            self._staying.add(unit.id)
        return None

    def abandon(self, battle: Battle, unit: Unit) -> BailOut | None:
        """Orders the crew out, if the unit is a vehicle that is of no more use."""
        if is_stranded(battle, unit) and (cells := bail_out_cells(battle, unit)):
            return BailOut(unit.id, safest(battle, unit.side, cells))
        return None

    def fire(self, battle: Battle, side: Side) -> Order | None:
        """Returns the most pressing of the units' best options."""
        if self._control is None or not self._control.holds_for(battle, side):
            worth = self.planner.worths(battle, side, self.weights)
            self._control = FireControl(battle, side, worth, self.weights)
        return self._control.next_order(battle)

    def answer(self, battle: Battle, choice: Choice) -> Order:
        """Chooses where a man dodges to, or whether a crew gets out."""
        unit, cells = battle.units[choice.unit], choice_cells(battle, choice)
        if choice.question is Question.DODGE:
            return StepAside(safest(battle, unit.side, cells))
        doomed = is_doomed(battle, unit)
        return BailOut(unit.id, safest(battle, unit.side, cells)) if doomed else Stay()

    def _is_leaving(self, battle: Battle, side: Side) -> bool:
        """Decides once in a turn, so that the chance does not waver with each man's move."""
        if not battle.war:
            return False
        if (turn := (battle.war.fought, battle.turn, side)) != self._judged:
            self._judged, self._leaving = turn, is_hopeless(battle, side, self.weights)
        return self._leaving

    def _end_of_turn(self, battle: Battle, side: Side) -> Order:
        """It withdraws only after its last shots, which may yet turn the battle."""
        return Withdraw() if is_hopeless(battle, side, self.weights) else EndPhase()

    def _waiting(self, battle: Battle, side: Side) -> list[Unit]:
        """Lists those who are yet to move, in marching order, with the present squad first."""
        members = self._phase.squad.members if self._phase else ()
        fresh = (u for u in battle.units.values() if u.side is side and not u.spent)
        waiting = [unit for unit in fresh if unit.id not in self._staying and unit.active]
        return sorted(in_marching_order(waiting), key=lambda unit: unit.id not in members)


def safest(battle: Battle, side: Side, cells: list[Cell]) -> Cell:
    """Picks the cell that the fewest enemies see."""
    board = cache_of(battle.scenario).board
    enemies = in_the_field(battle, side.enemy)
    views = [board.view(enemy.at, Shape.DIAMOND).seen for enemy in enemies]
    return min(cells, key=lambda cell: sum(bool(view & board.bit(cell)) for view in views))


def is_doomed(battle: Battle, vehicle: Unit) -> bool:
    """Tells whether the shots that the enemy has left this turn will most likely finish it."""
    if vehicle.allowance or prize_points(battle, vehicle):
        return False
    only_it = dict.fromkeys(battle.units, 0.0) | {vehicle.id: 1 / condition(vehicle)}
    left = 1.0
    for enemy in nearest(in_the_field(battle, vehicle.side.enemy), vehicle.at, SQUAD):
        for option in Firing(battle, enemy, only_it).best_of_each_slot():
            left *= 1 - option.gain
    return left < PRICES.doomed


def is_stranded(battle: Battle, vehicle: Unit) -> bool:
    """Tells whether it cannot move, and has neither an enemy nor an objective in sight."""
    if not vehicle.is_vehicle or vehicle.allowance or prize_points(battle, vehicle):
        return False
    cache = cache_of(battle.scenario)
    board = cache.board
    cells = {unit.at for unit in in_action(battle, vehicle.side.enemy)}
    cells |= objective_cells(battle.scenario)
    reach = cache.ranges[vehicle.type.id]
    in_sight = board.view(vehicle.at, Shape.SQUARE)[reach] | board.bit(vehicle.at)
    return not in_sight & board.area(cells)
