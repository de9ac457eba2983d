"""Getting a person's dice, from `--dice` or roll by roll, or telling him that none are needed."""

import re
import sys
from typing import Any, NoReturn

import click

from firephase.locales import _
from firephase.rules.combat.targeting import Plan
from firephase.rules.model.refusals import Why
from firephase.words.narration import Namer, step_name
from firephase_client.failure import Failure
from firephase_client.paper import rolls
from firephase_client.reports.columns import Words, dim, flowed, show, show_json
from firephase_client.reports.resolve import shot_heading


def parse_dice(typed: str) -> list[int]:
    """Reads the value of `--dice`."""
    dice = [die for die in re.split(r"[\s,;]+", typed) if die]
    for die in dice:
        if not re.fullmatch("[1-6]", die):
            words = _("{die} is not a die. Give each one by itself, from 1 to 6, as in 3,3,6.")
            raise click.BadParameter(words.format(die=repr(die)), param_hint="--dice")
    return list(map(int, dice))


def refuse(why: Why, message: str, as_json: bool) -> NoReturn:
    """Ends the command, since the attack cannot be made."""
    if not as_json:
        raise Failure(f"{message} [{why}]") from None
    show_json({"refused": why, "message": message})
    raise SystemExit(1) from None


def require_enough(plan: Plan, dice: list[int], name: Namer, as_json: bool) -> None:
    """Raises `Failure`, which says what roll comes next, unless the dice settle the attack."""
    if not (due := rolls.next_roll(plan, dice)):
        return
    step, count = due.roll.step, len(due.roll.dice)
    what = (
        _("one die, needs {needs}+").format(needs=due.roll.needs) if count == 1 else _("two dice")
    )
    words = _(
        "Too few dice: the attack needs more than the {given} given. "
        "Next, against {target}: {step}, {what}. Add to --dice."
    )
    message = words.format(
        given=len(dice), target=name(due.shot.target), step=step_name(step), what=what
    )
    if as_json:
        following: dict[str, Any] = {"target": due.shot.target.id, "step": step, "dice": count}
        following |= {"needs": due.roll.needs, "row": due.roll.row}
        show_json({"error": "too-few-dice", "message": message, "next": following})
    raise Failure(message)


def ask_for_dice(plan: Plan, given: list[int], *, headings: bool) -> list[int]:
    """Asks for each roll that `given` leaves open, and says what it means.

    It talks on stderr, so that stdout holds the result alone. At the end of the input it returns
    the dice that it has.
    """
    dice: list[int] = []
    shot = None
    while due := rolls.next_roll(plan, dice):
        if headings and due.shot is not shot:
            _tell("", *shot_heading(shot := due.shot))
        count = len(due.roll.dice)
        if len(given) >= count:
            throw, given = rolls.Throw((*given[:count],)), given[count:]
            _tell(f"  {rolls.roll_wanted(due.roll)}")
        elif asked := _ask(due):
            throw, given = asked, []
        else:
            break
        dice += throw.dice
        _tell(f"    {rolls.throw_words(rolls.rolls_made(plan, dice)[-1], throw)}")
    return dice + given


def _ask(due: rolls.ShotRoll) -> rolls.Throw | None:
    if key := rolls.row_key(due):
        _tell(*map(dim, flowed(key)))
    while True:
        click.echo(f"  {rolls.roll_wanted(due.roll)}: ", nl=False, err=True)
        typed = sys.stdin.buffer.readline().decode(errors="replace") if sys.stdin else ""
        if not (typed and sys.stdin.isatty()):  # no Enter was shown
            click.echo(err=True)
        if not typed:
            return None
        try:
            return rolls.parse_throw(typed, len(due.roll.dice))
        except ValueError as error:
            _tell(f"    {error}")


def _tell(*lines: Words) -> None:
    show(lines, stderr=True)
