"""The level `veteran`: it expects the enemy to move before he fires, and its side fights as one."""

from functools import cached_property
from itertools import chain
from math import cbrt, hypot
from random import Random

from firephase.analysis.estimates.fire import on_the_move
from firephase.analysis.estimates.squads import Squad
from firephase.analysis.estimates.worth import Worth, condition, expected_loss
from firephase.bots.evaluation.fire_map import FireMap
from firephase.bots.evaluation.firing import Firing, Option
from firephase.bots.evaluation.goals import urgency
from firephase.bots.regular.bot import RegularBot
from firephase.bots.regular.planner import Place, Planner
from firephase.bots.regular.scorer import PhaseContext, Scorer
from firephase.bots.weights import VETERAN, Weights
from firephase.rules.combat.targeting import Plan
from firephase.rules.combat.weapons import out_of_reach
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.objectives import Held
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.routes import Route
from firephase.rules.victory import holders


class Intention:
    """An attack that a friend has lined up. `spares` holds the share that it leaves each target."""

    def __init__(self, plan: Plan, gain: float) -> None:
        self.gain, self._plan, self._shot = gain, plan, plan.aimed_shot
        self.spares = [
            (s.target.id, 1 - expected_loss(s) / condition(s.target)) for s in plan.shots
        ]

    def passes(self, cell: Cell) -> bool:
        """Tells whether the cell is near enough to its line that a unit there might block it."""
        origin, aim = self._plan.attacker.at, self._plan.aim
        x, y, dx, dy = cell.x - origin.x, cell.y - origin.y, aim.x - origin.x, aim.y - origin.y
        length = dx * dx + dy * dy
        return 0 < x * dx + y * dy < length and (x * dy - y * dx) ** 2 <= 2 * length

    def is_screened(self, battle: Battle) -> bool:
        """Tells whether somebody now blocks its line."""
        plan, shot = self._plan, self._shot
        return bool(
            shot and out_of_reach(battle, plan.attacker, plan.weapon, plan.aim, shot.target.shape)
        )


def intentions(options: list[Option]) -> list[Intention]:
    return [Intention(option.plan, option.gain) for option in options if option.plan]


class VeteranScorer(Scorer):
    """Judges a unit's places by the enemy's answer, and by the shots that friends intend."""

    def __init__(
        self, battle: Battle, unit: Unit, context: PhaseContext, intended: list[Intention]
    ) -> None:
        super().__init__(battle, unit, context)
        self.intended = intended
        # The share of each unit that the shots lined up so far will leave.
        self.spared = dict.fromkeys(context.worth, 1.0)
        self.worth, overkill = context.worth.copy(), self.weights.overkill
        for intention in intended:
            for target, share in intention.spares:
                spared = self.spared[target] = self.spared[target] * share
                self.worth[target] = context.worth[target] * (1 - overkill * (1 - spared))
        self._whole = condition(unit) * self.worth[unit.id]
        if unit.is_vehicle:
            self.caution *= self.weights.armoured_caution
        if self.deadline is not None:
            self.caution /= 1 + self.weights.boldness / self.deadline
            self.hold *= 1 + self.weights.urgency / self.deadline
        if battle.has_last_word:
            self.caution = self.spacing = 0  # the enemy has fired his last shot

    def fire(self, route: Route, hopes: FireMap, promising: bool) -> tuple[list[Option], float]:
        """Takes off the shots of friends whom it would screen."""
        options, gain = super().fire(route, hopes, promising)
        if crossed := [each for each in self.intended if each.passes(route.cell)]:
            battle = self.after(route)
            gain -= sum([each.gain for each in crossed if each.is_screened(battle)])
        return options, gain

    def bunching(self, cell: Cell, facing: Facing) -> float:
        """A crowd matters only where the enemy can get at it."""
        if not (crowd := super().bunching(cell, facing)):
            return 0
        return crowd * hypot(*self.exposed.at(cell, facing).values())

    def exposure(self, cell: Cell, facing: Facing) -> float:
        """Returns what standing there adds to the best shot that each enemy slot has.

        The cube root of a sum of cubes is a soft maximum: he mostly picks his best target.
        """
        if not (losses := self.exposed.at(cell, facing)):
            return 0
        slots, worth, added = self._slots, self.worth[self.unit.id], 0.0
        for slot, loss in losses.items():
            spared, cubes, best = slots[slot]
            added += spared * (cbrt(cubes + (worth * loss) ** 3) - best)
        return added and added * self._whole / (self._whole + self.weights.saturation * added)

    @cached_property
    def _slots(self) -> list[tuple[float, float, float]]:
        """Lists by enemy slot how much of its owner is spared, its sum of cubes, and their root."""
        owners = self.answer.owners
        cubes = [0.0] * len(owners)
        for friend in self.friends:
            worth = self.worth[friend.id]
            for slot, loss in self.answer.losses(friend).items():
                cubes[slot] += (worth * loss) ** 3
        return list(zip(map(self.spared.__getitem__, owners), cubes, map(cbrt, cubes), strict=True))


class VeteranPlanner(Planner):
    """Plans with each enemy's possible moves in mind, and the shots of friends in place."""

    expected = staticmethod(on_the_move)

    def __init__(
        self, battle: Battle, squad: Squad, weights: Weights, random: Random | None
    ) -> None:
        super().__init__(battle, squad, weights, random)
        self.placed: set[str] = set()
        self.intended: dict[str, list[Intention]] = {}

    @staticmethod
    def worths(battle: Battle, side: Side, weights: Weights) -> Worth:
        """Prices an enemy higher if he holds or contests ground."""
        worth = Planner.worths(battle, side, weights)
        for objective in battle.scenario.objectives:
            if isinstance(objective, Held) and objective.is_ground:
                there = [unit for unit in holders(battle, objective) if unit.side is not side]
                points = urgency(battle) * objective.points
                for enemy in there:
                    worth[enemy.id] += weights.holder * points / len(there)
        return worth

    def best_place(self, battle: Battle, unit: Unit, may_stay: bool) -> Place | None:
        """Returns the unit's best place, and from now on counts it as there."""
        self.placed.discard(unit.id)
        self.intended.pop(unit.id, None)
        if place := super().best_place(battle, unit, may_stay):
            self.intended[unit.id] = intentions(place.options)
        self.placed.add(unit.id)
        return place

    def scorer(self, battle: Battle, unit: Unit) -> Scorer:
        return VeteranScorer(battle, unit, self.context, self.lined_up(battle))

    def lined_up(self, battle: Battle) -> list[Intention]:
        """Lists the attacks that the friends who are in place have in mind."""
        terms = self.context.worth, self.context.weights.prices
        for friend in [battle.units[u.id] for u in self.squad.friends if u.id not in self.intended]:
            if friend.spent or friend.id in self.placed:
                options = Firing(battle, friend, *terms).best_of_each_slot()
                self.intended[friend.id] = intentions(options)
        return list(chain.from_iterable(self.intended.values()))


class VeteranBot(RegularBot):
    """The level `veteran`."""

    planner, weights = VeteranPlanner, VETERAN
