"""Finds the mistakes of one phase.

A unit's move is judged among all the other moves of its turn, and what a side left undone is
judged at the end of the phase.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import NamedTuple

from firephase.analysis.estimates.squads import SQUAD, in_action, in_the_field, squad_of
from firephase.analysis.estimates.worth import Worth, attack_worth
from firephase.analysis.review import faults as f
from firephase.analysis.review.decisions import Decision, kept_orders
from firephase.analysis.review.faults import Fault, MistakeKind
from firephase.analysis.review.valuation import (
    CROWD,
    Variation,
    is_settled,
    matters,
    raised,
    worth_between,
)
from firephase.analysis.win_chance.model import win_chance
from firephase.bots.master.planner import MasterPlanner, Style
from firephase.bots.weights import MASTER, STYLES
from firephase.rules.combat.targeting import plan_attack
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase
from firephase.rules.model.geometry import distance
from firephase.rules.model.units import Unit
from firephase.rules.movement.moving import move_along
from firephase.rules.referee import why_not

_LEAST_COST = 0.0025
_CLOSER_LOOKS = 2  # for each unit, until one bears it out
_UNITS_LOOKED_AT = 4  # in each move phase
_SHOTS_TO_A_MOVE = 3  # So many units' fire is judged in the time of one unit's move.
_IN_CONTACT = 12  # cells
_GOOD_SHOT = 1 / 3
_STYLES = [Style(*STYLES[n]) for n in (0, 1, 3, 5)]  # as it is, bold, eager for ground, in hiding


class Mistake(NamedTuple):
    """A decision about one `unit`, which left its side a win `chance` that is `cost` too low.

    `orders` holds the legs of its move, or its attack, or the end of a phase in which it did too
    little. A `better` that ends the phase means that the unit should have stayed where it was.
    Bunching is one decision about several men, and `shared` is the others' part of its cost.
    """

    orders: Sequence[Decision]
    unit: str
    better: o.Order
    chance: float
    cost: float
    faults: Sequence[Fault]
    shared: float = 0

    @property
    def decision(self) -> Decision:
        return self.orders[0]

    @property
    def kind(self) -> MistakeKind:
        firing = self.decision.before.phase is Phase.FIRE
        match self.faults[0], self.decision.order:
            case _, o.Attack():
                return MistakeKind.WRONG_TARGET
            case _ if firing:
                return MistakeKind.SHOT_NOT_TAKEN
            case f.BlockedLine(), _:
                return MistakeKind.BLOCKED_LINE
            case f.NeedlessDanger(bunch=bunch), _:
                return MistakeKind.BUNCHING if bunch else MistakeKind.EXPOSURE
            case f.MissedShot() | f.LostGround(), o.EndPhase():
                return MistakeKind.IDLE
            case f.MissedShot(), _:
                return MistakeKind.WEAK_SHOT
        return MistakeKind.OBJECTIVE

    @property
    def bunched(self) -> set[str]:
        """Gives the ids of the men whom one attack could catch, if that is the gravest fault."""
        bunch = fault.bunch if isinstance(fault := self.faults[0], f.NeedlessDanger) else None
        return {man.id for man in bunch.men} if bunch else set()

    @property
    def missed_kill(self) -> str | None:
        """Gives the id of an enemy whom the better order had a good chance to put out of action."""
        shots = (fault.better for fault in self.faults if isinstance(fault, f.OfAShot))
        return next((shot.target.id for shot in shots if shot.chance >= _GOOD_SHOT), None)


def mistakes_in(phase: Sequence[Decision], most_units: int) -> Iterator[Mistake]:
    """Yields at most one mistake for each unit. Of too many, it looks at the likeliest."""
    start, kept = phase[0].before, kept_orders(phase)
    if start.preparing or not kept or is_settled(start):
        return
    if not matters(*sorted(win_chance(each, start.side) for each in (start, phase[-1].before))):
        return
    worth = worth_between(start, phase[-1].after)
    force = sorted(in_action(start, start.side), key=lambda unit: -worth[unit.id])
    if start.phase is Phase.MOVE:
        units = _most_at_stake(force, phase[-1].before, worth, most_units)
        found = _joining_bunches(list(_MoveCritic(start, kept, worth).mistakes(units)))
    else:
        found = _fire_mistakes(kept, force, worth, most_units * _SHOTS_TO_A_MOVE)
    least = _LEAST_COST * min(1, SQUAD / max(1, len(force)))  # Each of a crowd counts for less.
    for _, own in groupby(found, lambda mistake: mistake.unit):
        worst = max(own, key=lambda mistake: mistake.cost)
        if worst.cost >= least and matters(worst.chance, worst.chance + worst.cost):
            yield worst


def _joining_bunches(found: list[Mistake]) -> Iterator[Mistake]:
    """Makes one mistake of each bunch. Any man's move thins it for all, so the rest count half."""
    found = sorted(found, key=attrgetter("cost"))
    while found:
        worst = found.pop()
        shared = sum(other.cost for other in found if other.bunched & worst.bunched) / 2
        found = [other for other in found if not other.bunched & worst.bunched]
        shared = min(shared, 1 - worst.chance - worst.cost)
        yield worst._replace(cost=worst.cost + shared, shared=shared)


def _most_at_stake(force: list[Unit], moved: Battle, worth: Worth, most: int) -> list[Unit]:
    """Picks the valuable units that ended their moves near an enemy."""
    enemies = in_the_field(moved, moved.side.enemy)

    def stake(unit: Unit) -> float:
        cell = moved.units[unit.id].at
        apart = min((distance(cell, enemy.at) for enemy in enemies), default=0)
        return worth[unit.id] / max(apart, _IN_CONTACT)

    return nlargest(most, force, key=stake) if len(force) > most else force


class _Hope(NamedTuple):
    """Another order for a unit, with the log odds that it gains at first sight."""

    gain: float
    line: Variation
    mistake: Mistake  # Its cost is not known yet.


def _promise(hope: _Hope) -> tuple[bool, float]:
    """Ranks the other orders. A way out of a crowd comes first, so that the crowd is named."""
    return len(hope.mistake.bunched) >= CROWD, hope.gain


class _MoveCritic:
    def __init__(self, start: Battle, kept: list[Decision], worth: Worth) -> None:
        self._start, self._kept, self._worth = start, kept, worth
        self._planner: MasterPlanner | None = None
        self._crews: list[Unit] = []  # who have got out since the start, as the planner knows them
        self._played = Variation(start, (decision.order for decision in kept))
        self._chance = win_chance(self._played.battle.but(phase=Phase.FIRE), start.side)

    def mistakes(self, units: list[Unit]) -> Iterator[Mistake]:
        """Looks ahead only for the few units whose other moves promise most, since that is slow."""
        hopes = (nlargest(_CLOSER_LOOKS, self._hopes(unit), key=_promise) for unit in units)
        for own in nlargest(_UNITS_LOOKED_AT, filter(None, hopes), key=lambda h: _promise(h[0])):
            yield from islice(filter(None, map(self._borne_out, own)), 1)

    def _borne_out(self, hope: _Hope) -> Mistake | None:
        """Returns the mistake with its cost, if the other order is still better turns later."""
        (_, line, mistake), played, chance = hope, self._played, self._chance
        safety = line.safety_on(played, mistake.unit)
        if line.gain_on(played, 1) + safety <= 0:
            return None
        cost = raised(chance, line.gain_on(played) + safety) - chance
        return mistake._replace(cost=cost) if cost > 0 else None

    def _hopes(self, unit: Unit) -> Iterator[_Hope]:
        """Yields the unit's other orders that the facts speak for."""
        legs = [d for d in self._kept if isinstance(d.order, o.Move) and d.order.unit == unit.id]
        if not (orders := legs or [d for d in self._kept if isinstance(d.order, o.EndPhase)]):
            return
        played = self._played
        for better, line in self._other_lines(unit, orders[0], legs):
            gain = line.gain_on(played, 0)
            if gain + played.danger(unit.id).chance * played.stake(unit.id) > 0 and (
                faults := f.faults_of_a_place(played, line, unit.id, self._worth)
            ):
                mistake = Mistake(orders, unit.id, better, self._chance, 0, faults)
                yield _Hope(gain + line.safety_on(played, unit.id), line, mistake)

    def _other_lines(
        self, unit: Unit, decision: Decision, legs: list[Decision]
    ) -> Iterator[tuple[o.Order, Variation]]:
        """Yields the turn with each other order for the unit, unless that spoils another move."""
        earlier = [d.order for d in self._kept if d.entry < decision.entry]
        given = {leg.entry for leg in legs}
        later = [d.order for d in self._kept if d.entry >= decision.entry and d.entry not in given]
        staying = Variation(self._start, earlier + later) if legs else self._played
        if legs and staying.refused <= self._played.refused:
            yield o.EndPhase(), staying
        for move in self._proposed(staying.battle, staying.battle.units[unit.id]):
            if move != decision.order and not why_not(decision.before, unit.side, move):
                line = Variation(self._start, [*earlier, move, *later])
                if line.refused <= self._played.refused:
                    yield move, line

    def _proposed(self, battle: Battle, unit: Unit) -> list[o.Move]:
        """Lists the unit's best move in each style, given that all its friends stay put."""
        crews = [other for other in battle.units.values() if other.id not in self._start.units]
        if crews != self._crews or not (self._planner and unit.id in self._planner.squad.members):
            self._crews, start = crews, self._start.with_units(*crews)
            squad = squad_of(start, start.units[unit.id], in_action(start, unit.side))
            self._planner = MasterPlanner(start, squad, MASTER, None)
        among_friends = self._planner.afresh({}, 0)
        among_friends.placed = {one.id for one in among_friends.squad.friends} - {unit.id}
        among_friends.lined_up(battle)
        planners = (among_friends.afresh({unit.id: style}, 0) for style in _STYLES)
        routes = (planner.best_route(battle, unit, may_stay=False) for planner in planners)
        return list(dict.fromkeys(move_along(unit, route) for route in routes if route))


def _fire_mistakes(
    kept: list[Decision], force: list[Unit], worth: Worth, most: int
) -> Iterator[Mistake]:
    """Finds a fire phase's better shots. Weighing is slow, so only the `most` units get it."""
    lost = [own for unit in force if (own := list(_lost_shots(kept, unit, worth)))]
    if len(lost) > most:
        lost = nlargest(most, lost, key=lambda own: max(gain for gain, _ in own))
    for _, mistake in chain.from_iterable(lost):
        order, battle = mistake.decision.order, mistake.decision.before
        ends = isinstance(order, o.EndPhase)
        played = Variation(battle, [order])
        better = Variation(battle, [mistake.better, order] if ends else [mistake.better])
        chance = win_chance(played.battle if ends else battle, battle.side)
        yield mistake._replace(chance=chance, cost=raised(chance, better.gain_on(played)) - chance)


def _lost_shots(kept: list[Decision], unit: Unit, worth: Worth) -> Iterator[tuple[float, Mistake]]:
    """Yields each attack that beats one of the unit's orders, or that was left unmade.

    It comes after what it gains at first sight, as a mistake that is not yet weighed.
    """
    for decision in kept:
        order, battle = decision.order, decision.before
        ends = isinstance(order, o.EndPhase)
        if not (ends or (isinstance(order, o.Attack | o.Heal) and order.unit == unit.id)):
            continue
        had = plan_attack(battle, order) if isinstance(order, o.Attack) else None
        taken = attack_worth(had, worth, MASTER.prices) if had else 0
        for gain, plan in f.best_attacks(battle, unit.id, worth).values():
            if had and unit.is_vehicle and plan.weapon.id != had.weapon.id:
                continue
            if faults := f.faults_of_a_shot(battle, had, plan):
                yield gain - taken, Mistake([decision], unit.id, plan.order, 0, 0, faults)
