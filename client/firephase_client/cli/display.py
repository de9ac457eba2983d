"""The options that say how things are shown, before a subcommand or after it."""

import click

from firephase.locales import LANGUAGES, set_language
from firephase_client.launch.asked import Asked


def _language(_context: click.Context, _option: click.Parameter, code: str | None) -> None:
    if code:
        Asked.language = code
        set_language(code)


def _ascii(_context: click.Context, _option: click.Parameter, asked: bool) -> None:
    Asked.ascii |= asked


lang_option = click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    callback=_language,
    expose_value=False,
    help="The language to read.",
)
ascii_option = click.option(
    "--ascii",
    is_flag=True,
    callback=_ascii,
    expose_value=False,
    help="Draw frames and bars in ASCII too.",
)
