"""The options that say how things are shown, before a subcommand or after it."""

from typing import Annotated

import typer

from firephase_client.locales import LANGUAGES, _, set_language


class Asked:
    """What the command line asked for. It goes before the user's settings."""

    language: str | None = None
    ascii = False


def _language(code: str | None) -> str | None:
    if code:
        if code.lower() not in LANGUAGES:
            raise typer.BadParameter(
                _("the languages are {codes}").format(codes=", ".join(LANGUAGES))
            )
        Asked.language = code.lower()
        set_language(Asked.language)
    return code


def _ascii(asked: bool) -> bool:
    Asked.ascii |= bool(asked)
    return asked


Lang = Annotated[
    str | None,
    typer.Option("--lang", metavar="en|ru", callback=_language, help="The language to read."),
]
Ascii = Annotated[
    bool, typer.Option("--ascii", callback=_ascii, help="Draw frames and bars in ASCII too.")
]
