"""What a place is worth to the whole side, if the enemy answers with his best move."""

from functools import cached_property
from math import cbrt, hypot, inf

from firephase.analysis.estimates.worth import condition, expected_loss
from firephase.bots.evaluation.firing import Firing, Option
from firephase.bots.evaluation.threat_map import Danger, Losses, ThreatMap
from firephase.bots.regular.scorer import PhaseContext, Scorer
from firephase.rules.combat.targeting import Plan
from firephase.rules.combat.weapons import out_of_reach
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.units import Unit
from firephase.rules.movement.routes import Route

_ROUNDING = 1e-9


class Answer:
    """The enemy's next fire. A share `moves` of it comes after a move, and the rest before one."""

    def __init__(self, now: ThreatMap, after_move: ThreatMap, moves: float) -> None:
        self.after_move, self._now, self._moves = after_move, now, moves
        self._dangers: dict[int, _MixedDanger] = {}
        self._in_place: dict[str, tuple[Unit, Losses]] = {}

    def to(self, unit: Unit) -> "_MixedDanger":
        """Returns what the unit can expect to lose to each weapon slot, by its cell and facing."""
        now = self._now.to(unit)
        if (danger := self._dangers.get(id(now))) is None:
            danger = _MixedDanger(now, self.after_move.to(unit), self._moves)
            self._dangers[id(now)] = danger
        return danger

    def in_place(self, unit: Unit) -> Losses:
        """Returns the same for where the unit stands, which each of its friends asks in turn."""
        known = self._in_place.get(unit.id)
        if not known or known[0] is not unit:
            known = self._in_place[unit.id] = unit, self.to(unit)[unit.at, unit.facing]
        return known[1]


class _MixedDanger(dict[tuple[Cell, Facing], Losses]):
    def __init__(self, now: Danger, later: Danger, moves: float) -> None:
        self._now, self._later, self._moves = now, later, moves

    def __missing__(self, pose: tuple[Cell, Facing]) -> Losses:
        losses, moves = self._later[pose].copy(), self._moves
        for slot in losses:
            losses[slot] *= moves
        for slot, loss in self._now[pose].items():
            losses[slot] = (1 - moves) * loss + losses.get(slot, 0)
        self[pose] = losses
        return losses


class VeteranScorer(Scorer):
    """The veteran's. `after_move` is the threat once the enemy has moved."""

    def __init__(
        self,
        battle: Battle,
        unit: Unit,
        context: PhaseContext,
        answer: Answer,
        intended: list[Option],
    ) -> None:
        super().__init__(battle, unit, context)
        self.answer, self.intended = answer, intended
        self._losses, self._after_move = answer.to(unit), answer.after_move.to(unit)
        # The share of each unit that the shots lined up so far will leave.
        self.spared = dict.fromkeys(context.worth, 1.0)
        for shot in (shot for option in intended if option.plan for shot in option.plan.shots):
            self.spared[shot.target.id] *= 1 - expected_loss(shot) / condition(shot.target)
        self.worth = {
            unit_id: worth * (1 - self.weights.overkill * (1 - self.spared[unit_id]))
            for unit_id, worth in context.worth.items()
        }
        if unit.is_vehicle:
            self.caution *= self.weights.armoured_caution
        if self.deadline is not None:
            self.caution /= 1 + self.weights.boldness / self.deadline
            self.hold *= 1 + self.weights.urgency / self.deadline
        if battle.turn == battle.scenario.turns and unit.side is not battle.scenario.first:
            self.caution = self.spacing = 0  # the enemy has fired his last shot

    def fire(self, route: Route, enough: float = inf) -> float:
        """With splashes too, less the shots of friends whom it would stand in front of."""
        plans = [(option.gain, option.plan) for option in self.intended if option.plan]
        if enough <= 0 and not plans:
            return 0
        battle, unit = self.after(route)
        screened = sum([gain for gain, plan in plans if _is_screened(battle, plan)])
        if enough + screened <= 0:
            return -screened
        firing = Firing(battle, unit, self.worth, self.weights.prices)
        found = firing.best_of_each_slot(enough + screened + _ROUNDING, splash=True)
        return sum([option.gain for option in found]) - screened

    def bunching(self, cell: Cell, facing: Facing) -> float:
        """It matters only where the enemy can get at it."""
        if not (crowd := super().bunching(cell, facing)):
            return 0
        return crowd * hypot(*self._after_move[cell, facing].values())

    def exposure(self, cell: Cell, facing: Facing) -> float:
        """What standing there adds to the best shot that each weapon slot has already.

        The cube root of a sum of cubes is a soft maximum: he mostly picks his best target.
        """
        if not (losses := self._losses[cell, facing]):
            return 0
        slots, worth, added = self._slots, self.worth[self.unit.id], 0.0
        for slot, loss in losses.items():
            spared, cubes, best = slots[slot]
            added += spared * (cbrt(cubes + (worth * loss) ** 3) - best)
        whole = condition(self.unit) * worth
        return added and added * whole / (whole + self.weights.saturation * added)

    @cached_property
    def _slots(self) -> list[tuple[float, float, float]]:
        """Lists by enemy slot how much of its owner is spared, its sum of cubes, and their root."""
        owners = self.threats.owners
        cubes = [0.0] * len(owners)
        for friend in self.friends:
            worth = self.worth[friend.id]
            for slot, loss in self.answer.in_place(friend).items():
                cubes[slot] += (worth * loss) ** 3
        return list(zip(map(self.spared.__getitem__, owners), cubes, map(cbrt, cubes), strict=True))


def _is_screened(battle: Battle, plan: Plan) -> bool:
    shot = plan.aimed_shot
    return bool(
        shot and out_of_reach(battle, plan.attacker, plan.weapon, plan.aim, shot.target.shape)
    )
