"""The `firephase` command itself, which loads a subcommand only when it is run or listed."""

from functools import cache
from importlib import import_module

import click

from firephase import __version__
from firephase_client.cli.help import translated
from firephase_client.cli.options import ascii_option, lang_option

# Each subcommand is the function of its own name in one of these modules of `commands/`.
_COMMANDS = {
    "analyse": ("analyse", "replay"),
    "battles": ("battles", "delete", "export", "forget", "readmit"),
    "check": ("check",),
    "completion": ("completion",),
    "discover": ("discover",),
    "missions": ("edit", "missions", "scenario"),
    "network": ("bot", "join", "watch"),
    "play": ("play",),
    "puzzles": ("puzzle", "puzzles"),
    "referee": ("odds", "resolve"),
    "serve": ("serve",),
    "shot": ("ruleset", "shot"),
    "simulate": ("simulate",),
    "verify": ("verify",),
}
MODULES = {name: module for module, names in _COMMANDS.items() for name in names}


@cache
def subcommand(name: str) -> click.Command:
    """Imports the subcommand, and gives it `--lang`. Its texts are in English, as written."""
    command: click.Command = getattr(import_module(f"{__package__}.commands.{MODULES[name]}"), name)
    return lang_option(command)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return translated(subcommand(cmd_name)) if cmd_name in MODULES else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand:  # click would look for a near name among the loaded ones only.
            raise click.NoSuchCommand(args[0], possibilities=list(MODULES), ctx=ctx) from None


@click.group(
    cls=_LazyGroup,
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
    if not context.invoked_subcommand:
        # A subcommand should not wait for the menu's modules.
        from firephase_client.launch.running import run_screen
        from firephase_client.ui.flows.menu import main_menu

        run_screen(main_menu)
