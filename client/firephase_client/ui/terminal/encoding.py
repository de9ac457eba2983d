"""The terminal's encoding, and spelling the screen with the characters that it has."""

import os
import re
import sys
import unicodedata
from contextlib import suppress
from functools import lru_cache

from rich.cells import cell_len

from firephase_client.glyphs import IN_ASCII

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_BY_LOOK = IN_ASCII | dict(zip("░▏▎▍▕▁▂▃▔·…«»—–−’‘“”✓✔", '::::|___--~""---\'\'""xx', strict=True))
_SYMBOLS = ("\u2190", "\u2bff")  # arrows, frames, blocks and shapes
_POINTS = {"LEFT": "<", "RIGHT": ">", "UP": "^", "DOWN": "v"}


def terminal_encoding() -> str:
    """Returns the locale's encoding, also where Python fell back on UTF-8 for want of it."""
    encoding = sys.__stdin__.encoding if sys.__stdin__ else "utf-8"
    if encoding == "utf-8" and sys.platform != "win32":
        locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
        named = locale.partition(".")[2].partition("@")[0]
        with suppress(LookupError, UnicodeError):
            if "\x1b[m".encode(named, "replace") == b"\x1b[m":
                return named
    return encoding


def has_frames(encoding: str) -> bool:
    """Whether the encoding has the characters that frames and bars are drawn with."""
    return "?" not in "╭─▏█▸".encode(encoding, "replace").decode(encoding)


def respelled(output: str, encoding: str) -> str:
    """Spells frames, bars and signs in ASCII. What the encoding lacks keeps its columns, as `?`."""
    return _NOT_ASCII.sub(lambda found: _respelled(found[0], encoding), output)


@lru_cache(maxsize=1024)  # It saves 0.7 ms for each thousand signs.
def _respelled(character: str, encoding: str) -> str:
    if character in _BY_LOOK:
        return _BY_LOOK[character]
    if _SYMBOLS[0] <= character <= _SYMBOLS[1] and cell_len(character) == 1:
        return _by_name(unicodedata.name(character, ""))
    return character if character.encode(encoding, "ignore") else "?" * cell_len(character)


def _by_name(name: str) -> str:
    """Unicode's names say what a symbol looks like, so any widget's are covered."""
    if name.startswith("BOX"):
        if " AND " in name:
            return "+"
        return "-" if re.search("HORIZONTAL|LEFT|RIGHT", name) else "|"
    if re.search("BLOCK|SHADE|QUADRANT", name):
        return "#"
    return next((sign for way, sign in _POINTS.items() if way in name), "*")
