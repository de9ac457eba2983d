"""Finds the mistakes of one phase.

A unit's move is judged among all the other moves of its turn, and what a side left undone is
judged at the end of the phase.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import chain, groupby
from operator import attrgetter
from typing import NamedTuple

from firephase.analysis.estimates.worth import Worth
from firephase.analysis.review import faults as f
from firephase.analysis.review.alternatives import Adviser, best_attacks
from firephase.analysis.review.decisions import Decision, kept_orders
from firephase.analysis.review.faults import Fault, Kind
from firephase.analysis.review.stakes import DECIDED, is_settled, matters
from firephase.analysis.review.valuation import Line, raised, worth_between
from firephase.analysis.win_chance.model import win_chance
from firephase.rules.combat.targeting import plan_attack
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.units import Unit
from firephase.rules.referee import why_not

LEAST_COST = 0.002
_CLOSER_LOOKS = 2  # for each unit
_UNITS_LOOKED_AT = 4  # in each move phase
_SHOTS_TO_A_MOVE = 3  # So many units' fire is judged in the time of one unit's move.
_GOOD_SHOT = 1 / 3


class Mistake(NamedTuple):
    """A decision about one `unit`, which left its side a win `chance` that is `cost` too low.

    `orders` holds the legs of its move, or its attack, or the end of a phase in which it did too
    little. A `better` that ends the phase means that the unit should have stayed where it was.
    """

    orders: Sequence[Decision]
    unit: str
    better: o.Order
    chance: float
    cost: float
    faults: Sequence[Fault]

    @property
    def decision(self) -> Decision:
        return self.orders[0]

    @property
    def kind(self) -> Kind:
        firing = self.decision.before.phase is Phase.FIRE
        match self.faults[0], self.decision.order:
            case _, o.Attack():
                return Kind.WRONG_TARGET
            case _ if firing:
                return Kind.SHOT_NOT_TAKEN
            case f.BlockedLine(), _:
                return Kind.BLOCKED_LINE
            case f.Exposure(), _:
                return Kind.EXPOSURE
            case f.MissedShot() | f.LostGround(), o.EndPhase():
                return Kind.IDLE
            case f.MissedShot(), _:
                return Kind.WEAK_SHOT
        return Kind.OBJECTIVE

    @property
    def missed_kill(self) -> str | None:
        """Gives the id of an enemy whom the better order had a good chance to put out of action."""
        shots = (fault.better for fault in self.faults if isinstance(fault, f.OfAShot))
        return next((shot.target.id for shot in shots if shot.chance >= _GOOD_SHOT), None)


def mistakes_in(phase: Sequence[Decision], most_units: int) -> Iterator[Mistake]:
    """Yields at most one mistake for each unit. It looks at the most valuable units first."""
    start, kept = phase[0].before, kept_orders(phase)
    if start.preparing or not kept or is_settled(start):
        return
    first, last = (win_chance(battle, start.side) for battle in (start, phase[-1].before))
    if max(first, last) < DECIDED / 3 or min(first, last) > 1 - DECIDED / 2:
        return
    worth = worth_between(start, phase[-1].after)
    force = (unit for unit in start.force(start.side) if unit.active)
    units = nlargest(most_units * _SHOTS_TO_A_MOVE, force, key=lambda unit: worth[unit.id])
    if start.phase is Phase.MOVE:
        found = _MoveCritic(start, kept, worth).mistakes(units[:most_units])
    else:
        found = (mistake for unit in units for mistake in _fire_mistakes(kept, unit, worth))
    for _, own in groupby(found, lambda mistake: mistake.unit):
        worst = max(own, key=lambda mistake: mistake.cost)
        if worst.cost >= LEAST_COST and matters(worst.chance, worst.chance + worst.cost):
            yield worst


class _Hope(NamedTuple):
    """Another order for a unit, with the log odds that it gains at first sight."""

    gain: float
    line: Line
    mistake: Mistake  # Its cost is not known yet.


class _MoveCritic:
    def __init__(self, start: Battle, kept: list[Decision], worth: Worth) -> None:
        self._start, self._kept, self._worth, self._adviser = start, kept, worth, Adviser(start)
        self._played = Line(start, (decision.order for decision in kept))
        self._chance = win_chance(self._played.battle.but(phase=Phase.FIRE), start.side)

    def mistakes(self, units: list[Unit]) -> Iterator[Mistake]:
        """Looks ahead only for the few units whose other moves promise most, since that is slow."""
        played, chance = self._played, self._chance
        hopes = (nlargest(_CLOSER_LOOKS, self._hopes(u), key=attrgetter("gain")) for u in units)
        best = nlargest(_UNITS_LOOKED_AT, filter(None, hopes), key=lambda own: own[0].gain)
        for _, line, mistake in chain.from_iterable(best):
            safety = line.safety_on(played, mistake.unit)
            if line.gain_on(played, 1) + safety > 0:
                yield mistake._replace(cost=raised(chance, line.gain_on(played) + safety) - chance)

    def _hopes(self, unit: Unit) -> Iterator[_Hope]:
        """Yields the unit's other orders that the facts speak for."""
        legs = [d for d in self._kept if isinstance(d.order, o.Move) and d.order.unit == unit.id]
        if not (orders := legs or [d for d in self._kept if isinstance(d.order, o.EndPhase)]):
            return
        played = self._played
        for better, line in self._other_lines(unit, orders[0], legs):
            gain = line.gain_on(played, 0)
            if gain + played.danger(unit.id) > 0 and (
                faults := f.faults_of_a_place(played, line, unit.id, self._worth)
            ):
                mistake = Mistake(orders, unit.id, better, self._chance, 0, faults)
                yield _Hope(gain + line.safety_on(played, unit.id), line, mistake)

    def _other_lines(
        self, unit: Unit, decision: Decision, legs: list[Decision]
    ) -> Iterator[tuple[o.Order, Line]]:
        """Yields the turn with each other order for the unit, unless that spoils another move."""
        earlier = [d.order for d in self._kept if d.entry < decision.entry]
        given = {leg.entry for leg in legs}
        later = [d.order for d in self._kept if d.entry >= decision.entry and d.entry not in given]
        staying = Line(self._start, earlier + later) if legs else self._played
        if legs and staying.refused <= self._played.refused:
            yield o.EndPhase(), staying
        for move in self._adviser.moves(staying.battle, staying.battle.units[unit.id]):
            if move != decision.order and not why_not(decision.before, unit.side, move):
                line = Line(self._start, [*earlier, move, *later])
                if line.refused <= self._played.refused:
                    yield move, line


def _fire_mistakes(kept: list[Decision], unit: Unit, worth: Worth) -> Iterator[Mistake]:
    """Yields each attack that beats one of the unit's orders, or that was left unmade."""
    for decision in kept:
        order, battle = decision.order, decision.before
        ends = isinstance(order, o.EndPhase)
        if not (ends or (isinstance(order, o.Attack | o.Heal) and order.unit == unit.id)):
            continue
        had = plan_attack(battle, order) if isinstance(order, o.Attack) else None
        for plan in best_attacks(battle, battle.units[unit.id], worth):
            if had and unit.is_vehicle and plan.weapon.id != had.weapon.id:
                continue
            if faults := f.faults_of_a_shot(battle, had, plan):
                played = Line(battle, [order])
                better = Line(battle, [plan.order, order] if ends else [plan.order])
                chance = win_chance(played.battle if ends else battle, unit.side)
                cost = raised(chance, better.gain_on(played)) - chance
                yield Mistake([decision], unit.id, plan.order, chance, cost, faults)
