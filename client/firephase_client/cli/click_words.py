"""What click itself says, such as `Usage` and `Missing argument`, in the reader's language."""

import click

from firephase.locales import N_, _

TEXTS = (
    N_("Usage:"),
    N_("Options"),
    N_("Commands"),
    N_("Positional arguments"),
    N_("Show this message and exit."),
    N_("default: {default}"),
    N_("required"),
    N_("Try '{command} {option}' for help."),
    N_("Error: {message}"),
    N_("Error: invalid input"),
    N_("Error: The two entered values do not match."),
    N_("Repeat for confirmation"),
    N_("Aborted!"),
    N_("Missing command."),
    N_("Missing argument"),
    N_("Missing option"),
    N_("No such command {name!r}."),
    N_("No such option {name!r}."),
    N_("Option {name!r} does not take a value."),
    N_("Invalid value: {message}"),
    N_("Invalid value for {param_hint}: {message}"),
    N_("Choose from:\n\t{choices}"),
    N_("{value!r} is not a valid {number_type}."),
    N_("{value} is not in the range {range}."),
    N_("{name} {filename!r} does not exist."),
    N_("{name} {filename!r} is a file."),
    N_("{name} {filename!r} is not readable."),
    N_("Shell completion is not supported for Bash versions older than 4.4."),
    N_("Couldn't detect Bash version, shell completion is not supported."),
    # Those for one thing or for several
    N_("Did you mean {possibility}?"),
    N_("(Did you mean one of: {possibilities}?)"),
    N_("Got unexpected extra argument ({args})"),
    N_("Got unexpected extra arguments ({args})"),
    N_("Option {name!r} requires an argument."),
    N_("{value!r} is not one of {choices}."),
)
TYPES = (
    N_("integer"),
    N_("integer range"),
    N_("float range"),
    N_("path"),
    N_("directory"),
)


def translate_click(command: click.Group) -> None:
    """Gives click our catalogue. It would ask gettext, which knows only the locale."""
    from click import core, decorators, exceptions, formatting, parser, shell_completion, termui

    for module in (core, decorators, exceptions, formatting, parser, shell_completion, termui):
        vars(module).update(_=_, ngettext=_one_or_many)
    vars(click.types).update(_=_, ngettext=_one_or_many)
    for each in (command, *command.commands.values()):
        for parameter in each.params:
            if parameter.type.name in TYPES:
                parameter.type.name = _(parameter.type.name)


def _one_or_many(one: str, many: str, n: int) -> str:
    """click's two forms have different fields, so a language's own plural rule cannot choose."""
    return _(one if n == 1 else many)
