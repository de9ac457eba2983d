"""Keyboard layouts: the ready sets of keys, and the same keys under Russian letters."""

from collections.abc import Mapping, Sequence

from firephase.files.names import LATIN_KEYS
from firephase.locales import _
from firephase_client.keys.table import Action

Overrides = Mapping[str, Sequence[str]]
"""By an action's id, the keys that take the place of its default ones."""

LAYOUTS: dict[str, Overrides] = {
    "default": {},
    "vi": {
        Action.CURSOR_LEFT: ("h", "4"),
        Action.CURSOR_DOWN: ("j", "2"),
        Action.CURSOR_UP: ("k", "8"),
        Action.CURSOR_RIGHT: ("l", "6"),
        Action.CURSOR_UP_LEFT: ("y", "7"),
        Action.CURSOR_UP_RIGHT: ("u", "9"),
        Action.CURSOR_DOWN_LEFT: ("b", "1"),
        Action.CURSOR_DOWN_RIGHT: ("n", "3"),
        Action.LEAP_LEFT: ("H",),
        Action.LEAP_DOWN: ("J",),
        Action.LEAP_UP: ("K",),
        Action.LEAP_RIGHT: ("L",),
        # These make room for the cursor.
        Action.UNDO: ("U",),
        Action.TREAT: ("m",),
        Action.BAIL_OUT: ("x",),
        Action.LOG: ("g",),
        Action.GO_TO: (":",),
        Action.NEXT_ENEMY: ("/",),
        Action.DICE: ("=",),
        Action.PIN: ("P",),
        Action.OVERVIEW: ("M",),
        Action.SAFEST: ("Y",),
        Action.HINT: ("N",),
        Action.REDO: ("ctrl+r",),
        Action.RESIZE: ("B",),
        Action.NEXT_FAULT: (".",),
        Action.GO_ON: (".",),
        Action.NEXT_ORDER: (".",),
    },
}

_TO_LATIN = LATIN_KEYS | {",": "?"}

_SHORT_NAMES = {"escape": "Esc", "delete": "Del", "pageup": "PgUp", "pagedown": "PgDn"}
_LONG_NAMES = {short.lower(): name for name, short in _SHORT_NAMES.items()}


def hotkey(key: str, character: str | None, *, keep_case: bool = False) -> str:
    """Textual's name for the key, or the character that it types on a Latin layout."""
    modifiers, _plus, last = key.rpartition("+")
    if modifiers and modifiers != "shift":
        return f"{modifiers}+{_TO_LATIN.get(last, last)}"
    if character and character.isprintable() and character != " ":
        latin = _TO_LATIN.get(character.lower(), character.lower())
        return latin.upper() if keep_case and character.isupper() else latin
    return key


def key_meant(written: str) -> str:
    """Reads a key that the settings spell as the screen does, or by its Russian letter."""
    if len(written) == 1:
        return hotkey(written, written, keep_case=True) if written.isalpha() else written
    name = written.lower().replace(" ", "")
    return hotkey(_LONG_NAMES.get(name, name), None)


def key_name(key: str) -> str:
    """A key as the screen spells it, such as "Shift+Tab"."""
    if key == "space":
        return _("Space")
    parts = (part if len(part) < 2 else part.capitalize() for part in key.split("+"))
    return _SHORT_NAMES.get(key) or "+".join(parts)
