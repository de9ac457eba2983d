"""The names of battles and players: which are allowed, and which count as the same."""

import re
import unicodedata

from firephase.plain import plain
from firephase.protocol.problems import Denied, Problem

# Letters, marks and a symbol that draw nothing. `plain` refuses the invisible controls.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0100-\U000e01ef]"
)


def folded(name: str) -> str:
    """Equal for names that a person would take for one: whatever their case or encoding."""
    letters = unicodedata.normalize("NFKD", _BLANK.sub("", name)).casefold()
    return unicodedata.normalize("NFKC", letters)


def is_visible(name: str) -> bool:
    """Whether it shows anything of its own: a mark needs a letter to stand on."""
    return any(unicodedata.category(letter)[0] in "LNPS" for letter in _BLANK.sub("", name))


def require_name(name: str, longest: int) -> str:
    """The name, if it can be shown and typed back. Raises `Denied`."""
    if len(name) > longest or name != plain(name).strip() or not is_visible(name):
        message = f"a name has 1 to {longest} printable characters, and no space at either end"
        raise Denied(Problem.BAD_NAME, message, longest=longest)
    return name
