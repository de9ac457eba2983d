"""The names of battles and players: which are allowed, and which count as the same."""

import re
import unicodedata

from firephase.plain import WIDTH_CHANGERS, plain
from firephase.protocol.problems import Denied, Problem

# Letters, marks and a symbol that draw nothing. `plain` refuses the invisible controls.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0100-\U000e01ef]"
)
# Where a character that `plain` leaves out is a part of an emoji, or of a word as in Persian.
_JOINED = re.compile(
    "(?<=[^\0-\x7f])[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]"
    "|(?<=[^\0-\x7f])[\u200c\u200d](?=[^\0-\x7f])"
    "|(?<=[0-9#*])\ufe0f(?=\u20e3)"
    "|(?<=\U0001f3f4)[\U000e0020-\U000e007e]+\U000e007f"
)


def folded(name: str) -> str:
    """Returns the same text for names that differ only in their case or encoding."""
    letters = unicodedata.normalize("NFKD", _drawn(name)).casefold()
    return unicodedata.normalize("NFKC", letters)


def is_visible(name: str) -> bool:
    """Returns whether it shows anything of its own: a mark needs a letter to stand on."""
    return any(
        not letter.isspace() and unicodedata.category(letter)[0] != "M" and plain(letter) == letter
        for letter in _drawn(name)
    )


def require_name(name: str, longest: int) -> str:
    """Returns the name, if it can be shown and typed back. Raises `Denied`."""
    for character in _JOINED.sub("", name) if len(name) <= longest else "":
        if plain(character) != character:
            called = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
            message = f"a name cannot hold the character {called}"
            raise Denied(Problem.BAD_NAME, message, longest=longest, character=called)
    if len(name) > longest or plain(name) != plain(name).strip() or not is_visible(name):
        message = f"a name has 1 to {longest} printable characters, and no space at either end"
        raise Denied(Problem.BAD_NAME, message, longest=longest)
    return name


def _drawn(name: str) -> str:
    return "".join(letter for letter in _BLANK.sub("", name) if letter not in WIDTH_CHANGERS)
