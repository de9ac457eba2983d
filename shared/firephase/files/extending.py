"""Laying a ruleset of additions and changes over the one that it extends."""

from firephase.files.toml.tables import Table

# Merged key by key, a name would keep the old translations, and a vehicle its old weapons.
_REPLACED_WHOLE = ("name", "job", "mounts")
_DEPTH_OF_ENTRY_KEYS = 2  # as in vehicles.khshal.mounts: above it, `name` may be an id


def extended(base: Table, changes: Table) -> Table:
    """Returns the base with the changes merged in.

    The result does not take the name of the base.
    """
    whole = _merged({key: value for key, value in base.items() if key != "name"}, changes, 0)
    del whole["extends"]
    return whole | {"format": base["format"]}


def _merged(base: Table, changes: Table, depth: int) -> Table:
    merged = dict(base)
    for key, new in changes.items():
        old = base.get(key)
        whole = depth == _DEPTH_OF_ENTRY_KEYS and key in _REPLACED_WHOLE
        # A new row does not keep the old one's list of the cells that come from the book.
        if isinstance(old, dict) and isinstance(new, dict) and not whole and "row" not in old:
            new = _merged(old, new, depth + 1)
        merged[key] = new
    return merged
