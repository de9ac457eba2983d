"""The orders that a side could give now."""

from collections.abc import Iterable, Iterator
from itertools import chain
from operator import itemgetter

from firephase.rules.combat.healing import patients
from firephase.rules.combat.targeting import (
    may_target,
    orders_against,
    plan_attack,
    possible_targets,
    second_targets,
)
from firephase.rules.combat.weapons import (
    cannot_land,
    empty_landings,
    has_attack_left,
    ready_weapons,
)
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Choice, Phase, Question
from firephase.rules.model.geometry import within
from firephase.rules.model.ruleset import Kind, Weapon
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.choices import choice_cells
from firephase.rules.movement.crews import bail_out_cells
from firephase.rules.movement.routes import legal_moves
from firephase.rules.setup.proposals import default_preparation
from firephase.rules.space.area import is_at_risk
from firephase.rules.space.lines_of_fire import faces_seen


def legal_orders(battle: Battle, side: Side) -> Iterator[o.Order]:
    """Yields each order that the side could give now, but for draws, withdrawing and resigning.

    Armies and placements are too many to list, so before turn 1 it gives one order.
    """
    return chain.from_iterable(_groups_of_orders(battle, Side(side)))


def _groups_of_orders(battle: Battle, side: Side) -> Iterator[Iterable[o.Order]]:
    if battle.preparing:
        if battle.waits_for(side) and side is not battle.revealing:
            yield [default_preparation(battle, side)]
    elif choice := battle.choice:
        if side is battle.to_act:
            yield _answers(battle, choice)
    elif not battle.result:
        force = list(battle.force(side))
        if side is battle.to_act:
            yield [o.EndPhase(), o.Undo()] if battle.savepoints else [o.EndPhase()]
            for unit in force:
                yield unit_orders(battle, unit)
        for unit in force:
            if unit.type.is_vehicle:
                yield [o.BailOut(unit.id, cell) for cell in bail_out_cells(battle, unit)]


def _answers(battle: Battle, choice: Choice) -> list[o.Order]:
    """Lists the answers to a choice. The first is the one that the clock gives."""
    cells = choice_cells(battle, choice)
    if choice.question is Question.DODGE:
        return [o.StepAside(cell) for cell in cells]
    return [o.Stay(), *(o.BailOut(choice.unit, cell) for cell in cells)]


def unit_orders(battle: Battle, unit: Unit) -> Iterator[o.Order]:
    """Yields the unit's moves, or in the fire phase its attacks and treatments."""
    match battle.phase:
        case Phase.MOVE:
            return iter(legal_moves(battle, unit))
        case Phase.FIRE:
            return _fire_orders(battle, unit) if has_attack_left(unit) else iter(())
        case Phase.ARMY | Phase.DEPLOY | Phase.SECTOR | Phase.MUSTER:
            return iter(())


def _fire_orders(battle: Battle, unit: Unit) -> Iterator[o.Attack | o.Heal]:
    targets = possible_targets(battle, unit, own_empty=True)
    for weapon, _target, order in orders_against(battle, unit, targets):
        yield order
        if weapon.kind is Kind.MACHINE_GUN and not order.face:
            yield from (burst.order for burst in second_targets(battle, plan_attack(battle, order)))
    for weapon in ready_weapons(battle, unit):
        if weapon.covers_area:
            yield from _attacks_on_cells(battle, unit, weapon)
    yield from (o.Heal(unit.id, patient.id) for patient in patients(battle, unit))


def default_order(battle: Battle) -> o.Order:
    """Returns the order for a side whose time is up. It always moves the battle on."""
    if battle.preparing and battle.to_act:
        return default_preparation(battle, battle.to_act)
    if choice := battle.choice:
        return _answers(battle, choice)[0]
    return o.EndPhase()


def _attacks_on_cells(battle: Battle, unit: Unit, weapon: Weapon) -> list[o.Attack]:
    """Lists a grenade's or flame's attacks on cells, empty or taken, in reading order."""
    near = (there for at, there in battle.occupants.items() if within(unit.at, at, weapon.range))
    taken = {there.at: there for there in near if not cannot_land(battle, unit, weapon, there.at)}
    orders = []
    for cell in sorted([*empty_landings(battle, unit, weapon), *taken], key=itemgetter(1, 0)):
        orders.append(o.Attack(unit.id, weapon.id, (cell,)))
        # A target's other faces are listed under its id, so only a friend's are listed here.
        there = taken.get(cell)
        if (
            there
            and is_at_risk(weapon, there, aimed_at=True)
            and not may_target(battle, unit, there)
        ):
            faces = faces_seen(battle, there, unit)[1:]
            orders += (o.Attack(unit.id, weapon.id, (cell,), face) for face in faces)
    return orders
