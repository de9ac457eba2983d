"""A position, and what makes it a mission: a turn limit, objectives and house rules."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from firephase.rules.model.grid import Cell, Map
from firephase.rules.model.objectives import Objective
from firephase.rules.model.ruleset import Localised, Ruleset, Skill
from firephase.rules.model.units import Side, Unit

DEFAULT_TURNS = 20


class HouseRule(StrEnum):
    """A rule that is ours and not the book's. Each is off unless a scenario names it.

    H1 is in `cover.py`, H2 in `overwatch.py` and H3 in `lines_of_fire.py`.
    """

    COVER = "cover"
    OVERWATCH = "overwatch"
    MUTUAL_LINES = "mutual-lines"


USUAL_HOUSE_RULES = HouseRule.COVER, HouseRule.MUTUAL_LINES  # those of generated battles


def in_order(rules: Iterable[str]) -> tuple[HouseRule, ...]:
    """Returns each named rule once, in the book's order. An unknown name is a `ValueError`."""
    chosen = set(map(HouseRule, rules))
    return tuple(rule for rule in HouseRule if rule in chosen)


class Scoring(StrEnum):
    """When a place or a vehicle that is held scores."""

    FULL_TURN = "full-turn"  # for both sides, once both have played
    OWN_TURN = "own-turn"  # for a side, as its turn begins


class Deployment(Struct, frozen=True):
    """Each side buys an army for up to `points`, and places it in its zone."""

    points: int
    zones: dict[Side, frozenset[Cell]]


class Scenario(Struct, frozen=True):
    """A map and the units on it, under a ruleset, with the terms of victory."""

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
    deployment: Deployment | None = None
    scoring: Scoring = Scoring.FULL_TURN
    ruleset_file: str | None = None  # the name that it gives, of a file beside it
    house_rules: tuple[HouseRule, ...] = ()
    losses_by_cost: bool = False  # or else all count alike
    skills: dict[str, Skill] = {}  # that its units may have
    only_soldiers_hold: bool = False  # or else vehicles hold and contest a place too
    stakes_rise: tuple[int, ...] = ()  # the turns from which what is held scores once more
    breaks_below: int | None = None  # the strength, in per cent, under which a side may break

    def stakes(self, turn: int) -> int:
        """T5: returns how many times a place or a vehicle that is held scores in this turn."""
        return 1 + sum(turn >= rise for rise in self.stakes_rise)


def objective_cells(scenario: Scenario) -> set[Cell]:
    """Holds every cell that some objective names."""
    return {cell for objective in scenario.objectives for cell in objective.cells}
