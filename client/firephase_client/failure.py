"""How a command ends when it cannot do what was asked, or the user does not agree to it."""

import sys
from pathlib import Path

import click

from firephase.locales import _
from firephase.plain import plain


class Failure(Exception):
    """What went wrong, in words for the user. It ends a command with one line and status 1."""


def warn(trouble: object) -> None:
    """Tells the user of something that does not end the command."""
    print(f"firephase: {plain(str(trouble))}", file=sys.stderr)


def require_yes(question: str, text: str, flag: str) -> None:
    """Raises `Failure` unless the user says yes. With no terminal, it names the `flag` to add."""
    if not sys.stdin.isatty():
        raise Failure(f"{question} {text} " + _("Add {flag} to go on.").format(flag=flag))
    if not click.confirm(f"{text}\n{question}", err=True):
        raise Failure(_("Nothing was changed."))


def require_new(file: Path) -> None:
    """Raises `Failure`, which names `--force`, if writing the file would replace another."""
    if file.is_file():
        words = _("{file} exists already. Pick another name, or replace it with --force.")
        raise Failure(words.format(file=file))
