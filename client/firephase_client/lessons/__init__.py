"""The tutorial's lessons, and what their steps can ask for.

Each file is a scenario, followed by a `[lesson]` table.
"""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from firephase.files.scenarios import parse_scenario
from firephase.files.toml.nodes import Node
from firephase.rules.combat.targeting import plan_attack
from firephase.rules.legal import default_order
from firephase.rules.model import orders as o
from firephase.rules.model.battle import Battle
from firephase.rules.model.geometry import Face
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Localised
from firephase.rules.model.scenario import Scenario
from firephase_client.keys import Action

LESSONS = (
    *("first-steps", "groups", "range", "rolls", "commanders", "machine-guns"),
    *("grenades", "melee", "sectors", "crews", "ground", "overruns", "armies"),
)

_LONGEST_TEXT = 400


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


class LessonStep(NamedTuple):
    """One text of the coach's. It names a key by its action, as in `{bail_out}`."""

    played: tuple[PlayerAction, ...]  # by the lesson itself, for whichever side is to act
    say: Localised  # once those have been shown
    task: Localised
    wants: PlayerAction | None  # none: it is only to be read


class Lesson(NamedTuple):
    """A scenario, the dice that it will roll, and its steps."""

    id: str
    scenario: Scenario  # the player has the side that goes first
    dice: tuple[int, ...]
    steps: tuple[LessonStep, ...]


def load_lesson(lesson: str) -> Lesson:
    """The lesson with this id, one of `LESSONS`."""
    path = Path(__file__).with_name(f"{lesson}.toml")
    text = path.read_text("utf-8")
    scenario = parse_scenario(text.partition("\n[lesson]\n")[0], file=str(path))
    table = Node.parse(text, str(path))["lesson"].only("dice", "steps")
    dice = tuple(die.integer(1, 6) for die in table["dice"].elements())
    steps = tuple(_step(node, scenario) for node in table["steps"].elements())
    return Lesson(lesson, scenario, dice, steps)


def _step(node: Node, scenario: Scenario) -> LessonStep:
    wants = node.only("played", "say", "task", "wants").get("wants")
    return LessonStep(
        tuple(_action(action, scenario) for action in node.optional("played", []).elements()),
        node["say"].localised(_LONGEST_TEXT),
        node["task"].localised() if wants else {},
        _action(wants, scenario) if wants else None,
    )


def _action(node: Node, scenario: Scenario) -> PlayerAction:
    unit, weapon, at, face, burst, key = map(
        node.only(*PlayerAction._fields).get, PlayerAction._fields[1:]
    )
    return PlayerAction(
        node["act"].one_of(Act, "act"),
        unit.one_of((known.id for known in scenario.units), "unit") if unit else None,
        weapon.one_of(scenario.ruleset.weapons, "weapon") if weapon else None,
        at.cell() if at else None,
        face.one_of(Face, "face") if face else None,
        burst.boolean() if burst else None,
        key.one_of(Action, "key") if key else None,
    )
