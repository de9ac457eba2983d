"""`--help` in the reader's language. Its texts are fixed at import, before that is known."""

from collections.abc import Iterator, Sequence
from inspect import cleandoc
from itertools import pairwise
from typing import Any

import click

from firephase.locales import LANGUAGES, _, set_language


def help_texts(command: Any) -> Iterator[tuple[object, str, str]]:
    """Each text of a command and its subcommands, after the object and attribute that hold it."""
    places = [(command, "help"), (command, "epilog"), *((p, "help") for p in command.params)]
    for owner, attribute in places:
        if (text := getattr(owner, attribute, None)) and not getattr(owner, "hidden", False):
            yield owner, attribute, cleandoc(text)
    for subcommand in getattr(command, "commands", {}).values():
        if not subcommand.hidden:
            yield from help_texts(subcommand)


def translate_help(command: click.Group, arguments: Sequence[str]) -> None:
    """Puts every help text into the language that `--lang` names, or else the current one."""
    words = [word for argument in arguments for word in argument.lower().split("=")]
    for option, code in pairwise(words):
        if option == "--lang" and code in LANGUAGES:
            set_language(code)
    for owner, attribute, text in help_texts(command):
        setattr(owner, attribute, _(text))
    for subcommand in command.commands.values():  # in full, where click would cut it short
        subcommand.short_help = (subcommand.help or "").partition("\n")[0]
