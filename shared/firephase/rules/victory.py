"""T5: objectives, points, and how a battle ends."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from firephase.rules.model.battle import Battle
from firephase.rules.model.events import DrawOffered, Ended, Ending, Scored
from firephase.rules.model.objectives import Destroy, Feat, Held, Objective
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.ruleset import UnitType
from firephase.rules.model.scenario import Scenario, Scoring
from firephase.rules.model.units import Side, Unit
from firephase.rules.resolution import Procedure, Resolution


def can_hold(scenario: Scenario, objective: Held, unit: Unit) -> bool:
    """Tells whether the unit, once there, holds the objective or keeps the enemy from it."""
    on_foot_only = scenario.only_soldiers_hold and objective.is_ground
    return unit.active and not (on_foot_only and unit.type.is_vehicle)


def holders(battle: Battle, objective: Held) -> list[Unit]:
    """Lists the units of both sides that hold or contest the objective."""
    present = objective.present(battle.occupants)
    return [unit for unit in present if can_hold(battle.scenario, objective, unit)]


def holder(battle: Battle, objective: Held) -> Side | None:
    """Returns the side that holds the objective uncontested."""
    sides = {unit.side for unit in holders(battle, objective)}
    return sides.pop() if len(sides) == 1 else None


def income(scenario: Scenario, objective: Held, turn: int) -> int:
    """Returns what holding the objective scores when it is counted in this turn."""
    return objective.points * scenario.stakes(turn)


def due(battle: Battle, index: int, side: Side) -> Scored | None:
    """Returns what the side would score for an objective if the turn ended now."""
    objective = battle.scenario.objectives[index]
    if side not in objective.sides:
        return None
    if isinstance(objective, Held):
        points = income(battle.scenario, objective, battle.turn)
        return Scored(side, index, points) if holder(battle, objective) is side else None
    done = [unit for unit in yet_to_score(battle, index, side) if objective.is_done(unit)]
    points = sum(points_for(battle.scenario, objective, unit) for unit in done)
    return Scored(side, index, points, tuple(unit.id for unit in done)) if done else None


def counts_by_cost(scenario: Scenario) -> bool:
    """Tells whether losses count by their cost. The scenario and its ruleset must both say so."""
    return scenario.losses_by_cost and scenario.ruleset.cost_per_point is not None


def loss_weight(scenario: Scenario, kind: UnitType) -> int:
    """Returns how many losses a unit of the type counts as, which is at least one."""
    step = scenario.ruleset.cost_per_point
    if not (scenario.losses_by_cost and step and kind.cost):
        return 1
    return max(1, (kind.cost + step // 2) // step)


def points_for(scenario: Scenario, objective: Feat, unit: Unit) -> int:
    """Returns what the objective gives for this unit, once it is destroyed or has got through."""
    return objective.points * (loss_weight(scenario, unit.type) if objective.by_cost else 1)


def yet_to_score(battle: Battle, index: int, side: Side | None = None) -> list[Unit]:
    """Lists the units by which a `Feat` would still score, for this side or for any."""
    objective = battle.scenario.objectives[index]
    if not isinstance(objective, Feat):
        return []
    named = objective.units or [unit.id for unit in battle.began]  # so no crew is a second prize
    counted = {unit for past in battle.scored if past.objective == index for unit in past.units}
    left = [battle.units[unit] for unit in named if unit in battle.units and unit not in counted]
    sides = [each for each in objective.sides if side in (None, each)]
    return [unit for unit in left if objective.scorer(unit) in sides]


def can_score(battle: Battle, index: int, unit: Unit) -> bool:
    """Tells whether the unit is one by which the objective is `yet_to_score`."""
    return any(unit.id == other.id for other in yet_to_score(battle, index))


def bounty(battle: Battle, unit: Unit) -> int:
    """Returns the points that the unit's enemy would score by destroying it."""
    return sum(
        points_for(battle.scenario, objective, unit)
        for index, objective in enumerate(battle.scenario.objectives)
        if isinstance(objective, Destroy) and can_score(battle, index, unit)
    )


def counted_next(battle: Battle, objective: Objective, side: Side) -> bool:
    """Tells whether the side's score for the objective is counted when this player has played."""
    if battle.scenario.scoring is Scoring.OWN_TURN and isinstance(objective, Held):
        return side is not battle.side
    return battle.second_on_turn


def next_count(battle: Battle) -> list[tuple[int, Side]]:
    """Lists each objective's index, with each side for which it is `counted_next`."""
    return [
        (index, side)
        for index, objective in enumerate(battle.scenario.objectives)
        for side in Side
        if side in objective.sides and counted_next(battle, objective, side)
    ]


def count_points(resolution: Resolution) -> None:
    """Scores what is due when a side has played, and ends the battle if it is time."""
    if loser := broken(resolution.battle):
        resolution.emit(Ended(loser.enemy, Ending.BROKE))
        return
    for index, side in next_count(resolution.battle):
        if scored := due(resolution.battle, index, side):
            resolution.emit(scored)
    battle = resolution.battle
    if winner := winner_on_points(battle, {side: battle.points(side) for side in Side}):
        resolution.emit(Ended(winner, Ending.POINTS))
    elif battle.has_last_word:
        winner = _ahead({side: -weight_lost(battle, side) for side in Side})
        resolution.emit(Ended(winner, Ending.LOSSES if winner else Ending.TIE))


def winner_at_next_count(battle: Battle) -> Side | None:
    """Returns the side that wins if the side on turn does no more, and so ends the battle."""
    if battle.preparing or battle.result:
        return None
    count_points(resolution := Resolution(battle, ()))
    return ended.winner if (ended := resolution.battle.result) else None


def winner_on_points(battle: Battle, points: Mapping[Side, float]) -> Side | None:
    """Returns the side that wins if these are the points once the side on turn has played."""
    leader, enough = _ahead(points), battle.scenario.points_to_win
    reached = leader and enough and points[leader] >= enough
    return leader if reached or battle.has_last_word else None


class Strength(NamedTuple):
    """The cost of a side's units: those `left` in action or on the way, and its `whole` army."""

    left: int
    whole: int

    @property
    def per_cent(self) -> int:
        return 100 * self.left // self.whole if self.whole else 100


def fighting_cost(unit: Unit) -> int:
    """Returns what the unit adds to its side's strength. A type with no cost counts 1."""
    return (unit.type.cost or 1) if unit.active else 0


def strength(battle: Battle, side: Side) -> Strength:
    """Returns how much of the side's army can still fight."""

    def cost(units: Iterable[Unit]) -> int:
        return sum([fighting_cost(unit) for unit in units if unit.side is side])

    return Strength(cost((*battle.units.values(), *battle.awaited.values())), cost(battle.began))


def breaking_point(battle: Battle, side: Side) -> int | None:
    """Returns the most strength `left` at which the side breaks, or None if no side does.

    That is under the scenario's share of its army, and no more than half of what the enemy has.
    """
    if not (share := battle.scenario.breaks_below):
        return None
    own, enemy = strength(battle, side), strength(battle, side.enemy)
    return min((share * own.whole - 1) // 100, enemy.left // 2)


def broken(battle: Battle) -> Side | None:
    """Returns the side that breaks if the turn is handed over now."""
    for side in Side:
        point = breaking_point(battle, side)
        if point is not None and strength(battle, side).left <= point:
            return side
    return None


def losses(battle: Battle, side: Side) -> list[Unit]:
    """Lists the side's units that are out of action or captured, but for any that began so."""
    began = {unit.id: unit for unit in battle.began}
    return [u for u in battle.units.values() if _lost_by(battle, u, began.get(u.id)) is side]


def weight_lost(battle: Battle, side: Side) -> int:
    """Adds up the side's losses, which decide a battle that is level on points."""
    return sum(loss_weight(battle.scenario, unit.type) for unit in losses(battle, side))


def end_if_wiped_out(resolution: Resolution) -> None:
    """Ends the battle if a side has nobody who can act, here or on the way. Both may be so."""
    battle = resolution.battle
    units = battle.units.values()
    first, last = next(iter(units), None), next(reversed(units), None)
    if first and last and first.side is not last.side and first.active and last.active:
        return  # only a short cut
    left: set[Side] = set()
    for unit in units:
        if unit.side not in left and unit.active:
            if left:
                return
            left.add(unit.side)
    left |= {unit.side for unit in battle.awaited.values() if unit.active}
    if len(left) < len(Side):
        resolution.emit(Ended(left.pop() if left else None, Ending.WIPED_OUT))


def offer_draw(battle: Battle, side: Side) -> Procedure:
    """Offers a draw, or accepts the enemy's offer if that stands.

    In a campaign it is a draw of one battle, so there must be one under way.
    """
    if battle.war and battle.preparing:
        raise Refusal(Why.WRONG_PHASE, phase=battle.phase.value)
    offer = battle.draw_offer
    if offer is side:
        raise Refusal(Why.ALREADY_OFFERED)
    return Procedure.of(Ended(None, Ending.AGREED) if offer else DrawOffered(side))


def _lost_by(battle: Battle, unit: Unit, began: Unit | None) -> Side | None:
    """Returns whose loss it is. From revision 2, a captured vehicle stays its first owner's."""
    if began and began.crewed and began.side is not unit.side and battle.revision >= 2:
        return began.side
    return None if unit.active or (began and began.state == unit.state) else unit.side


def _ahead(scores: Mapping[Side, float]) -> Side | None:
    return max(scores, key=scores.__getitem__) if len(set(scores.values())) > 1 else None
