"""The question that a command asks before it replaces or deletes something."""

import sys

import click

from firephase.locales import _
from firephase_client.failure import Failure


def require_yes(question: str, text: str, flag: str) -> None:
    """Raises `Failure` unless the user says yes. With no terminal, it names the `flag` to add."""
    if not sys.stdin.isatty():
        raise Failure(f"{question} {text} " + _("Add {flag} to go on.").format(flag=flag))
    if not click.confirm(f"{text}\n{question}", err=True):
        raise Failure(_("Nothing was changed."))
