"""The texts of a plain battle, in the format that the first release reads."""

from functools import lru_cache

import tomli_w

from firephase.files.nodes import Node
from firephase.files.rulesets import FORMAT, PRICE_KEYS, TYPE_SECTIONS

_NEW_SCENARIO_KEYS = (
    "house_rules",
    "rules",
    "scoring",
)


@lru_cache(maxsize=16)
def in_first_format(text: str) -> str:
    """A sound ruleset without its prices, or a plain scenario. A text in format 1 is unchanged."""
    file = Node.parse(text, "", FORMAT).value
    types = [kind for section in TYPE_SECTIONS for kind in file.get(section, {}).values()]
    newer = [kind.pop(key) for kind in types for key in PRICE_KEYS if key in kind]
    # A plain scenario may still spell out the default of a new key.
    newer += [unit.pop("arrives") for unit in file.get("units", ()) if "arrives" in unit]
    newer += [file.pop(key) for key in _NEW_SCENARIO_KEYS if key in file]
    if not newer and file.get("format", 1) == 1:
        return text
    return tomli_w.dumps(file | {"format": 1}, multiline_strings=True)
