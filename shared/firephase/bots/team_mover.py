"""What a place is worth to the whole side, if the enemy answers with his best move."""

from functools import cached_property
from math import cbrt, hypot

from firephase.bots.firing import Option, best_gain, options, splashes
from firephase.bots.menace import Menace
from firephase.bots.mover import Mover, Outlook
from firephase.bots.worth import condition, toll
from firephase.rules.battle import Battle
from firephase.rules.routes import Route
from firephase.rules.targeting import Plan
from firephase.rules.units import Unit
from firephase.rules.weapons import out_of_reach


class TeamMover(Mover):
    caution = 0.65
    armoured_caution = 0.7  # times that, for a vehicle
    pull = 0.022
    spacing = 0.25  # times the fire that could reach the place
    foresight = 0.6  # how far an enemy is expected to leave his place for a better shot
    overkill = 0.5  # how far a target loses its appeal when friends are aiming at it
    nerve = 0.6  # how far a unit that many could kill is still only lost once
    boldness = 1.2  # as defeat nears, caution shrinks
    urgency = 2.0  # and an objective grows

    def __init__(
        self,
        battle: Battle,
        unit: Unit,
        outlook: Outlook,
        after_move: Menace,
        intended: list[Option],
    ) -> None:
        super().__init__(battle, unit, outlook)
        self.after_move, self.intended = after_move, intended
        # The share of each unit that the shots lined up so far will leave.
        self.spared = dict.fromkeys(outlook.worth, 1.0)
        for shot in (shot for option in intended if option.plan for shot in option.plan.shots):
            self.spared[shot.target.id] *= 1 - toll(shot) / condition(shot.target)
        self.worth = {
            unit_id: worth * (1 - self.overkill * (1 - self.spared[unit_id]))
            for unit_id, worth in outlook.worth.items()
        }
        if unit.is_vehicle:
            self.caution *= self.armoured_caution
        if self.deadline is not None:
            self.caution /= 1 + self.boldness / self.deadline
            self.hold *= 1 + self.urgency / self.deadline
        if battle.turn == battle.scenario.turns and unit.side is not battle.scenario.first:
            self.caution = self.spacing = 0  # the enemy has fired his last shot

    def fire_in(self, battle: Battle, unit: Unit) -> float:
        """Less the shots of friends whom it would stand in front of."""
        choices = [*options(battle, unit, self.worth), *splashes(battle, unit, self.worth)]
        screened = sum(o.gain for o in self.intended if o.plan and _is_screened(battle, o.plan))
        return best_gain(unit, choices) - screened

    def bunching(self, route: Route) -> float:
        """It matters only where the enemy can get at it."""
        crowd = super().bunching(route)
        return crowd and crowd * hypot(*self.after_move.tolls(self.unit, route.cell, route.facing))

    def exposure(self, route: Route) -> float:
        """What standing there adds to the best shot that each barrel has already.

        The cube root of a sum of cubes is a soft maximum: he mostly picks his best target.
        """
        added = sum(
            spared * (cbrt(cubes + loss**3) - best)
            for loss, (spared, cubes, best) in zip(
                self._losses(self.unit, route), self._other_targets, strict=True
            )
            if loss
        )
        whole = condition(self.unit) * self.worth[self.unit.id]
        return added and added * whole / (whole + self.nerve * added)

    def _losses(self, unit: Unit, route: Route) -> list[float]:
        now = self.menace.tolls(unit, route.cell, route.facing)
        later = self.after_move.tolls(unit, route.cell, route.facing)
        worth = self.worth[unit.id]
        return [worth * (a + self.foresight * (b - a)) for a, b in zip(now, later, strict=True)]

    @cached_property
    def _other_targets(self) -> list[tuple[float, float, float]]:
        """For each barrel: how much of it our fire will spare, and what friends offer it."""
        rows = [self._losses(friend, Route(friend.at, friend.facing)) for friend in self.friends]
        owners = self.menace.owners(self.unit)
        sums = [sum(row[index] ** 3 for row in rows) for index in range(len(owners))]
        return [
            (self.spared[o.id], cubes, cbrt(cubes)) for o, cubes in zip(owners, sums, strict=True)
        ]


def _is_screened(battle: Battle, plan: Plan) -> bool:
    shot = plan.aimed_shot
    return bool(
        shot and out_of_reach(battle, plan.attacker, plan.weapon, plan.aim, shot.target.shape)
    )
