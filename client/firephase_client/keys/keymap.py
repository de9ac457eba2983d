"""The table of keys as one user has it: in a ready layout, changed, or under Russian letters."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from firephase.files.names import LATIN_KEYS
from firephase.locales import _, pgettext
from firephase_client.keys.table import FIXED_KEYS, Action, Where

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
_LONG_NAMES |= {"←": "left", "→": "right", "↑": "up", "↓": "down", "пробел": "space"}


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
    if len(written) == 1 and written not in _LONG_NAMES:
        return hotkey(written, written, keep_case=True) if written.isalpha() else written
    parts = written.lower().replace(" ", "").split("+")
    return hotkey("+".join(_LONG_NAMES.get(part, part) for part in parts), None)


def key_name(key: str) -> str:
    """A key as the screen spells it, such as "Shift+Tab"."""
    names = _SHORT_NAMES | {
        "space": _("Space"),
        "left": pgettext("arrow key", "Left"),
        "right": pgettext("arrow key", "Right"),
        "up": pgettext("arrow key", "Up"),
        "down": pgettext("arrow key", "Down"),
    }
    parts = key.split("+")
    return "+".join(names.get(p) or (p if len(p) < 2 else p.capitalize()) for p in parts)


class Conflict(NamedTuple):
    """One key for two actions of the same mode. Until that is mended, it does the first.

    A user's own choice comes first, so a new release's keys take none of his away.
    """

    key: str
    first: Action
    second: Action


class Keymap:
    """Which keys do what. Overrides for unknown actions, as a later release has, are ignored."""

    def __init__(self, overrides: Overrides = LAYOUTS["default"]) -> None:
        self._keys = {action: _bound(action, overrides.get(action)) for action in Action}
        self._actions: dict[str, list[Action]] = defaultdict(list)
        for action, keys in self._keys.items():
            for key in keys:
                rivals = self._actions[key]
                rivals.insert(len(rivals) if key in action.default_keys else 0, action)

    @property
    def overrides(self) -> dict[str, list[str]]:
        """What differs from the table, in the form that settings store."""
        return {
            action.value: [key for key in keys if key not in FIXED_KEYS]
            for action, keys in self._keys.items()
            if set(keys) != set(action.default_keys)
        }

    def keys(self, action: Action) -> tuple[str, ...]:
        """Every key that does the action."""
        return self._keys[action]

    def name(self, action: Action) -> str:
        """Spells the action's first key that works, or returns nothing if it has none."""
        working = (key for key in self._keys[action] if (key, action) not in self._overruled)
        return next(map(key_name, working), "")

    @cached_property
    def _overruled(self) -> set[tuple[str, Action]]:
        return {(conflict.key, conflict.second) for conflict in self.conflicts()}

    def fill(self, text: str, **values: object) -> str:
        """Formats a text in which `{bail_out}` and the like stand for that action's key."""
        return text.format_map(self._names | values)

    @cached_property
    def _names(self) -> dict[str, object]:
        """An action with no key is named by the way to it through the menu."""
        return {
            action.name.lower(): self.name(action) or f"Esc → {_(action.label or action.help)}"
            for action in Action
        }

    def action(self, key: str, where: Where) -> Action | None:
        """What the key does in that mode. A capital with no use of its own is its small letter."""
        candidates = (*self._actions.get(key, ()), *self._actions.get(key.lower(), ()))
        return next((action for action in candidates if action.where & where), None)

    def conflicts(self) -> list[Conflict]:
        """Every pair of actions that share a key and a mode."""
        return [
            Conflict(key, first, second)
            for key, actions in self._actions.items()
            for first, second in combinations(actions, 2)
            if first.where & second.where
        ]

    def rebound(self, action: Action, keys: Sequence[str]) -> "Keymap":
        """A new keymap, in which the action has these keys besides its fixed ones."""
        return Keymap(self.overrides | {action.value: keys})


def _bound(action: Action, chosen: Sequence[str] | None) -> tuple[str, ...]:
    defaults = action.default_keys
    if chosen is None:
        return defaults
    meant = map(key_meant, chosen)
    free = (key for key in meant if key and key.isprintable() and key not in FIXED_KEYS)
    return tuple(dict.fromkeys([*free, *(key for key in defaults if key in FIXED_KEYS)]))
