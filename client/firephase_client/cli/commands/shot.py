"""`firephase shot` and `ruleset`, which serve a game at a real table."""

import sys
from pathlib import Path
from typing import Any

import click

from firephase import Face, load_ruleset
from firephase.files.writing import write_file
from firephase.locales import _
from firephase.plain import plain
from firephase_client.cli.dice import ask_for_dice, parse_dice, refuse, require_enough
from firephase_client.cli.options import PATH, json_option, rules_option
from firephase_client.failure import require_new
from firephase_client.paper.lengths import (
    Length,
    distance_words,
    keep_scale,
    kept_scale,
    parse_distance,
    parse_scale,
    ruler,
)
from firephase_client.paper.shot import NoShot, Setup, table_shot, type_name
from firephase_client.reports import shot as report
from firephase_client.reports.columns import show, show_json
from firephase_client.reports.naming import type_named, weapon_of
from firephase_client.reports.resolve import RefereedAttack
from firephase_client.reports.shot import sheet_lines
from firephase_client.user.shelf import open_ruleset

scale_option = click.option(
    "--scale", metavar="WIDTH", help="Of one cell, as in 2.5cm or 1in. It is kept for next time."
)


def complete_type(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    """Offers a shell the built-in types that begin as typed."""
    return [kind for kind in load_ruleset().types if kind.startswith(typed)]


def scale_meant(typed: str | None) -> Length:
    """Returns the typed scale, and keeps it for next time. With none, it returns the kept one."""
    if typed is None:
        return kept_scale()
    try:
        scale = parse_scale(typed)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--scale") from None
    keep_scale(scale)
    return scale


@click.command()
@click.argument("attacker_type", shell_complete=complete_type, help="A type's id or name.")
@click.argument("target_type", shell_complete=complete_type, help="A type's id or name.")
@click.option(
    "--distance", required=True, metavar="D", help="From centre to centre: 7.5 cells, 30cm or 12in."
)
@scale_option
@click.option("--weapon", metavar="W", help="By default, the first that can harm the target.")
@click.option("--commander", is_flag=True, help="A friendly commander is near the attacker.")
@click.option(
    "--wounds", default=0, type=click.IntRange(0), metavar="N", help="The target's, or its damage."
)
@click.option(
    "--face",
    type=click.Choice(Face, case_sensitive=False),
    help="The face of a vehicle that is struck; by default its front.",
)
@click.option("--off-sector", is_flag=True, help="The attacker is outside that face's sector.")
@click.option("--cover", is_flag=True, help="The target is in cover: a house rule, not the book's.")
@click.option("--odds", "only_odds", is_flag=True, help="Show the odds, and ask for no dice.")
@click.option("--dice", metavar="3,3,6", help="Your dice, in order. Else it asks for each roll.")
@rules_option
@json_option
def shot(
    attacker_type: str,
    target_type: str,
    distance: str,
    scale: str | None,
    weapon: str | None,
    only_odds: bool,
    dice: str | None,
    rules: Path | None,
    as_json: bool,
    **circumstances: Any,
) -> None:
    """Referee one shot at a real table, with no map.

    It shows the odds, then asks for each roll. `ruleset --sheet` lists the types.

    \b
    Example:
      firephase shot empire-at-gunner khshal --distance 6 --face rear --odds
      firephase shot rifleman smg --distance 20cm --commander
    """
    thrown, width = None if dice is None else parse_dice(dice), scale_meant(scale)
    try:
        length = parse_distance(distance)
        cells = ruler(length.cells(width))
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--distance") from None
    ruleset = open_ruleset(rules) or load_ruleset()
    try:
        attacker, target = type_named(ruleset, attacker_type), type_named(ruleset, target_type)
        arms = None if weapon is None else weapon_of(ruleset, attacker, weapon)
        setup = Setup(attacker, target, cells, arms, **circumstances)
        made = table_shot(ruleset, setup)
    except NoShot as refusal:
        refuse(refusal.why, str(refusal), as_json)

    if not as_json:
        show(report.odds_lines(made, distance_words(length, width)))
    if only_odds:
        return show_json(report.odds_json(made, cells)) if as_json else None
    if asking := thrown is None and bool(sys.stdin) and sys.stdin.isatty():
        click.echo(err=True)
        thrown = ask_for_dice(made.plan, [], headings=len(made.plan.shots) > 1)
    require_enough(made.plan, thrown := thrown or [], type_name, as_json)
    resolution = made.resolve(thrown)
    account = RefereedAttack(made.battle, resolution, thrown[resolution.dice_used :])
    if as_json:
        return show_json(report.result_json(made, cells, account))
    return show(report.result_lines(made, account, with_rolls=not asking))


@click.command()
@click.argument(
    "file",
    required=False,
    type=PATH,
    help="Where to write the copy. With --sheet, a ruleset to print.",
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@click.option("--sheet", "as_sheet", is_flag=True, help="Print the tables as a reference sheet.")
@scale_option
def ruleset(file: Path | None, force: bool, as_sheet: bool, scale: str | None) -> None:
    """Copy the built-in ruleset to edit, or print a reference sheet.

    Pass the copy to other commands with --rules.

    \b
    Example:
      firephase ruleset book.toml
    """
    if as_sheet:
        tables = open_ruleset(file) or load_ruleset()
        show(sheet_lines(tables, None if scale is None else scale_meant(scale)))
        return
    if file is None or scale is not None:
        raise click.UsageError(
            _("Name a FILE to write, or ask for the --sheet. Only a sheet has a --scale.")
        )
    if not force:
        require_new(file)
    write_file(file, load_ruleset().source.encode())
    words = _("Wrote {file}. Edit its tables, then pass it with --rules {file}")
    show([words.format(file=plain(str(file)))])
