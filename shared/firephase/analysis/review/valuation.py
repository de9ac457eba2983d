"""What a phase's orders are worth before any die falls, and whether the result hangs on it."""

from collections.abc import Iterable, Iterator
from functools import cache
from heapq import nlargest
from itertools import repeat
from math import log
from statistics import fmean

from firephase.analysis.bunching import caught_together
from firephase.analysis.danger import Danger, danger_to
from firephase.analysis.estimates.squads import SQUAD, in_action
from firephase.analysis.estimates.worth import Worth
from firephase.analysis.win_chance.hand_over import ceased_fire
from firephase.analysis.win_chance.model import Assessment, logistic
from firephase.bots.master.imagined_turn import ImaginedTurn
from firephase.bots.master.look_ahead import look_ahead
from firephase.bots.master.planner import master_worths
from firephase.bots.weights import MANNERS, MASTER
from firephase.rules.combat.targeting import plan_attack
from firephase.rules.fold import fold
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Attacked, Phase
from firephase.rules.model.objectives import Held, Hold, Objective
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.units import Side
from firephase.rules.movement.moving import plan_move
from firephase.rules.referee import resolve
from firephase.rules.space.sweep import finish
from firephase.rules.victory import (
    breaking_point,
    counted_next,
    fighting_cost,
    holders,
    income,
    points_for,
    strength,
    yet_to_score,
)

CROWD = 3  # men under one attack, who are bunched whatever else could reach them
DECIDED = 0.1  # A side with less of a chance than this has as good as lost.
_SURE = 0.999
_DRAWN = 0.4
_REALISED = 0.5  # The best of several lines is partly chance, so its gain is overrated.
_LAST_BLOWS = 2  # losses, within which a side that leads on points can still be beaten


class Variation:
    """Some orders imagined from a position, with the best fire after them unless they end it.

    `refused` counts the orders that had to be left out.
    """

    def __init__(self, start: Battle, orders: Iterable[o.Order]) -> None:
        self._turn, self.refused = ImaginedTurn(start), 0
        for order in orders:
            try:
                self._imagine(order)
            except Refusal:
                self.refused += 1
        self.battle = self._turn.battle
        self._odds: list[float] = []
        self.danger, self.stake = cache(self._danger), cache(self._stake)
        self._ahead = self._look_ahead(start)

    def odds(self, turns: int) -> float:
        """Returns the side's log odds, looking so many turns past its own, or as far as it can."""
        while len(self._odds) <= turns and (odds := next(self._ahead, None)) is not None:
            self._odds.append(odds)
        return self._odds[: turns + 1][-1]

    def gain_on(self, other: "Variation", turns: int = 2) -> float:
        """Returns the log odds by which this line is ahead of the other, over so many turns.

        It takes the mean of every depth, since one imagined reply is partly chance.
        """
        return fmean(self.odds(depth) - other.odds(depth) for depth in range(turns + 1))

    def _danger(self, unit_id: str) -> Danger:
        """Returns the danger to the unit after these orders. A passenger has his vehicle's."""
        units = self.battle.units
        return finish(danger_to(self.battle, units[units[unit_id].inside or unit_id]))

    def _stake(self, unit_id: str) -> float:
        """Returns the log odds that would be lost with the unit."""
        assessment, side = Assessment(self.battle.but(phase=Phase.FIRE)), self.battle.side
        return max(0, assessment.advantage(side) - assessment.advantage(side, {unit_id: 0}))

    def safety_on(self, other: "Variation", unit_id: str) -> float:
        """Returns the log odds that this line gains by leaving the unit in less danger.

        `odds` imagines one reply, which may pass an exposed unit by where another would not.
        More danger counts in part, since the fire that he draws is taken from his friends.
        Leaving an objective gains nothing here, unless he leaves a crowd: `odds` has weighed its
        points against the risk, and to count only the risk again would send every holder home.
        """
        if other._holds_ground(unit_id) and not self._holds_ground(unit_id):
            bunch = caught_together(other.battle, other.battle.units[unit_id])
            if not bunch or len(bunch.men) < CROWD:
                return 0
        less = other.danger(unit_id).chance - self.danger(unit_id).chance
        return less and max(less, _DRAWN * less) * other.stake(unit_id)

    def _holds_ground(self, unit_id: str) -> bool:
        places = (each for each in self.battle.scenario.objectives if isinstance(each, Hold))
        return any(unit.id == unit_id for place in places for unit in holders(self.battle, place))

    def _look_ahead(self, start: Battle) -> Iterator[float]:
        """Like the master, it imagines no reply from a force that is larger than a squad."""
        ahead = look_ahead(self._turn, worth_between(start, self.battle), MANNERS.usual)
        yield next(ahead)
        if all(len(in_action(start, side)) <= SQUAD for side in Side):
            yield from ahead

    def _imagine(self, order: o.Order) -> None:
        turn, battle = self._turn, self._turn.battle
        match order:
            case o.Move():
                turn.move(order.unit, plan_move(battle, order))
            case o.Attack():
                plan = plan_attack(battle, order)
                for shot in plan.shots:
                    turn.casualties.shoot(battle, shot, 1)
                turn.battle = fold(battle, [Attacked(order.unit, order.weapon, plan.aim, ())])
            case o.Heal() | o.BailOut():
                turn.battle = resolve(battle, battle.side, order, repeat(1)).battle
            case o.EndPhase() if battle.phase is Phase.FIRE:
                turn.battle = ceased_fire(battle)


def worth_between(start: Battle, end: Battle) -> Worth:
    """Prices the units as they stood at the start. A crew that has got out since is a rifleman."""
    return dict.fromkeys(end.units, 1.0) | master_worths(start, start.side, MASTER)


def raised(chance: float, gain: float) -> float:
    """Returns the win chance after a line that is seen to gain so many log odds."""
    chance = min(max(chance, 1 - _SURE), _SURE)
    return logistic(log(chance / (1 - chance)) + _REALISED * gain)


def matters(chance: float, better: float) -> bool:
    """Tells whether the result hung on the difference between these two win chances."""
    return better > DECIDED and chance < 1 - DECIDED


def is_settled(battle: Battle) -> bool:
    """Tells whether a side cannot catch up with the points that are left, nor win without them."""
    return any(
        battle.points(side.enemy) - battle.points(side) > _most_points(battle, side)
        and not _is_near_collapse(battle, side.enemy)
        for side in Side
    )


def turn_of_count(battle: Battle, objective: Objective, side: Side) -> int:
    """Returns the turn in which the side's score is next counted, which may be past the limit."""
    return battle.turn + (battle.second_on_turn and not counted_next(battle, objective, side))


def _most_points(battle: Battle, side: Side) -> int:
    """Returns what the side would still score, were it to get all that it can."""
    scenario, most = battle.scenario, 0
    for index, objective in enumerate(scenario.objectives):
        if not isinstance(objective, Held):
            units = yet_to_score(battle, index, side)
            units += (u for u in battle.awaited.values() if objective.scorer(u) is side)
            most += sum(points_for(scenario, objective, unit) for unit in units)
        elif side in objective.sides:
            turns = range(turn_of_count(battle, objective, side), scenario.turns + 1)
            most += sum(income(scenario, objective, turn) for turn in turns)
    return most


def _is_near_collapse(battle: Battle, side: Side) -> bool:
    """Tells whether a few more losses would wipe the side out or break it, in the time left."""
    attacks = len(in_action(battle, side.enemy)) * battle.turns_left
    blows = nlargest(min(_LAST_BLOWS, attacks), map(fighting_cost, battle.force(side)))
    return strength(battle, side).left - sum(blows) <= (breaking_point(battle, side) or 0)
