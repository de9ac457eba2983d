"""The command itself, and what its subcommands share."""

from functools import partial
from pathlib import Path

import click

from firephase import Side, __version__, mission_ids
from firephase.files.missions import generated_ids
from firephase.locales import _
from firephase.plain import plain
from firephase_client.cli.display import ascii_option, lang_option
from firephase_client.failure import Failure
from firephase_client.hosting.on_demand import open_hosting
from firephase_client.launch.asked import Asked


@click.group(
    invoke_without_command=True,
    epilog="Example: firephase play skirmish",
    context_settings={"show_default": True, "max_content_width": 100},
)
@click.version_option(__version__, message="firephase %(version)s", help="Print the version.")
@lang_option
@ascii_option
@click.pass_context
def app(context: click.Context) -> None:
    """A two-player tactics game for the terminal. With no command, it opens the menu."""
    Asked.open_hosting = open_hosting
    if not context.invoked_subcommand:
        from firephase_client.hosting.playing import open_menu
        from firephase_client.launch.running import run

        run(open_menu())


def complete_mission(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    """The missions that begin as typed, the shelf's among them, for a shell to offer."""
    from firephase_client.user.shelf import shelved

    missions = (*mission_ids(), *generated_ids(), *sorted(shelved()))
    return [mission for mission in missions if mission.startswith(typed)]


def complete_level(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    """The bots' levels that begin as typed, for a shell to offer."""
    from firephase.bots import LEVELS

    return [level for level in LEVELS if level.startswith(typed)]


def _text(_context: click.Context, _parameter: click.Parameter, typed: str | None) -> str | None:
    """Python passes on bytes that are not UTF-8 as surrogates, which no message can carry."""
    if typed and any("\ud800" <= character <= "\udfff" for character in typed):
        raise Failure(_("{text} is not in this terminal's encoding.").format(text=plain(typed)))
    return typed


rules_option = click.option(
    "--rules",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A ruleset file, in place of the built-in one.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
address_argument = click.argument(
    "address", help="host, host:port, [::1]:port, or an ssh://, ws:// or wss:// URL."
)
mission_option = click.option(
    "--mission",
    callback=_text,
    metavar="M",
    shell_complete=complete_mission,
    help="For a new battle: a mission's id, or a file.",
)
side_option = click.option(
    "--side", type=click.Choice(Side, case_sensitive=False), help="The side to play."
)
name_option = click.option("--name", metavar="N", callback=_text, help="What others call you.")
battle_argument = partial(click.argument, "battle", callback=_text, help="The battle's name.")
