"""A unit in one state of the battle, with what the core says that it can do, asked once."""

from enum import Enum, auto
from functools import cached_property

from firephase.rules.combat.targeting import Plan
from firephase.rules.model.battle import Battle
from firephase.rules.model.grid import Cell
from firephase.rules.model.units import Unit
from firephase.rules.movement.overwatch import watched_cells
from firephase.rules.movement.routes import Route, routes
from firephase_client.play.advice import Advice, worst_first
from firephase_client.play.plans.lines import FriendsShots


class Job(Enum):
    """What the cursor can be for, besides a weapon."""

    WALK = auto()
    HEAL = auto()
    BAIL_OUT = auto()


Tool = Job | str
"""What the cursor is for: one of those, or a weapon by its id."""


class Selection:
    """The selected unit. Each answer is worked out when it is first wanted."""

    def __init__(self, battle: Battle, unit: Unit, advice: Advice) -> None:
        self.battle, self.unit, self.advice = battle, unit, advice

    @cached_property
    def routes(self) -> dict[Cell, list[Route]]:
        """Each cell has its routes, cheapest first. A vehicle has one for each facing."""
        found: dict[Cell, list[Route]] = {}
        for route in routes(self.battle, self.unit):
            found.setdefault(route.cell, []).append(route)
        return found

    @cached_property
    def under_watch(self) -> set[Cell]:
        """The cells in reach on the way to which it would draw overwatch."""
        watched = watched_cells(self.battle, self.unit, self.routes) - {self.unit.at}
        return {
            cell
            for cell, (route, *_dearer) in (self.routes.items() if watched else ())
            if any(step.cell in watched for step in route.steps)
        }

    @cached_property
    def attacks(self) -> list[Plan]:
        """Lists the unit's legal attacks, best first."""
        return self.advice.attacks(self.unit)

    @cached_property
    def patients(self) -> list[Unit]:
        return worst_first(self.battle, self.unit)

    @cached_property
    def firing_positions(self) -> dict[Cell, Route]:
        """The cells in reach that give it a shot, best first."""
        elsewhere = (found for cell, found in self.routes.items() if cell != self.unit.at)
        return {route.cell: route for route in self.advice.firing_positions(self.unit, elsewhere)}

    @cached_property
    def friends_shots(self) -> FriendsShots:
        return FriendsShots(self.battle, self.unit, self.advice)
