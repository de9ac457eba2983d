"""The tutorial's lessons. Each file is a scenario, followed by a `[lesson]` table."""

from pathlib import Path
from typing import NamedTuple

from firephase.files.scenarios import FORMAT, parse_scenario
from firephase.files.toml.nodes import Node
from firephase.rules.model.geometry import Face
from firephase.rules.model.ruleset import Localised
from firephase.rules.model.scenario import Scenario
from firephase_client.keys import Action
from firephase_client.lessons.actions import Act, PlayerAction

LESSONS = (
    *("first-steps", "groups", "range", "rolls", "commanders", "machine-guns"),
    *("grenades", "melee", "sectors", "crews", "overruns", "armies"),
)

_LONGEST_TEXT = 400


class Step(NamedTuple):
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
    steps: tuple[Step, ...]


def load_lesson(lesson: str) -> Lesson:
    """The lesson with this id, one of `LESSONS`."""
    path = Path(__file__).with_name(f"{lesson}.toml")
    text = path.read_text("utf-8")
    scenario = parse_scenario(text.partition("\n[lesson]\n")[0], file=str(path))
    table = Node.parse(text, str(path), FORMAT)["lesson"].only("dice", "steps")
    dice = tuple(die.integer(1, 6) for die in table["dice"].elements())
    steps = tuple(_step(node, scenario) for node in table["steps"].elements())
    return Lesson(lesson, scenario, dice, steps)


def _step(node: Node, scenario: Scenario) -> Step:
    played, wants = map(node.only("played", "say", "task", "wants").get, ("played", "wants"))
    return Step(
        tuple(_action(action, scenario) for action in played.elements()) if played else (),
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
