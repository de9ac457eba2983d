"""An attack's rolls one at a time, for dice that a person throws. The core's steps lead."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from typing import NamedTuple

from firephase.locales import _
from firephase.plain import plain
from firephase.rules.combat.rolls import run_steps
from firephase.rules.combat.targeting import Plan, PlannedShot
from firephase.rules.model.events import Roll, Step
from firephase.words.names import cell_meaning
from firephase.words.narration import dice_text, roll_meaning, step_name


class ShotRoll(NamedTuple):
    """One roll of an attack, and the shot that it is part of."""

    shot: PlannedShot
    roll: Roll


class Throw(NamedTuple):
    """What was typed for a roll. A total stands as two dice that add up to it."""

    dice: tuple[int, ...]
    is_total: bool = False


def dice_in(throws: Sequence[Throw]) -> list[int]:
    return [die for throw in throws for die in throw.dice]


def rolls_made(plan: Plan, dice: Sequence[int]) -> list[ShotRoll]:
    """Returns the rolls for which there are dice enough."""
    return [each for used, each in _rolls(plan, dice) if used <= len(dice)]


def next_roll(plan: Plan, dice: Sequence[int]) -> ShotRoll | None:
    """Returns the first roll that the dice do not cover, or None once the attack is over.

    Its own dice only stand in for those to be thrown.
    """
    return next((each for used, each in _rolls(plan, dice) if used > len(dice)), None)


def parse_throw(typed: str, count: int) -> Throw:
    """Reads one die, or two as "3 5", or their total as "8". Raises `ValueError`."""
    parts = [part for part in re.split(r"[\s,;+.\[\]]+", typed) if part]
    numbers = tuple(int(part) if re.fullmatch("[0-9]{1,2}", part) else 0 for part in parts)
    if len(numbers) == count and all(1 <= number <= 6 for number in numbers):
        return Throw(numbers)
    if count == 2 and len(numbers) == 1 and 2 <= (total := numbers[0]) <= 12:
        return Throw((total // 2, total - total // 2), is_total=True)
    if count == 1:
        words = _("{text} is not one die. Type a number from 1 to 6.")
    else:
        words = _("{text} is not two dice. Type both, as in 3 5, or their total from 2 to 12.")
    raise ValueError(words.format(text=repr(plain(typed.strip()[:20]))))


def roll_wanted(roll: Roll) -> str:
    """Says what to throw, as in "accuracy, one die, needs 4+"."""
    if roll.row is None:
        words = _("{step}, one die, needs {needs}+")
    else:
        words = _("{step}, two dice or their total")
    return words.format(step=step_name(roll.step), needs=roll.needs)


def row_key(made: ShotRoll) -> list[str]:
    """Says what each total of a 2D6 roll would mean, as in "2-4 no effect". A D6 has no key."""
    spans: list[tuple[int, int, str]] = []
    for total, cell in enumerate(made.roll.row or "", 2):
        if made.roll.step is Step.ARMOUR:
            meaning = _("fails") if cell == "-" else _("holds")
        else:
            meaning = cell_meaning(cell, vehicle=made.shot.target.is_vehicle)
        first = spans.pop()[0] if spans and spans[-1][2] == meaning else total
        spans.append((first, total, meaning))
    return [f"{a}-{b} {meaning}" if a < b else f"{a} {meaning}" for a, b, meaning in spans]


def throw_words(made: ShotRoll, throw: Throw) -> str:
    """Returns the roll as it fell and what it means, as in "[3][5] = 8: sure wound"."""
    shown = [] if throw.is_total else [dice_text(throw.dice)]
    shown += [str(sum(throw.dice))] if made.roll.row else []
    return f"{' = '.join(shown)}: {roll_meaning(made.roll, made.shot.target)}"


def _rolls(plan: Plan, dice: Sequence[int]) -> Iterator[tuple[int, ShotRoll]]:
    """Yields each roll after the count of dice used up to its end.

    Ones stand in for missing dice.
    """
    supply, used = chain(dice, repeat(1)), 0
    for shot in plan.shots:
        _effect, rolls = run_steps(shot.tables, lambda count: tuple(islice(supply, count)))
        for roll in rolls:
            used += len(roll.dice)
            yield used, ShotRoll(shot, roll)
