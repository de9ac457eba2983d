"""A2 and S2: the rolls against one target. Both real attacks and their odds run through here."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from firephase.rules.model.events import Roll, Step
from firephase.rules.model.ruleset import Row

Roller = Callable[[int], tuple[int, ...]]


class Effect(StrEnum):
    """What a shot does. But for a dodge, each value is a cell of an attack row."""

    NOTHING = "-"
    SINGLE = "w"
    DOUBLE = "d"
    KILL = "k"
    CREW = "c"
    DODGED = "dodged"


class Tables(NamedTuple):
    """All that the dice are read against."""

    needs: int | None  # With None there is no test of accuracy.
    damage: Row | None  # With None it is a heavy weapon at a soldier, who dodges or dies.
    armour: Row
    dodge: int | None  # With None he cannot dodge.


def run_steps(tables: Tables, roll: Roller) -> tuple[Effect, list[Roll]]:
    """Rolls step by step until one ends the attack. Returns its effect, and the rolls."""
    rolls: list[Roll] = []

    def passes(test: Roll) -> bool:
        rolls.append(test)
        return test.passed

    if tables.needs is not None and not passes(d6_test(Step.ACCURACY, tables.needs, roll)):
        return Effect.NOTHING, rolls
    if tables.damage is None:
        dodged = tables.dodge is not None and passes(d6_test(Step.DODGE, tables.dodge, roll))
        return Effect.DODGED if dodged else Effect.KILL, rolls
    if not passes(row_test(Step.DAMAGE, tables.damage, roll)):
        return Effect.NOTHING, rolls
    cell = rolls[-1].cell or ""
    is_potential = cell.islower()
    if is_potential and passes(row_test(Step.ARMOUR, tables.armour, roll)):
        return Effect.NOTHING, rolls
    return Effect(cell.lower()), rolls


def d6_test(step: Step, needs: int, roll: Roller) -> Roll:
    """Rolls one die, which passes on `needs` or more."""
    dice = roll(1)
    return Roll(step, dice, dice[0] >= needs, needs=needs)


def row_test(step: Step, row: Row, roll: Roller) -> Roll:
    """Rolls two dice, which pass unless their total falls on a blank cell of the row."""
    dice = roll(2)
    return Roll(step, dice, row[sum(dice) - 2] != "-", row=row)
