"""The reader's language."""

import gettext
import os
from collections.abc import Mapping
from pathlib import Path

LANGUAGES = {"en": "English", "ru": "Русский"}

_language = "en"
_catalogue = gettext.NullTranslations()


def set_language(code: str) -> None:
    global _language, _catalogue
    _language = code
    _catalogue = gettext.translation("firephase", Path(__file__).parent, [code], fallback=True)


def language() -> str:
    return _language


def system_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value[:2] if value[:2] in LANGUAGES else "en"
    return "en"


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(one: str, many: str, n: int) -> str:
    """With `{n}` left for the caller to fill in."""
    return _catalogue.ngettext(one, many, n)


def pgettext(context: str, message: str) -> str:
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Marks a text for the catalogue, to be translated by `_` when it is shown."""
    return message


def pick(texts: Mapping[str, str]) -> str:
    """From a file's text in several languages."""
    return texts.get(_language) or texts.get("en") or next(iter(texts.values()), "")
