"""What a player does, in one shape for orders, looks and keys, so that a step can ask for it."""

from enum import StrEnum
from typing import NamedTuple

from firephase.rules.combat.targeting import plan_attack
from firephase.rules.legal import default_order
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Cell
from firephase_client.keys import Action


class Act(StrEnum):
    """The kinds of thing that a step can ask for."""

    LOOK = "look"
    PRESS = "press"
    MOVE = "move"
    ATTACK = "attack"
    HEAL = "heal"
    BAIL_OUT = "bail-out"
    STEP_ASIDE = "step-aside"
    SEND_GROUP = "send-group"
    FIRE_ALL = "fire-all"
    END_PHASE = "end-phase"
    CHOOSE_ARMY = "choose-army"
    DEPLOY = "deploy"


class PlayerAction(NamedTuple):
    """An order, a look or a key. Where a step leaves a field out, anything will do."""

    act: Act
    unit: str | None = None
    weapon: str | None = None
    at: Cell | None = None
    face: Face | None = None
    burst: bool | None = None  # with a second target
    key: Action | None = None


def difference(wanted: PlayerAction, done: PlayerAction | None) -> str | None:
    """The first field in which `done` is not what was wanted."""
    if done is None:
        return "act"
    fields = zip(PlayerAction._fields, wanted, done, strict=True)
    return next((name for name, want, got in fields if want not in (None, got)), None)


def action_of(battle: Battle, order: o.Order) -> PlayerAction | None:
    """Describes a legal order, or returns None for one that no lesson asks for."""
    match order:
        case o.Move(unit, to):
            return PlayerAction(Act.MOVE, unit, at=to)
        case o.Attack(unit, weapon, targets):
            plan = plan_attack(battle, order)
            face = plan.aimed_shot.face if plan.aimed_shot else None
            return PlayerAction(Act.ATTACK, unit, weapon, plan.aim, face, len(targets) > 1)
        case o.Heal(unit, patient):
            return PlayerAction(Act.HEAL, unit, at=battle.units[patient].at)
        case o.BailOut(unit, to):
            return PlayerAction(Act.BAIL_OUT, unit, at=to)
        case o.StepAside(to):
            return PlayerAction(Act.STEP_ASIDE, at=to)
        case o.EndPhase():
            return PlayerAction(Act.END_PHASE)
        case o.ChooseArmy():
            return PlayerAction(Act.CHOOSE_ARMY)
        case o.Deploy():
            return PlayerAction(Act.DEPLOY)
    return None


def order_of(battle: Battle, action: PlayerAction) -> o.Order:
    """Makes the order for an action that the lesson plays itself."""
    match action:
        case PlayerAction(Act.MOVE, str(unit), at=Cell() as to):
            return o.Move(unit, to)
        case PlayerAction(Act.ATTACK, str(unit), str(weapon), Cell() as at):
            return o.Attack(unit, weapon, (battle.occupants[at].id,))
        case PlayerAction(Act.END_PHASE):
            return o.EndPhase()
        case PlayerAction(Act.CHOOSE_ARMY | Act.DEPLOY):
            return default_order(battle)
    raise ValueError(f"a lesson cannot play {action}")
