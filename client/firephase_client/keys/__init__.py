"""What each key does on the battle screen: one table, and a user's changes to it."""

from firephase_client.keys.keymap import LAYOUTS, Conflict, Keymap, Overrides, hotkey, key_name
from firephase_client.keys.table import FIXED_KEYS, Action, Group, Where

__all__ = [
    "FIXED_KEYS",
    "LAYOUTS",
    "Action",
    "Conflict",
    "Group",
    "Keymap",
    "Overrides",
    "Where",
    "hotkey",
    "key_name",
]
