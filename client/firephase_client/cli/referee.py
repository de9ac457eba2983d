"""The commands for the paper game and its files: odds, resolve, check and ruleset."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from firephase import Battle, Face, Refusal, load_mission, load_ruleset
from firephase.locales import _
from firephase_client.cli.common import app, json_option, rules_option
from firephase_client.failure import Failure

position_argument = click.argument("scenario", help="A scenario file, or a built-in mission.")


@app.command()
@position_argument
@click.argument("attacker", required=False, help="A unit's id or cell.")
@click.argument("target", required=False, help="A unit's id, or a cell.")
@rules_option
@json_option
def odds(
    scenario: str, attacker: str | None, target: str | None, rules: Path | None, as_json: bool
) -> None:
    """Show the exact odds of each legal attack.

    With an attacker and a target, it also says why any other weapon cannot be used.

    \b
    Example:
      firephase odds farm.toml tank gunner
    """
    from firephase_client.reports.columns import show, show_json
    from firephase_client.reports.odds import survey, survey_json, survey_lines

    battle = _position(scenario, rules)
    with _reporting_refusals(battle, as_json):
        found = survey(battle, attacker, target)
    if as_json:
        show_json(survey_json(found))
    else:
        show(survey_lines(found))


@app.command()
@position_argument
@click.argument("attacker", help="A unit's id or cell.")
@click.argument(
    "targets", nargs=-1, required=True, help="A unit, two for a machine gun, or a cell to throw at."
)
@click.option("--weapon", required=True, metavar="ID", help="The weapon, as `odds` names it.")
@click.option(
    "--face",
    type=click.Choice(Face, case_sensitive=False),
    help="A vehicle's face, if not that of the sector.",
)
@click.option("--dice", metavar="3,3,6", help="Your own dice, in order. Else they are rolled here.")
@rules_option
@json_option
def resolve(
    scenario: str,
    attacker: str,
    targets: tuple[str, ...],
    weapon: str,
    face: Face | None,
    dice: str | None,
    rules: Path | None,
    as_json: bool,
) -> None:
    """Referee one attack, roll by roll.

    The file is not changed.

    \b
    Example:
      firephase resolve farm.toml tank gunner --weapon khshal-gun --dice 5,2
    """
    from firephase import OutOfDice
    from firephase_client.reports.columns import show, show_json
    from firephase_client.reports.resolve import account_json, account_lines, order_named, settle

    thrown = None if dice is None else _dice(dice)
    battle = _position(scenario, rules)
    try:
        with _reporting_refusals(battle, as_json):
            account = settle(
                battle, order_named(battle, attacker, [*targets], weapon, face), thrown
            )
    except OutOfDice:
        words = _("Too few dice: the attack needs more than the {given} given. Add to --dice.")
        message = words.format(given=len(thrown or ()))
        if as_json:
            show_json({"error": "too-few-dice", "message": message})
        raise Failure(message) from None
    if as_json:
        show_json(account_json(account))
    else:
        show(account_lines(account))


@app.command()
@click.argument("file", help="A scenario or a ruleset, or a built-in mission.")
@rules_option
def check(file: str, rules: Path | None) -> None:
    """Validate a scenario or a ruleset, and draw a scenario's map.

    \b
    Example:
      firephase check farm.toml --rules book.toml
    """
    from firephase_client.reports.check import inspect
    from firephase_client.reports.columns import show

    show(inspect(file, load_ruleset(rules)))


@app.command()
@click.argument("file", type=click.Path(path_type=Path), help="Where to write the copy.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def ruleset(file: Path, force: bool) -> None:
    """Write a copy of the built-in ruleset, to edit and pass to --rules.

    \b
    Example:
      firephase ruleset book.toml
    """
    from firephase.files.writing import write_file
    from firephase.plain import plain
    from firephase_client.reports.columns import show

    if file.exists() and not force:
        words = _("{file} exists already. Pick another name, or replace it with --force.")
        raise Failure(words.format(file=file))
    write_file(file, load_ruleset().source.encode())
    words = _("Wrote {file}. Edit its tables, then pass it with --rules {file}")
    show([words.format(file=plain(str(file)))])


def _position(scenario: str, rules: Path | None) -> Battle:
    return Battle.start(load_mission(scenario, load_ruleset(rules)))


def _dice(typed: str) -> list[int]:
    dice = [die for die in re.split(r"[\s,;]+", typed) if die]
    for die in dice:
        if not re.fullmatch("[1-6]", die):
            words = _("{die} is not a die. Give each one by itself, from 1 to 6, as in 3,3,6.")
            raise click.BadParameter(words.format(die=repr(die)), param_hint="--dice")
    return list(map(int, dice))


@contextmanager
def _reporting_refusals(battle: Battle, as_json: bool) -> Iterator[None]:
    from firephase_client.reports.columns import show_json
    from firephase_client.reports.naming import refusal_message

    try:
        yield
    except Refusal as refusal:
        message = refusal_message(refusal, battle)
        if not as_json:
            raise Failure(f"{message} [{refusal.why}]") from None
        show_json({"refused": refusal.why, "message": message})
        raise SystemExit(1) from None
