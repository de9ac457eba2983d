"""The options and arguments that several commands share."""

from functools import partial
from pathlib import Path

import click

from firephase import Side
from firephase.bots import LEVELS
from firephase.files.house_rules import house_rules_named
from firephase.files.missions import BUILT_IN_IDS, GENERATED_IDS
from firephase.generator.sizes import DAILY
from firephase.locales import LANGUAGES, _, language_meant, set_language
from firephase.plain import plain
from firephase.rules.model.scenario import HouseRule
from firephase_client.failure import Failure
from firephase_client.launch.asked import Asked
from firephase_client.user.saved_armies import ArmyFile
from firephase_client.user.shelf import shelved

PATH = click.Path(path_type=Path)

HouseRules = tuple[HouseRule, ...] | None
"""The value of `--house-rules`. None leaves a mission with its own."""


class _Language(click.Choice[str]):
    """A language's code, which may be typed in any way that the settings would take."""

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return language_meant(str(choice)) or str(choice)


def complete_mission(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    """Offers a shell the missions that begin as typed, including the user's own."""
    missions = (*BUILT_IN_IDS, *GENERATED_IDS, DAILY, *sorted(shelved()))
    return [mission for mission in missions if mission.startswith(typed)]


def complete_level(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    return [level for level in LEVELS if level.startswith(typed)]


def _require_text(
    _context: click.Context, _parameter: click.Parameter, typed: str | None
) -> str | None:
    """Python passes on bytes that are not UTF-8 as surrogates, which no message can carry."""
    if typed and any("\ud800" <= character <= "\udfff" for character in typed):
        raise Failure(_("{text} is not in this terminal's encoding.").format(text=plain(typed)))
    return typed


def _set_language(_context: click.Context, _option: click.Parameter, code: str | None) -> None:
    if code:
        Asked.language = code
        set_language(code)


def _set_ascii(_context: click.Context, _option: click.Parameter, asked: bool) -> None:
    Asked.ascii |= asked


def _read_army(
    _context: click.Context, _option: click.Parameter, path: Path | None
) -> ArmyFile | None:
    return ArmyFile(path) if path else None


def _parse_house_rules(
    _context: click.Context, _option: click.Parameter, typed: str | None
) -> HouseRules:
    if typed is None:
        return None
    try:
        return house_rules_named(typed)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _complete_house_rules(
    _context: click.Context, _option: click.Parameter, typed: str
) -> list[str]:
    before, comma, last = typed.rpartition(",")
    return [before + comma + rule for rule in HouseRule if rule.startswith(last)]


rules_option = click.option(
    "--rules", type=PATH, metavar="FILE", help="A ruleset file, in place of the built-in one."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
address_argument = click.argument(
    "address", help="host, host:port, [::1]:port, or an ssh://, ws:// or wss:// URL."
)
mission_argument = click.argument(
    "mission", shell_complete=complete_mission, help="A mission's id, or a scenario file."
)
mission_option = click.option(
    "--mission",
    callback=_require_text,
    metavar="M",
    shell_complete=complete_mission,
    help="For a new battle: a mission's id, or a file.",
)
side_option = click.option(
    "--side", type=click.Choice(Side, case_sensitive=False), help="The side to play."
)
name_option = click.option(
    "--name", metavar="N", callback=_require_text, help="What others call you."
)
battle_argument = partial(
    click.argument, "battle", callback=_require_text, help="The battle's name."
)
lang_option = click.option(
    "--lang",
    type=_Language(list(LANGUAGES)),
    callback=_set_language,
    expose_value=False,
    help="The language to read.",
)
ascii_option = click.option(
    "--ascii",
    is_flag=True,
    callback=_set_ascii,
    expose_value=False,
    help="Draw frames and bars in ASCII too.",
)
army_option = partial(click.option, type=PATH, metavar="FILE", callback=_read_army)
own_army_option = army_option("--army", help="An army file, for a mission with deployment.")
house_rules_option = click.option(
    "--house-rules",
    metavar="LIST",
    callback=_parse_house_rules,
    shell_complete=_complete_house_rules,
    help="In place of the mission's own: any of cover,overwatch,mutual-lines, all or none.",
)
record_argument = click.argument("file", type=PATH, help="A record, in JSON Lines.")
