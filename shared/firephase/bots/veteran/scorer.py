"""What a place is worth to the whole side, if the enemy answers with his best move."""

from functools import cached_property
from math import cbrt, hypot

from firephase.analysis.estimates.worth import condition
from firephase.bots.evaluation.firing import ROUNDING, Firing
from firephase.bots.regular.scorer import PhaseContext, Scorer
from firephase.bots.veteran.answer import Answer
from firephase.bots.veteran.intentions import Intention
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.units import Unit
from firephase.rules.movement.routes import Route


class VeteranScorer(Scorer):
    """Judges a unit's places by the enemy's `answer`, and by the shots that friends intend."""

    def __init__(
        self,
        battle: Battle,
        unit: Unit,
        context: PhaseContext,
        answer: Answer,
        intended: list[Intention],
    ) -> None:
        super().__init__(battle, unit, context)
        self.answer, self.intended = answer, intended
        self._losses, self._after_move = answer.to(unit), answer.after_move.to(unit)
        # The share of each unit that the shots lined up so far will leave.
        self.spared = dict.fromkeys(context.worth, 1.0)
        self.worth = context.worth.copy()
        for intention in intended:
            for target, share in intention.spares:
                spared = self.spared[target] = self.spared[target] * share
                self.worth[target] = context.worth[target] * (
                    1 - self.weights.overkill * (1 - spared)
                )
        if unit.is_vehicle:
            self.caution *= self.weights.armoured_caution
        if self.deadline is not None:
            self.caution /= 1 + self.weights.boldness / self.deadline
            self.hold *= 1 + self.weights.urgency / self.deadline
        if battle.turn == battle.scenario.turns and unit.side is not battle.scenario.first:
            self.caution = self.spacing = 0  # the enemy has fired his last shot

    def fire(self, route: Route, least: float, enough: float) -> float:
        """Counts throws beside the enemy too, less the shots of friends whom it would screen."""
        if not self.intended and enough <= 0:
            return 0
        battle, unit = self.after(route)
        screened = sum([each.gain for each in self.intended if each.is_screened(battle)])
        if enough + screened <= 0:
            return -screened
        firing = Firing(battle, unit, self.worth, self.weights.prices)
        found = firing.best_of_each_slot(
            least + screened, enough + screened + ROUNDING, splash=True
        )
        return sum([option.gain for option in found]) - screened

    def bunching(self, cell: Cell, facing: Facing) -> float:
        """A crowd matters only where the enemy can get at it."""
        if not (crowd := super().bunching(cell, facing)):
            return 0
        return crowd * hypot(*self._after_move[cell, facing].values())

    def exposure(self, cell: Cell, facing: Facing) -> float:
        """Returns what standing there adds to the best shot that each enemy slot has.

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
