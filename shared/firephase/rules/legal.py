"""The orders that a side could give now."""

from collections.abc import Iterator
from typing import assert_never

from firephase.rules.combat.healing import patients
from firephase.rules.combat.targeting import legal_attacks, may_target, plan_attack, second_targets
from firephase.rules.combat.weapons import ready_weapons
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.events import Phase, Question
from firephase.rules.model.geometry import cells_within
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.units import Side, Unit
from firephase.rules.movement.choices import choice_cells
from firephase.rules.movement.crews import bail_out_cells
from firephase.rules.movement.routes import legal_moves
from firephase.rules.setup.preparation import default_preparation
from firephase.rules.space.faces import faces_seen


def legal_orders(battle: Battle, side: Side) -> Iterator[o.Order]:
    """Each in one spelling, and without those that end a battle by word, such as `Resign`.

    Armies and placements are too many to list, so before turn 1 it gives one.
    """
    if battle.preparing:
        if battle.waits_for(Side(side)) and side != battle.revealing:
            yield default_preparation(battle, Side(side))
        return
    if choice := battle.choice:
        if side == battle.to_act:
            cells = choice_cells(battle, choice)
            if choice.question is Question.DODGE:
                yield from map(o.StepAside, cells)
            else:
                yield o.Stay()
                yield from (o.BailOut(choice.unit, cell) for cell in cells)
        return
    if side == battle.to_act:
        yield o.EndPhase()
        if battle.savepoints:
            yield o.Undo()
        for unit in battle.force(side):
            yield from unit_orders(battle, unit)
    for unit in () if battle.result else battle.force(side):
        yield from (o.BailOut(unit.id, cell) for cell in bail_out_cells(battle, unit))


def unit_orders(battle: Battle, unit: Unit) -> Iterator[o.Order]:
    """Its moves, or its attacks and treatments, by the phase."""
    match battle.phase:
        case Phase.MOVE:
            return iter(legal_moves(battle, unit))
        case Phase.FIRE:
            return _fire_orders(battle, unit)
        case Phase.ARMY | Phase.DEPLOY:
            return iter(())
        case _:
            assert_never(battle.phase)


def _fire_orders(battle: Battle, unit: Unit) -> Iterator[o.Attack | o.Heal]:
    for plan in legal_attacks(battle, unit, own_empty=True):
        yield plan.order
        if not plan.order.face:
            yield from (burst.order for burst in second_targets(battle, plan))
    yield from _attacks_on_cells(battle, unit)
    yield from (o.Heal(unit.id, patient.id) for patient in patients(battle, unit))


def default_order(battle: Battle) -> o.Order:
    """What the side that must act does when its time is up. It always moves the battle on."""
    if battle.preparing and battle.to_act:
        return default_preparation(battle, battle.to_act)
    if choice := battle.choice:
        dodge = choice.question is Question.DODGE
        return o.StepAside(choice_cells(battle, choice)[0]) if dodge else o.Stay()
    return o.EndPhase()


def _attacks_on_cells(battle: Battle, unit: Unit) -> Iterator[o.Attack]:
    for weapon in ready_weapons(battle, unit):
        for cell in cells_within(battle.map, unit.at, weapon.range) if weapon.covers_area else ():
            there = battle.occupants.get(cell)
            friend = (
                there if there and not may_target(battle, unit, there) else None
            )  # others go by id
            for face in (None, *(faces_seen(battle, friend, unit)[1:] if friend else ())):
                try:
                    yield plan_attack(battle, o.Attack(unit.id, weapon.id, (cell,), face)).order
                except Refusal:
                    break
