"""What a place is worth to the whole side, if the enemy answers with his best move."""

from collections import defaultdict
from math import cbrt, hypot, inf

from firephase.analysis.estimates.worth import condition, expected_loss
from firephase.bots.evaluation.firing import Option, best_of, best_options, splashes
from firephase.bots.evaluation.threat_map import Losses, SlotId, ThreatMap
from firephase.bots.regular.scorer import PhaseContext, Scorer
from firephase.rules.combat.targeting import Plan
from firephase.rules.combat.weapons import out_of_reach
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.kept import kept_property
from firephase.rules.model.units import Unit
from firephase.rules.movement.routes import Route


class VeteranScorer(Scorer):
    """The veteran's. `after_move` is the threat once the enemy has moved."""

    def __init__(
        self,
        battle: Battle,
        unit: Unit,
        context: PhaseContext,
        after_move: ThreatMap,
        intended: list[Option],
    ) -> None:
        super().__init__(battle, unit, context)
        self.after_move, self.intended = after_move, intended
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
        battle, unit = self.after(route)
        terms = battle, unit, self.worth, self.weights.prices
        choices = [*best_options(*terms), *splashes(*terms)]
        screened = sum(o.gain for o in self.intended if o.plan and _is_screened(battle, o.plan))
        return sum(option.gain for option in best_of(unit, choices)) - screened

    def bunching(self, cell: Cell, facing: Facing) -> float:
        """It matters only where the enemy can get at it."""
        if not (crowd := super().bunching(cell, facing)):
            return 0
        return crowd * hypot(*self.after_move.expected_losses(self.unit, cell, facing).values())

    def exposure(self, cell: Cell, facing: Facing) -> float:
        """What standing there adds to the best shot that each weapon slot has already.

        The cube root of a sum of cubes is a soft maximum: he mostly picks his best target.
        """
        cubes, added = self._cubes_of_friends, 0.0
        for slot, loss in self._losses(self.unit, cell, facing).items():
            added += self.spared[slot[0]] * (cbrt(cubes[slot] + loss**3) - cbrt(cubes[slot]))
        whole = condition(self.unit) * self.worth[self.unit.id]
        return added and added * whole / (whole + self.weights.saturation * added)

    def _losses(self, unit: Unit, cell: Cell, facing: Facing) -> Losses:
        now = self.threats.expected_losses(unit, cell, facing)
        later = self.after_move.expected_losses(unit, cell, facing)
        worth, moves = self.worth[unit.id], self.weights.enemy_moves
        return {
            slot: worth * ((1 - moves) * now.get(slot, 0) + moves * later.get(slot, 0))
            for slot in later | now
        }

    @kept_property
    def _cubes_of_friends(self) -> dict[SlotId, float]:
        """For each weapon slot, the sum of the cubes of what it could take of each friend."""
        cubes = defaultdict[SlotId, float](float)
        for friend in self.friends:
            for slot, loss in self._losses(friend, friend.at, friend.facing).items():
                cubes[slot] += loss**3
        return cubes


def _is_screened(battle: Battle, plan: Plan) -> bool:
    shot = plan.aimed_shot
    return bool(
        shot and out_of_reach(battle, plan.attacker, plan.weapon, plan.aim, shot.target.shape)
    )
