"""What each key does on the battle screen: one table, and a user's changes to it."""

from firephase_client.keys.keymap import LAYOUTS, Conflict, Keymap, Overrides, hotkey, key_name
from firephase_client.keys.table import FIXED_KEYS, KEYS, Action, Group, KeySpec, Where

__all__ = [
    "FIXED_KEYS",
    "KEYS",
    "LAYOUTS",
    "Action",
    "Conflict",
    "Group",
    "KeySpec",
    "Keymap",
    "Overrides",
    "Where",
    "hotkey",
    "key_name",
]
