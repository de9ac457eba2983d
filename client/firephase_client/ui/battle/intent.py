"""What the cursor means where it stands: the order that it would give, and what would follow."""

from typing import NamedTuple

from firephase.rules.battle import Battle
from firephase.rules.danger import threats
from firephase.rules.moving import after_move, move_along
from firephase.rules.orders import Attack, BailOut, Heal, Move, StepAside
from firephase.rules.refusals import Refusal
from firephase.rules.routes import Route
from firephase.rules.targeting import Plan, legal_attacks
from firephase.rules.units import Unit
from firephase_client.ui.battle.advice import best_first, first_by_target


class Outlook(NamedTuple):
    """From some cell: whom a unit could hit, and who could hit it."""

    battle: Battle
    unit: Unit
    attacks: list[Plan]
    threats: list[Unit]

    @classmethod
    def of(cls, battle: Battle, unit: Unit) -> "Outlook":
        return cls(
            battle,
            unit,
            first_by_target(best_first(legal_attacks(battle, unit))),
            threats(battle, unit),
        )


class Walk(NamedTuple):
    order: Move
    route: Route
    outlook: Outlook

    @classmethod
    def along(cls, battle: Battle, unit: Unit, route: Route) -> "Walk":
        after = after_move(battle, unit, route)
        order = move_along(unit, route)
        return cls(order, route, Outlook.of(after, after.units[unit.id]))


class Stand(NamedTuple):
    """The cursor is on the unit itself."""

    outlook: Outlook


class Strike(NamedTuple):
    plan: Plan

    @property
    def order(self) -> Attack:
        return self.plan.order


class Simple(NamedTuple):
    order: Heal | BailOut | StepAside


Intent = Walk | Stand | Strike | Simple | Refusal | None
