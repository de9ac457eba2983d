"""A command's help, its usage line and click's own words, in the reader's language."""

import re
from collections.abc import Iterator
from copy import copy
from inspect import cleandoc
from typing import TypeVar

import click

from firephase.locales import N_, N_plural, _, language

_Command = TypeVar("_Command", bound=click.Command)
_Texts = Iterator[tuple[object, str, str]]  # Each text follows the object and attribute with it.

_PLACEHOLDER = re.compile("[A-Z]{3,}")  # N and the like are the same in every language.


# What click itself says, listed so that our catalogue has it. click asks gettext for it.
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
    N_("integer"),
    N_("integer range"),
    N_("float range"),
    N_("path"),
    N_("directory"),
)
PLURALS = (
    N_plural("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    N_plural("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    N_plural(
        "Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."
    ),
    N_plural("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
)


def translated(original: _Command) -> _Command:
    """Returns a copy of the command with its texts in the current language."""
    command = copy(original)
    command.params = [copy(parameter) for parameter in original.params]
    for owner, attribute, text in _help_texts(command):
        setattr(owner, attribute, _(text))
    command.short_help = (command.help or "").partition("\n")[0]  # click would cut it short.
    if language() != "en":
        for owner, attribute, text in _usage_texts(command):
            setattr(owner, attribute, _PLACEHOLDER.sub(lambda word: _(word[0]), text))
        for parameter in command.params:  # An error names the type, and click leaves it English.
            if isinstance(parameter.type, click.types.IntParamType | click.types.FloatParamType):
                parameter.type = copy(parameter.type)
                parameter.type.name = _(parameter.type.name)
    return command


def texts_of(command: click.Command) -> Iterator[str]:
    """Yields what the catalogue needs for a command: its help, and placeholders such as FILE."""
    yield from (text for _owner, _attribute, text in _help_texts(command))
    for _owner, _attribute, text in _usage_texts(command):
        yield from _PLACEHOLDER.findall(text)


def _help_texts(command: click.Command) -> _Texts:
    places = [(command, "help"), (command, "epilog"), *((p, "help") for p in command.params)]
    for owner, attribute in places:
        if (text := getattr(owner, attribute, None)) and not getattr(owner, "hidden", False):
            yield owner, attribute, cleandoc(text)


def _usage_texts(command: click.Command) -> _Texts:
    if isinstance(command, click.Group):
        yield command, "subcommand_metavar", command.subcommand_metavar
    yield command, "options_metavar", command.options_metavar or ""
    for parameter in command.params:
        if parameter.metavar or isinstance(parameter, click.Argument):
            yield parameter, "metavar", parameter.make_metavar(click.Context(command))
