"""The `--house-rules` option."""

import click

from firephase.rules.model.house_rules import HouseRule

HouseRules = tuple[HouseRule, ...] | None
"""Its value. None leaves a mission with its own."""


def _parse(_context: click.Context, _option: click.Parameter, typed: str | None) -> HouseRules:
    if typed is None:
        return None
    from firephase.files.house_rules import house_rules_named

    try:
        return house_rules_named(typed)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _complete(_context: click.Context, _option: click.Parameter, typed: str) -> list[str]:
    before, comma, last = typed.rpartition(",")
    return [before + comma + rule for rule in HouseRule if rule.startswith(last)]


house_rules_option = click.option(
    "--house-rules",
    metavar="LIST",
    callback=_parse,
    shell_complete=_complete,
    help="Ours, not the book's: any of cover,overwatch,mutual-lines, or all, or none.",
)
