"""What was wrong with a decision, as facts that the rules and the forecasts give.

The win chance is only an estimate. So a decision is blamed only if one of these facts bears it out.
"""

from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from itertools import product
from math import inf, prod
from typing import NamedTuple

from firephase.analysis.bunching import Bunch, catches_within, caught_together
from firephase.analysis.danger import Danger
from firephase.analysis.estimates.scenario_cache import cache_of
from firephase.analysis.estimates.squads import SQUAD, in_the_field, nearest
from firephase.analysis.estimates.worth import Worth
from firephase.analysis.review.valuation import CROWD, Variation, turn_of_count
from firephase.bots.evaluation.firing import Firing
from firephase.bots.weights import MASTER
from firephase.rules.combat.harm import harmed
from firephase.rules.combat.odds import effect_odds, expected_damage
from firephase.rules.combat.targeting import Plan, PlannedShot, plan_attack
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import within
from firephase.rules.model.objectives import Held, Hold, Objective
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.units import POINT, Side, Unit
from firephase.rules.victory import can_hold, due, holders

TELLING_CHANCE = 0.1  # a smaller difference is not worth a sentence
_TELLING_DANGER = 0.05
_TELLING_DAMAGE = 0.15
_TELLING_STEPS = 2


class MistakeKind(StrEnum):
    """The kinds of mistake, by the names that `analyse --json` gives them."""

    IDLE = "idle"
    WEAK_SHOT = "weak-shot"
    SHOT_NOT_TAKEN = "shot-not-taken"
    WRONG_TARGET = "wrong-target"
    BLOCKED_LINE = "blocked-line"
    EXPOSURE = "exposure"
    BUNCHING = "bunching"
    OBJECTIVE = "objective"


class ShotOdds(NamedTuple):
    """An attack, with its chance to put an enemy out of action and the damage that it expects."""

    plan: Plan
    chance: float
    damage: float

    @classmethod
    def of(cls, plan: Plan) -> "ShotOdds":
        """Weighs an attack. Damage to friends counts against it."""
        side = plan.attacker.side
        enemies = [shot for shot in plan.shots if shot.target.side is not side]
        signed = (expected_damage(s) * (1 if s in enemies else -1) for s in plan.shots)
        return cls(plan, 1 - prod(1 - _falls(shot) for shot in enemies), float(sum(signed)))

    @property
    def target(self) -> Unit:
        """Gives the unit that is aimed at, or else the first enemy who is caught."""
        side, shots = self.plan.attacker.side, self.plan.shots
        caught = next((shot for shot in shots if shot.target.side is not side), shots[0])
        return (self.plan.aimed_shot or caught).target

    def beats(self, other: "ShotOdds | None") -> bool:
        chance, damage = (other.chance, other.damage) if other else (0, 0)
        return self.chance - chance >= TELLING_CHANCE or self.damage - damage >= _TELLING_DAMAGE


class MissedShot(NamedTuple):
    """The unit could have had the `better` shot, in the place of the one that it `had`."""

    better: ShotOdds
    had: ShotOdds | None


class SparedHolder(NamedTuple):
    """The unit could have fired on an enemy who stood on the objective."""

    better: ShotOdds
    objective: Objective


class BlockedLine(NamedTuple):
    """The unit stood in the way of a friend's `better` shot."""

    better: ShotOdds


class NeedlessDanger(NamedTuple):
    """The enemy's next turn put the unit in more danger than it need have, perhaps in a `bunch`."""

    risk: Danger
    less: Danger
    bunch: Bunch | None


class LostPoints(NamedTuple):
    """The side's lead on the objective would have been so many points greater."""

    objective: Objective
    points: int


class LostGround(NamedTuple):
    """The unit ended `far` steps from an objective, and could have been `near`."""

    objective: Objective
    far: int
    near: int


OfAShot = MissedShot | SparedHolder | BlockedLine
Fault = OfAShot | NeedlessDanger | LostPoints | LostGround


def faults_of_a_place(
    played: Variation, better: Variation, unit_id: str, worth: Worth
) -> list[Fault]:
    """Compares two turns that differ in one unit's move. The gravest fault comes first."""
    here, there = played.battle.units[unit_id], better.battle.units[unit_id]
    lost = list(_lost_points(played.battle, better.battle, here.side))
    weighed = list(_missed_shots(played.battle, better.battle, here, worth))
    if (risk := played.danger(unit_id)).chance >= _TELLING_DANGER:
        less = better.danger(unit_id)
        if (more := risk.chance - less.chance) >= _TELLING_DANGER:
            bunch = _needless_bunch(played.battle, better.battle, unit_id, risk)
            men = bunch.men if bunch else [here]
            weight = inf if len(men) >= CROWD else more * sum(worth[man.id] for man in men)
            weighed.append((weight, NeedlessDanger(risk, less, bunch)))
    weighed.sort(key=lambda pair: -pair[0])
    ground = () if lost else _lost_ground(played.battle, here, there)
    return [*lost, *(fault for _, fault in weighed), *ground]


def faults_of_a_shot(battle: Battle, had: Plan | None, better: Plan) -> list[Fault]:
    """Compares two attacks of one unit, or an attack with none."""
    shot, other = ShotOdds.of(better), ShotOdds.of(had) if had and had.shots else None
    if shot.beats(other):
        return [MissedShot(shot, other)]
    return [
        SparedHolder(shot, objective)
        for objective in battle.scenario.objectives
        if isinstance(objective, Hold)
        and shot.chance
        and shot.target.id in (there := [unit.id for unit in holders(battle, objective)])
        and not (other and other.target.id in there)
    ]


def _falls(shot: PlannedShot) -> float:
    ends = ((harmed(shot.target, effect), p) for effect, p in effect_odds(shot.tables).items())
    return float(sum(p for end, p in ends if shot.target.active and not end.active))


def _needless_bunch(played: Battle, better: Battle, unit_id: str, risk: Danger) -> Bunch | None:
    """Finds a bunch that the better place would thin.

    An attack on only two counts if such attacks are most of his danger, and he stands next to a
    friend under a grenade, or among several under a burst.
    """
    if not (bunch := caught_together(played, man := played.units[unit_id])):
        return None
    reach = partial(catches_within, played.rules)
    shared = sum(part for part, _, weapon in risk.sources if weapon and reach(weapon))
    men = (unit for unit in played.force(man.side) if unit.standing)
    close = sum(within(unit.at, man.at, reach(bunch.weapon)) for unit in men)
    is_tight = shared >= risk.chance / 2 and close + bunch.weapon.covers_area >= CROWD
    if len(bunch.men) < CROWD and not is_tight:
        return None
    other = caught_together(better, better.units[unit_id])
    return None if other and len(other.men) >= len(bunch.men) else bunch


def _lost_points(played: Battle, better: Battle, side: Side) -> Iterator[Fault]:
    """Compares the next counts, at their own stakes. One that will never come is left out."""
    for index, objective in enumerate(played.scenario.objectives):
        points = 0
        for scorer, (battle, sign) in product(Side, ((better, 1), (played, -1))):
            turn = turn_of_count(battle, objective, scorer)
            if turn <= battle.scenario.turns and (got := due(battle.but(turn=turn), index, scorer)):
                points += sign * got.points * (1 if scorer is side else -1)
        if points > 0:
            yield LostPoints(objective, points)


def _lost_ground(battle: Battle, here: Unit, there: Unit) -> list[Fault]:
    """Finds the objective that the better place is nearer to, if it can be reached in time."""
    ways = []
    for objective in battle.scenario.objectives:
        if isinstance(objective, Held):
            draws_it = can_hold(battle.scenario, objective, here)
        else:
            draws_it = bool(objective.cells) and here.side in objective.sides
        if draws_it and (cells := objective.targets(battle.units.values())):
            steps = cache_of(battle.scenario).distances(cells, here.is_vehicle, frozenset(), 0)
            far, near = steps[here.at], steps[there.at]
            in_time = near * POINT <= (battle.turns_left - 1) * there.allowance
            if in_time and far <= len(battle.map.terrain):
                ways.append(LostGround(objective, round(far), round(near)))
    way = min(ways, key=lambda way: way.near, default=None)
    return [way] if way and way.far - way.near >= (_TELLING_STEPS if way.near else 1) else []


def _missed_shots(
    played: Battle, better: Battle, mover: Unit, worth: Worth
) -> Iterator[tuple[float, Fault]]:
    """Yields the shots that the mover and its friends lost, each after what it was worth."""
    for unit in nearest(in_the_field(better, mover.side), mover.at, SQUAD):
        had = best_attacks(played, unit.id, worth)
        for slot, (gain, plan) in best_attacks(better, unit.id, worth).items():
            less, other = had.get(slot, (0, None))
            was = ShotOdds.of(other) if other else None
            if gain > less and (shot := ShotOdds.of(plan)).beats(was):
                if unit.id == mover.id:
                    yield gain - less, MissedShot(shot, was)
                elif _is_blocked(played, plan):
                    yield gain - less, BlockedLine(shot)


def best_attacks(battle: Battle, unit_id: str, worth: Worth) -> dict[str, tuple[float, Plan]]:
    """Returns a soldier's best attack, or that of each of a vehicle's weapons, with its worth."""
    if not (unit := battle.units.get(unit_id)):
        return {}
    return {
        option.plan.weapon.id if unit.is_vehicle else "": (option.gain, option.plan)
        for option in Firing(battle, unit, worth, MASTER.prices).best_of_each_slot()
        if option.plan
    }


def _is_blocked(battle: Battle, plan: Plan) -> bool:
    try:
        plan_attack(battle, plan.order)
    except Refusal as refusal:
        return refusal.why is Why.NO_LINE_OF_FIRE
    return False
