"""The bot that searches."""

from collections.abc import Sequence
from random import Random

from firephase.analysis.estimates.squads import SQUAD, in_action
from firephase.analysis.win_chance.model import win_chance
from firephase.bots.master.army import best_army, best_places
from firephase.bots.master.opponent import Opponent
from firephase.bots.master.planner import MasterPlanner
from firephase.bots.master.search import Search
from firephase.bots.regular.bot import safest
from firephase.bots.veteran import VeteranBot
from firephase.bots.weights import MASTER, Weights
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Choice, Question
from firephase.rules.model.objectives import Held
from firephase.rules.model.orders import Move, Muster, Order, Placement, Resign, StepAside
from firephase.rules.model.scenario import Scenario
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.choices import choice_cells
from firephase.rules.setup.armies import Allowance, Army
from firephase.rules.setup.proposals import proposed_muster


class MasterBot(VeteranBot):
    """The level `master`."""

    planner, weights = MasterPlanner, MASTER

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self._turn: object = None
        self._efforts = {side: Effort(self.weights) for side in Side}
        self._opponent = Opponent()
        self._steps: list[tuple[dict[str, Unit], Move | None]] = []

    def pick_army(self, scenario: Scenario, side: Side) -> Army:
        return best_army(Allowance.of(scenario, side), scenario.map, self.random)

    def pick_fighters(self, battle: Battle, side: Side) -> Muster:
        def fill(allowance: Allowance, random: Random, holding: Army) -> Army:
            return best_army(allowance, battle.map, random, holding)

        return proposed_muster(battle, Side(side), self.random, fill)

    def place_army(self, battle: Battle, side: Side) -> Sequence[Placement]:
        return best_places(battle, Side(side), self.random)

    def answer(self, battle: Battle, choice: Choice) -> Order:
        """Answers as the veteran does, except that a man who can dodge on to an objective does."""
        if choice.question is Question.DODGE:
            held = {c for o in battle.scenario.objectives if isinstance(o, Held) for c in o.cells}
            if cells := [cell for cell in choice_cells(battle, choice) if cell in held]:
                return StepAside(safest(battle, battle.units[choice.unit].side, cells))
        return super().answer(battle, choice)

    def fire(self, battle: Battle, side: Side) -> Order | None:
        """Fires as the veteran does. The last call in a turn shows where the enemy starts from."""
        self._opponent.hand_over(battle)
        return super().fire(battle, side)

    def move(self, battle: Battle, side: Side) -> Order | None:
        """Returns the next move of the best turn found. Too large a force goes without a search."""
        if any(len(in_action(battle, each)) > SQUAD for each in Side):
            return super().move(battle, side)
        if (turn := (battle.scenario, battle.turn, side)) != self._turn:
            if self.against_person and win_chance(battle, side) < self.weights.hopeless:
                return Resign()
            self._opponent.learn(battle)
            self._turn, self._steps = turn, []
        if not (self._steps and self._steps[0][0] == battle.units):
            waiting = [unit for unit in in_action(battle, side) if not unit.spent]
            if not waiting:
                return None
            for unit in waiting:
                if order := self.abandon(battle, unit):
                    return order
            search = Search(battle, self.weights, self._opponent.manner(battle), self.random)
            best = search.best(self._efforts[side].turns(battle))
            self._efforts[side].spend(battle, search.played)
            self._steps = [*best.steps, (best.battle.units, None)]
        return self._steps.pop(0)[1]


_AT_ONCE = 0.35  # of the work that is left for a battle, which one phase may take
_SAME_PHASE = 4  # a search after dice have spoilt the plan is smaller by this factor
_SMALL_BATTLE = 16  # units. One with fewer is given as much work.
_LARGE_BATTLE = 24  # units. With more, an imagined turn takes longer for each of them.


class Effort:
    """One side's account for a battle. The first turns get most, since they mostly decide it."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._turn = 0  # of the last search
        self._spent = self._in_phase = 0.0

    def turns(self, battle: Battle) -> float:
        """Returns the most turns that a search from this position may imagine."""
        weights, units = self._weights, _units_in_action(battle)
        if battle.turn < self._turn:  # another battle
            self._spent = 0
        if battle.turn != self._turn:
            size, each_turn = len(battle.units) + len(battle.awaited), weights.battle_work
            if len(battle.began) <= _SMALL_BATTLE:  # it stays small when a crew bails out
                size, each_turn = _SMALL_BATTLE, weights.small_battle_work
            left = each_turn * battle.scenario.turns * size - self._spent
            work = weights.work if size <= _LARGE_BATTLE else weights.large_work
            self._in_phase = min(weights.turns * units, work, _AT_ONCE * left)
        return self._in_phase / units

    def spend(self, battle: Battle, turns: float) -> None:
        """Charges the account for a search that imagined so many turns."""
        self._turn = battle.turn
        self._spent += turns * _units_in_action(battle)
        self._in_phase /= _SAME_PHASE


def _units_in_action(battle: Battle) -> int:
    return sum(unit.active for unit in battle.units.values())
