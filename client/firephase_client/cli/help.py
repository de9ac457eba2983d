"""A command's help and usage line in the reader's language."""

import re
from collections.abc import Iterator
from copy import copy
from inspect import cleandoc
from typing import TypeVar

import click

from firephase.locales import _, language

_Command = TypeVar("_Command", bound=click.Command)
_Texts = Iterator[tuple[object, str, str]]  # Each text follows the object and attribute with it.

_PLACEHOLDER = re.compile("[A-Z]{3,}")  # N and the like are the same in every language.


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
