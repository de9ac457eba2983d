"""Where a ruleset's tables differ from the built-in ones, so that an edit is never a secret."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, structs

from firephase.files.rulesets import PRICE_KEYS, load_ruleset
from firephase.rules.model.ruleset import Ruleset

_NO_PART_OF_PLAY = ("id", "name", "source", "letter")


def differences(ruleset: Ruleset) -> tuple[str, ...]:
    """Returns the places that were changed, added or removed, such as `weapons.smg.range`."""
    priced = any(kind.cost for kind in ruleset.types.values())  # older logs hold no prices
    places = _places(ruleset, load_ruleset(), ())
    return tuple(".".join(path) for path in places if priced or not _is_price(path))


def _is_price(path: tuple[str, ...]) -> bool:
    return len(path) == 3 and path[0] == "types" and path[2] in PRICE_KEYS


def _places(own: Any, built_in: Any, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    if isinstance(own, Struct) and isinstance(built_in, Struct):
        own, built_in = _in_play(own), _in_play(built_in)
    if isinstance(own, dict) and isinstance(built_in, dict):
        for key in built_in | own:
            inner = path if key is None else (*path, str(key))  # a soldier's armour has no faces
            yield from _places(own.get(key), built_in.get(key), inner)
    elif own != built_in:
        yield path


def _in_play(table: Struct) -> dict[str, Any]:
    fields = structs.asdict(table)
    return {key: value for key, value in fields.items() if key not in _NO_PART_OF_PLAY}
