"""What a command settles before its arguments are parsed: its language, and Windows' streams."""

import errno
import io
import sys
from collections.abc import Sequence
from itertools import pairwise, takewhile

from firephase.locales import (
    language,
    language_meant,
    set_language,
    share_catalogue,
    system_language,
)
from firephase_client.failure import warn
from firephase_client.user.settings import Settings


def choose_language(arguments: Sequence[str]) -> None:
    """Sets the language of `--lang`, or else of the settings, or else of the system.

    Raises `FileError` if the settings cannot be read, unless the menu is to open, which says so.
    """
    asked = _asked(arguments)
    set_language(asked or system_language())  # for an error in the settings themselves
    settings = Settings.load_or_stand_in()
    if settings.fault and any(word != asked and word[:1] != "-" for word in arguments):
        raise settings.fault
    set_language(asked or settings.language or language())
    if settings.ignored:
        for message in Settings.load().ignored:  # again, now in the reader's language
            warn(message)
    share_catalogue()


def _asked(arguments: Sequence[str]) -> str | None:
    options = takewhile(lambda argument: argument != "--", arguments)
    words = (word for argument in options for word in argument.lower().split("="))
    typed = [word for option, word in pairwise(words) if option == "--lang"]
    return language_meant(typed[-1]) if typed else None


def forget_null_input() -> None:
    """Windows calls NUL a terminal, so a script's command would wait for an answer for ever."""
    if sys.platform == "win32" and sys.stdin and sys.stdin.isatty():
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
        if not ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())):
            sys.stdin = io.StringIO()


def is_closed_pipe(error: OSError) -> bool:
    """Tells whether this is what Windows raises once the reader of our output has gone."""
    return sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
