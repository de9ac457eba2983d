"""`--help` in the reader's language. Its texts are fixed at import, before that is known."""

import re
from collections.abc import Iterator
from inspect import cleandoc
from typing import Any

import click

from firephase.locales import _

_PLACEHOLDER = re.compile("[A-Z]{3,}")  # N and the like are the same in every language


def help_texts(command: Any) -> Iterator[tuple[object, str, str]]:
    """Each text of a command and its subcommands, after the object and attribute that hold it."""
    places = [(command, "help"), (command, "epilog"), *((p, "help") for p in command.params)]
    for owner, attribute in places:
        if (text := getattr(owner, attribute, None)) and not getattr(owner, "hidden", False):
            yield owner, attribute, cleandoc(text)
    for subcommand in getattr(command, "commands", {}).values():
        if not subcommand.hidden:
            yield from help_texts(subcommand)


def placeholders(command: click.Group) -> Iterator[str]:
    """The words in capitals that stand for what is typed, such as FILE."""
    for _owner, _attribute, text in _usage_texts(command):
        yield from _PLACEHOLDER.findall(text)


def translate_help(command: click.Group) -> None:
    """Puts every help text into the current language."""
    for owner, attribute, text in help_texts(command):
        setattr(owner, attribute, _(text))
    for subcommand in command.commands.values():  # in full, where click would cut it short
        subcommand.short_help = (subcommand.help or "").partition("\n")[0]


def translate_usage(command: click.Group) -> None:
    """The same for the placeholders, which an error names too."""
    for owner, attribute, text in _usage_texts(command):
        setattr(owner, attribute, _PLACEHOLDER.sub(lambda word: _(word[0]), text))


def _usage_texts(group: click.Group) -> Iterator[tuple[object, str, str]]:
    yield group, "subcommand_metavar", group.subcommand_metavar
    for command in (group, *(each for each in group.commands.values() if not each.hidden)):
        yield command, "options_metavar", command.options_metavar or ""
        for parameter in command.params:
            if parameter.metavar or isinstance(parameter, click.Argument):
                yield parameter, "metavar", parameter.make_metavar(click.Context(command))
