"""What the cursor means where it stands: the order that it would give, and what would follow."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from firephase.rules.combat.healing import require_treatable
from firephase.rules.combat.targeting import Plan, plan_attack
from firephase.rules.combat.weapons import out_of_reach
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Question
from firephase.rules.model.geometry import Face, Shape
from firephase.rules.model.grid import Cell, Facing
from firephase.rules.model.orders import Attack, BailOut, Heal, Move, StepAside
from firephase.rules.model.refusals import Refusal, Why
from firephase.rules.model.ruleset import Weapon
from firephase.rules.model.units import POINT, Unit
from firephase.rules.movement.moving import after_move, fire_on_route, move_along, plan_move
from firephase.rules.movement.overwatch import WatchShot
from firephase.rules.movement.routes import Route, route_to
from firephase_client.play.selection import Job, Selection, Tool

_ENDLESS = 300 * POINT  # It crosses any map, and stays under the price of a barred step.


class Outlook(NamedTuple):
    """Whom a unit could hit from some cell."""

    battle: Battle
    unit: Unit
    attacks: list[Plan]


class Walk(NamedTuple):
    """A move to the cursor's cell, or as far towards it as the unit can go."""

    order: Move
    route: Route
    outlook: Outlook
    fire: Sequence[WatchShot] = ()  # the overwatch that it would draw


class Stand(NamedTuple):
    """The cursor is on the unit itself."""

    outlook: Outlook


class Strike(NamedTuple):
    """An attack on the cursor's cell."""

    plan: Plan

    @property
    def order(self) -> Attack:
        """The order that makes it."""
        return self.plan.order


class Simple(NamedTuple):
    """An order that needs no preview."""

    order: Heal | BailOut | StepAside


Intent = Walk | Stand | Strike | Simple | Refusal | None


class Aim(NamedTuple):
    """What the player has picked on the cursor's cell. The rules pick whatever he has not."""

    face: Face | None = None
    facing: Facing | None = None
    burst: int = 0  # which second target, counted from the best


def step_intent(battle: Battle, unit: str, cell: Cell, free: Collection[Cell]) -> Simple:
    """A dodger's step, or a crew's way out. Raises `Refusal`."""
    if cell not in free:
        raise Refusal(Why.NOT_A_FREE_NEIGHBOUR, unit=unit)
    dodging = battle.choice and battle.choice.question is Question.DODGE
    return Simple(StepAside(cell) if dodging else BailOut(unit, cell))


def tool_intent(selection: Selection, tool: Tool, cell: Cell, aim: Aim) -> Intent:
    """What the selected unit would do with this tool on that cell. Raises `Refusal`."""
    battle, unit = selection.battle, selection.unit
    if tool is Job.BAIL_OUT:
        return None
    if tool is Job.HEAL:
        if not (patient := battle.occupants.get(cell)):
            raise Refusal(Why.NOT_A_PATIENT)
        require_treatable(battle, unit, patient)
        return Simple(Heal(unit.id, patient.id))
    if cell == unit.at and aim.facing in (None, unit.facing):
        return Stand(_outlook(selection, battle))
    if tool is Job.WALK:
        route = _route(selection, cell, aim.facing)
        outlook = _outlook(selection, after_move(battle, unit, route))
        return Walk(move_along(unit, route), route, outlook, fire_on_route(battle, unit, route))
    plan = _plan(battle, unit, battle.rules.weapons[tool], cell, aim.face)
    return Strike(selection.advice.bursts(plan)[aim.burst])


def _outlook(selection: Selection, battle: Battle) -> Outlook:
    unit = battle.units[selection.unit.id]
    return Outlook(battle, unit, selection.advice.targets(battle, unit))


def _route(selection: Selection, cell: Cell, facing: Facing | None) -> Route:
    battle, unit = selection.battle, selection.unit
    try:
        return plan_move(battle, Move(unit.id, cell, facing), selection.routes.get(cell, ()))
    except Refusal as refusal:
        # Enter on a unit that is out of reach selects it.
        beyond = refusal.why is Why.TOO_FAR and cell not in battle.occupants
        if not (route := _towards(selection, cell) if beyond else None):
            raise
        return next((r for r in selection.routes[route.cell] if r.facing is facing), route)


def _towards(selection: Selection, goal: Cell) -> Route | None:
    """Follows the cheapest way to a far cell while that is in reach, and runs nobody over."""
    battle, unit = selection.battle, selection.unit
    way = route_to(battle, unit.but(spent=-_ENDLESS), goal, None)
    while way and way.previous:
        if way.cell not in battle.occupants:
            for route in selection.routes.get(way.cell, ()):
                if route.facing is way.facing and not route.overruns:
                    return route
        way = way.previous
    return None


def _plan(battle: Battle, unit: Unit, weapon: Weapon, cell: Cell, face: Face | None) -> Plan:
    pointed = battle.occupants.get(cell)
    if not pointed and (why := out_of_reach(battle, unit, weapon, cell, Shape.DIAMOND)):
        raise why  # more use than that nobody stands there
    target = pointed.id if pointed and not weapon.covers_area else cell
    return plan_attack(battle, Attack(unit.id, weapon.id, (target,), face))
