"""Where a ruleset's tables differ from the built-in ones, so that an edit is never a secret."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, structs

from firephase.files.rulesets import EARLIER, EARLIER_TABLES, load_ruleset, our_ruleset, read_data
from firephase.files.toml.tables import Table
from firephase.rules.model.ruleset import Ruleset

_NO_PART_OF_PLAY = ("id", "name", "source", "letter", "job")
_UNPRICED: Table = {"cost": None, "side": None, "limit": None, "per_line": 0, "per_points": 0}


def differences(ruleset: Ruleset, *, from_today: bool = False) -> tuple[str, ...]:
    """Returns the places that were changed, added or removed, such as `weapons.smg.range`.

    Our numbers move between releases, so it compares with the release that is nearest, unless
    it is to be `from_today`.
    """
    if ruleset == load_ruleset():
        return ()
    releases = [load_ruleset()] if from_today else _releases()
    return min((tuple(map(".".join, _places(ruleset, ours, ()))) for ours in releases), key=len)


def _releases() -> Iterator[Ruleset]:
    """Yields the built-in ruleset as each release had it, from today's to the first."""
    yield load_ruleset()
    yield (rules := our_ruleset(EARLIER))
    for prices in [*read_data(EARLIER_TABLES)["prices"].values(), Table()]:
        types = {
            name: structs.replace(kind, **_UNPRICED | prices.get(name, {}))
            for name, kind in rules.types.items()
        }
        yield structs.replace(rules, types=types, cost_per_point=None)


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
