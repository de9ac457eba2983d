"""The commands for the paper game and its files: odds, resolve, check and ruleset."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from msgspec.structs import replace

from firephase import Battle, Face, Refusal, load_ruleset
from firephase.locales import _
from firephase.plain import plain
from firephase_client.cli.common import app, json_option, rules_option
from firephase_client.cli.display import lang_option
from firephase_client.cli.house_rules import HouseRules, house_rules_option
from firephase_client.cli.shot import scale_meant, scale_option
from firephase_client.failure import Failure
from firephase_client.user.shelf import copy_mission, mission_file, open_mission, open_ruleset

position_argument = click.argument("scenario", help="A scenario file, or a built-in mission.")


@app.command()
@position_argument
@click.argument("attacker", required=False, help="A unit's id or cell.")
@click.argument("target", required=False, help="A unit's id, or a cell.")
@rules_option
@house_rules_option
@json_option
@lang_option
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
    from firephase.files.house_rules import with_house_rules
    from firephase_client.reports.columns import show, show_json
    from firephase_client.reports.odds import survey, survey_json, survey_lines

    battle = Battle.start(with_house_rules(open_mission(scenario, rules), house_rules))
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
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write the position after the attack. It may be the scenario's own file.",
)
@click.option("--force", is_flag=True, help="Let --write replace another file.")
@rules_option
@house_rules_option
@json_option
@lang_option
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
    from firephase import plan_attack
    from firephase.files.house_rules import with_house_rules
    from firephase_client.cli.dice import ask_for_dice, parse_dice, require_enough
    from firephase_client.reports import resolve as report
    from firephase_client.reports.columns import show, show_json

    thrown = None if dice is None else parse_dice(dice)
    position = open_mission(scenario, rules)
    battle = Battle.start(with_house_rules(position, house_rules))
    if write and not force and not _is_same_file(scenario, write):
        _require_new(write)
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
        from firephase.files.positions import position_after

        if ask and not force and _stamp(write) != stamp:
            words = _("{file} has changed meanwhile, so the position was not written.")
            raise Failure(words.format(file=write))
        text = position_after(position.source, battle, account.resolution.battle)
        copy_mission(replace(position, source=text), mission_file(scenario), write)
        show([_("Wrote the position to {file}").format(file=plain(str(write)))], stderr=as_json)


@app.command()
@click.argument("file", help="A scenario, ruleset, army, record or settings, or a mission's id.")
@rules_option
@lang_option
def check(file: str, rules: Path | None) -> None:
    """Validate any of the game's files, and draw a scenario's map.

    \b
    Example:
      firephase check farm.toml --rules book.toml
    """
    from firephase_client.cli.records import verify
    from firephase_client.reports.any_file import inspect_file, is_a_record
    from firephase_client.reports.columns import show

    if (path := mission_file(file)) and is_a_record(path):
        click.get_current_context().invoke(verify, file=path)
    else:
        show(inspect_file(file, open_ruleset(rules)))


@app.command()
@click.argument(
    "file",
    required=False,
    type=click.Path(path_type=Path),
    help="Where to write the copy. With --sheet, a ruleset to print.",
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@click.option("--sheet", "as_sheet", is_flag=True, help="Print the tables as a reference sheet.")
@scale_option
@lang_option
def ruleset(file: Path | None, force: bool, as_sheet: bool, scale: str | None) -> None:
    """Copy the built-in ruleset to edit, or print a reference sheet.

    Pass the copy to other commands with --rules.

    \b
    Example:
      firephase ruleset book.toml
    """
    from firephase.files.writing import write_file
    from firephase_client.reports.columns import show
    from firephase_client.reports.shot import sheet_lines

    if as_sheet:
        show(
            sheet_lines(
                open_ruleset(file) or load_ruleset(), None if scale is None else scale_meant(scale)
            )
        )
        return
    if file is None or scale is not None:
        raise click.UsageError(
            _("Name a FILE to write, or ask for the --sheet. Only a sheet has a --scale.")
        )
    if not force:
        _require_new(file)
    write_file(file, load_ruleset().source.encode())
    words = _("Wrote {file}. Edit its tables, then pass it with --rules {file}")
    show([words.format(file=plain(str(file)))])


def _is_same_file(mission: str, file: Path) -> bool:
    own = mission_file(mission)
    return own is not None and os.path.realpath(own) == os.path.realpath(file)


def _stamp(file: Path) -> tuple[int, int] | None:
    """What shows that another program wrote the file while the dice were being thrown."""
    return (file.stat().st_mtime_ns, file.stat().st_size) if file.is_file() else None


def _require_new(file: Path) -> None:
    if file.exists():
        words = _("{file} exists already. Pick another name, or replace it with --force.")
        raise Failure(words.format(file=file))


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
