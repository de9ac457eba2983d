"""The texts of a plain battle, in the format that the first release reads."""

from collections.abc import Container
from functools import lru_cache

from firephase.files.nodes import Node
from firephase.files.rulesets import FORMAT, PRICE_KEYS, TYPE_SECTIONS
from firephase.files.tables import Table, written

_NEW_SCENARIO_KEYS = ("house_rules", "rules", "scoring")


@lru_cache(maxsize=16)
def in_first_format(text: str) -> str:
    """A sound ruleset without its prices, or a plain scenario. A text in format 1 is unchanged."""
    file = Node.parse(text, "", FORMAT).value
    # A plain scenario may still spell out the default of a new key.
    first = _without(file, _NEW_SCENARIO_KEYS)
    for section in file.keys() & TYPE_SECTIONS:
        first[section] = {name: _without(kind, PRICE_KEYS) for name, kind in file[section].items()}
    if "units" in file:
        first["units"] = [_without(unit, ["arrives"]) for unit in file["units"]]
    if first == file and file.get("format", 1) == 1:
        return text
    return written(first | {"format": 1})


def _without(table: Table, keys: Container[str]) -> Table:
    return {key: value for key, value in table.items() if key not in keys}
