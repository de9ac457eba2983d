"""The reader's language."""

import gettext
import os
import re
import sys
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "ru": "Русский"}

_ALSO_CALLED = {"en": ("английский",), "ru": ("russian",)}
_DOMAIN, _FOLDER = "firephase", Path(__file__).parent
_OUR_CHOICE = "@firephase"  # It marks the entry of LANGUAGE that `share_catalogue` has added.

_language = "en"
_readers_language: ContextVar[str | None] = ContextVar("language", default=None)


def set_language(code: str) -> None:
    """Makes this the language of every text from now on."""
    global _language
    _language = code


@contextmanager
def reading(code: str) -> Iterator[None]:
    """Texts are in this language meanwhile, but not those of other threads or tasks."""
    before = _readers_language.set(code)
    try:
        yield
    finally:
        _readers_language.reset(before)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation(_DOMAIN, _FOLDER, [code], fallback=True)


def language() -> str:
    return _readers_language.get() or _language


def language_meant(typed: str) -> str | None:
    """Returns the code that `ru_RU.UTF-8`, `rus`, `Russian` or `Русский` stands for, if any."""
    word = re.split(r"[\W_]", unicodedata.normalize("NFKC", typed).strip().casefold())[0]
    for code, own_name in LANGUAGES.items() if len(word) > 1 else ():
        names = (code, own_name.casefold(), *_ALSO_CALLED.get(code, ()))
        if any(name.startswith(word) for name in names):
            return code
    return None


def system_language() -> str:
    """Returns the first language that we speak from LANGUAGE and then the locale, or English."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    wanted = (*_listed_languages(), locale or _windows_locale())
    codes = (re.split("[-_.@]", name)[0].lower() for name in wanted)
    return next((code for code in codes if code in LANGUAGES), "en")


def share_catalogue() -> None:
    """Makes libraries that ask gettext, as click does, speak the current language.

    gettext takes its language only from the environment. The entry that is added there is marked,
    so that `system_language` still gives the user's own, in this process and in its children.
    """
    gettext.bindtextdomain(_DOMAIN, _FOLDER)
    gettext.textdomain("messages" if language() == "en" else _DOMAIN)
    if language() != "en":
        os.environ["LANGUAGE"] = ":".join([language() + _OUR_CHOICE, *_listed_languages()])


def _listed_languages() -> list[str]:
    listed = os.environ.get("LANGUAGE", "").split(":")
    return [name for name in listed if name and not name.endswith(_OUR_CHOICE)]


def _windows_locale() -> str:
    """Asks Windows for its language, since it sets none of those variables."""
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        return windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def ngettext(one: str, many: str, n: int) -> str:
    """Returns the form for this number, with `{n}` left for the caller to fill in."""
    return _catalogue(language()).ngettext(one, many, n)


def pgettext(context: str, message: str) -> str:
    """Translates a text whose translation depends on where it stands."""
    return _catalogue(language()).pgettext(context, message)


def N_(message: str) -> str:
    """Marks a text for the catalogue, to be translated by `_` when it is shown."""
    return message


def N_plural(one: str, many: str) -> tuple[str, str]:
    """Marks for the catalogue a text that a library passes to `ngettext`."""
    return one, many


def pick(texts: Mapping[str, str]) -> str:
    """Picks the reader's language from a file's text in several, or else English, or any."""
    return texts.get(language()) or texts.get("en") or next(iter(texts.values()), "")
