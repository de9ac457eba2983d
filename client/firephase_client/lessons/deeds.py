"""What a player does, in one shape for orders, looks and keys, so that a step can ask for it."""

from enum import StrEnum
from typing import NamedTuple

from firephase.rules import orders as o
from firephase.rules.battle import Battle
from firephase.rules.geometry import Face
from firephase.rules.grid import Cell
from firephase.rules.targeting import plan_attack


class Act(StrEnum):
    LOOK = "look"
    PRESS = "press"
    MOVE = "move"
    ATTACK = "attack"
    HEAL = "heal"
    BAIL_OUT = "bail-out"
    STEP_ASIDE = "step-aside"
    END_PHASE = "end-phase"


class Deed(NamedTuple):
    """Where a step leaves a field out, anything will do."""

    act: Act
    unit: str | None = None
    weapon: str | None = None
    at: Cell | None = None
    face: Face | None = None
    burst: bool | None = None  # with a second target
    key: str | None = None


def difference(wanted: Deed, done: Deed | None) -> str | None:
    """The first field in which `done` is not what was wanted."""
    if done is None:
        return "act"
    fields = zip(Deed._fields, wanted, done, strict=True)
    return next((name for name, want, got in fields if want not in (None, got)), None)


def deed_of(battle: Battle, order: o.Order) -> Deed | None:
    """Of a legal order. None for one that no lesson asks for."""
    match order:
        case o.Move(unit, to):
            return Deed(Act.MOVE, unit, at=to)
        case o.Attack(unit, weapon, targets):
            plan = plan_attack(battle, order)
            face = plan.aimed_shot.face if plan.aimed_shot else None
            return Deed(Act.ATTACK, unit, weapon, plan.aim, face, len(targets) > 1)
        case o.Heal(unit, patient):
            return Deed(Act.HEAL, unit, at=battle.units[patient].at)
        case o.BailOut(unit, to):
            return Deed(Act.BAIL_OUT, unit, at=to)
        case o.StepAside(to):
            return Deed(Act.STEP_ASIDE, at=to)
        case o.EndPhase():
            return Deed(Act.END_PHASE)
    return None


def order_of(battle: Battle, deed: Deed) -> o.Order:
    """For what a lesson plays itself."""
    match deed:
        case Deed(Act.MOVE, str(unit), at=Cell() as to):
            return o.Move(unit, to)
        case Deed(Act.ATTACK, str(unit), str(weapon), Cell() as at):
            return o.Attack(unit, weapon, (battle.occupants[at].id,))
        case Deed(Act.END_PHASE):
            return o.EndPhase()
    raise ValueError(f"a lesson cannot play {deed}")
