"""Adding a type of unit to a ruleset's file, and changing one, with the file's comments kept."""

import re
import tomllib
from itertools import count
from pathlib import Path
from typing import Any

from firephase.files.names import find, normal
from firephase.files.nodes import MAX_ID
from firephase.files.rulesets import FORMAT, load_ruleset, parse_ruleset
from firephase.files.text import read_text
from firephase.rules.ruleset import Ruleset, UnitType
from firephase_client.shelf import write_own

Table = dict[str, Any]

_NEW_FILE = f"""\
# Additions to the built-in tables. `firephase ruleset book.toml` writes those out in full.
format = {FORMAT}
extends = "built-in"
"""


def own_types(ruleset: Ruleset) -> list[UnitType]:
    """Those that the built-in ruleset does not have."""
    built_in = load_ruleset().types
    return [kind for kind in ruleset.types.values() if kind.id not in built_in]


def ruleset_in(path: Path) -> Ruleset:
    """The built-in one, while there is no such file. Raises `FileError`."""
    return load_ruleset(path if path.exists() else None)


def table_of(ruleset: Ruleset, kind: UnitType) -> Table:
    """The type's keys, as its ruleset spells them."""
    return next(t for key, t in _tables(ruleset, _section(kind)).items() if normal(key) == kind.id)


def armour_rows(ruleset: Ruleset) -> dict[str, str]:
    """Each row of armour by its id."""
    return {key: "".join(table["row"].split()) for key, table in _tables(ruleset, "armour").items()}


def new_id(name: str, ruleset: Ruleset) -> str:
    """One that is made from the name, and that no type has yet."""
    stem = re.sub(r"\W+", "-", normal(name).casefold())[: MAX_ID - 4].strip("-") or "unit"
    ids = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(id_ for id_ in ids if not find(id_, ruleset.types))


def save_type(path: Path, type_id: str, like: UnitType, table: Table | None) -> Ruleset:
    """Makes the file if need be. With no `table`, it removes the type. Raises `FileError`."""
    import tomlkit

    heading = _NEW_FILE + tomlkit.dumps({"name": path.stem})
    text = read_text(path) if path.exists() else heading
    parse_ruleset(text, str(path))  # it may have been spoiled by hand since it was listed
    file = tomlkit.parse(text)
    section = _section(like)
    if section not in file:
        file[section] = tomlkit.table(is_super_table=True)
    types: Any = file[section]
    key = next((key for key in types if normal(key) == type_id), type_id)
    if table is None:
        types.pop(key, None)
    elif key not in types:
        types[key] = {name: _item(value) for name, value in table.items()}
    else:
        _change(types[key], table)
    text = tomlkit.dumps(file)
    ruleset = parse_ruleset(text, str(path))
    write_own(path, text)
    return ruleset


def _change(written: Any, table: Table) -> None:
    for key in [key for key in written if key not in table]:
        del written[key]
    for key, value in table.items():
        if written.get(key) != value:
            written[key] = _item(value)


def _item(value: object) -> object:
    import tomlkit

    if not isinstance(value, dict):
        return value
    inline = tomlkit.inline_table()
    inline.update(value)
    return inline


def _tables(ruleset: Ruleset, section: str) -> dict[str, Table]:
    tables: dict[str, Table] = tomllib.loads(ruleset.source)[section]
    return tables


def _section(kind: UnitType) -> str:
    return "vehicles" if kind.is_vehicle else "soldiers"
