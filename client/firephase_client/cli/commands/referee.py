"""`firephase odds` and `resolve`, which referee a position that a scenario holds."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from msgspec.structs import replace

from firephase import Battle, Face, Refusal, plan_attack
from firephase.files.house_rules import with_house_rules
from firephase.files.rewriting import position_after
from firephase.locales import _
from firephase.plain import plain
from firephase.words.refusals import explain
from firephase_client.cli.dice import ask_for_dice, parse_dice, refuse, require_enough
from firephase_client.cli.options import (
    PATH,
    HouseRules,
    house_rules_option,
    json_option,
    rules_option,
)
from firephase_client.failure import Failure, require_new
from firephase_client.paper.shot import NoShot
from firephase_client.reports import resolve as report
from firephase_client.reports.columns import show, show_json
from firephase_client.reports.odds import survey, survey_json, survey_lines
from firephase_client.user.shelf import copy_mission, mission_file, open_position

position_argument = click.argument("scenario", help="A scenario file, or a built-in mission.")


@click.command()
@position_argument
@click.argument("attacker", required=False, help="A unit's id or cell.")
@click.argument("target", required=False, help="A unit's id, or a cell.")
@rules_option
@house_rules_option
@json_option
def odds(
    scenario: str,
    attacker: str | None,
    target: str | None,
    rules: Path | None,
    house_rules: HouseRules,
    as_json: bool,
) -> None:
    """Show the exact odds of each legal attack.

    With an attacker and a target, it also says why any other weapon cannot be used.

    \b
    Example:
      firephase odds farm.toml tank gunner
    """
    battle = Battle.start(with_house_rules(open_position(scenario, rules), house_rules))
    with _reporting_refusals(battle, as_json):
        found = survey(battle, attacker, target)
    if as_json:
        show_json(survey_json(found))
    else:
        show(survey_lines(found))


@click.command()
@position_argument
@click.argument("attacker", help="A unit's id or cell.")
@click.argument(
    "targets", nargs=-1, required=True, help="A unit, two for a machine gun, or a cell to throw at."
)
@click.option("--weapon", required=True, metavar="W", help="The weapon's id or name.")
@click.option(
    "--face",
    type=click.Choice(Face, case_sensitive=False),
    help="A vehicle's face, if not that of the sector.",
)
@click.option("--dice", metavar="3,3,6", help="Your own dice, in order. Else they are rolled here.")
@click.option("--ask", is_flag=True, help="Ask for each roll in turn.")
@click.option(
    "--write",
    type=PATH,
    metavar="FILE",
    help="Write the position after the attack. It may be the scenario's own file.",
)
@click.option("--force", is_flag=True, help="Let --write replace another file.")
@rules_option
@house_rules_option
@json_option
def resolve(
    scenario: str,
    attacker: str,
    targets: tuple[str, ...],
    weapon: str,
    face: Face | None,
    dice: str | None,
    ask: bool,
    write: Path | None,
    force: bool,
    rules: Path | None,
    house_rules: HouseRules,
    as_json: bool,
) -> None:
    """Referee one attack, roll by roll.

    No file is changed, unless --write names it.

    \b
    Example:
      firephase resolve farm.toml tank gunner --weapon khshal-gun --dice 5,2
    """
    thrown = None if dice is None else parse_dice(dice)
    position = open_position(scenario, rules)
    battle = Battle.start(with_house_rules(position, house_rules))
    if write and not force and not _is_same_file(scenario, write):
        require_new(write)
    stamp = write and _stamp(write)
    with _reporting_refusals(battle, as_json):
        order = report.order_named(battle, attacker, [*targets], weapon, face)
        plan = plan_attack(battle, order)
        if ask:
            show(report.attack_lines(battle, plan), stderr=True)
            thrown = ask_for_dice(plan, thrown or [], headings=True)
        if thrown is not None:
            require_enough(plan, thrown, report.unit_id, as_json)
        account = report.settle(battle, order, thrown)
    if as_json:
        show_json(report.account_json(account))
    elif ask:
        show([*report.result_lines(account), *report.spare_lines(account)])
    else:
        show(report.account_lines(account, plan))
    if write:  # last, so that a full disk does not cost the rolls
        if ask and not force and _stamp(write) != stamp:
            words = _("{file} has changed meanwhile, so the position was not written.")
            raise Failure(words.format(file=write))
        text = position_after(position, account.resolution.battle)
        copy_mission(replace(position, source=text), mission_file(scenario), write)
        show([_("Wrote the position to {file}").format(file=plain(str(write)))], stderr=as_json)


def _is_same_file(mission: str, file: Path) -> bool:
    own = mission_file(mission)
    return own is not None and os.path.realpath(own) == os.path.realpath(file)


def _stamp(file: Path) -> tuple[int, int] | None:
    """Returns a value that changes if another program writes the file while dice are thrown."""
    return (file.stat().st_mtime_ns, file.stat().st_size) if file.is_file() else None


@contextmanager
def _reporting_refusals(battle: Battle, as_json: bool) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refuse(refusal.why, explain(refusal, battle), as_json)
    except NoShot as misnamed:
        refuse(misnamed.why, str(misnamed), as_json)
