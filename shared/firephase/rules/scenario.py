"""A position, and what makes it a mission: a turn limit, objectives and a briefing."""

from enum import StrEnum

from msgspec import Struct

from firephase.rules.grid import Cell, Map
from firephase.rules.ruleset import Localised, Ruleset
from firephase.rules.units import Side, Unit

DEFAULT_TURNS = 20


class Task(StrEnum):
    DESTROY = "destroy"
    HOLD = "hold"
    BREAK_THROUGH = "break-through"
    CAPTURE = "capture"


class Objective(Struct, frozen=True):
    kind: Task
    name: Localised
    sides: tuple[Side, ...] = tuple(Side)  # who can score it
    points: int = 1
    cells: frozenset[Cell] = frozenset()
    units: tuple[str, ...] = ()  # none named: any unit counts


class Scenario(Struct, frozen=True):
    ruleset: Ruleset
    map: Map
    units: tuple[Unit, ...]
    name: Localised = {}
    briefing: Localised = {}
    turns: int = DEFAULT_TURNS
    first: Side = Side.STEEL
    objectives: tuple[Objective, ...] = ()
    points_to_win: int | None = None
    source: str = ""  # the file's text, which a battle stores


def objective_cells(scenario: Scenario) -> set[Cell]:
    return {cell for objective in scenario.objectives for cell in objective.cells}
