"""Adding a type of unit to a ruleset's file, and changing one, with the file's comments kept."""

import re
from itertools import count
from pathlib import Path

from firephase.files.names import find, normal
from firephase.files.rulesets import FORMAT, load_ruleset, parse_ruleset
from firephase.files.text import read_text
from firephase.files.toml.editing import TomlEditor
from firephase.files.toml.nodes import MAX_ID
from firephase.files.toml.tables import Table, read_table, written
from firephase.files.writing import changing
from firephase.rules.model.ruleset import Ruleset, UnitType
from firephase_client.user.shelf import shelf_folder, write_own

_NEW_FILE = f"""\
# Additions to the built-in tables. `firephase ruleset book.toml` writes those out in full.
format = {FORMAT}
extends = "built-in"
"""


def own_types(ruleset: Ruleset) -> list[UnitType]:
    """Returns the types that the built-in ruleset does not have."""
    built_in = load_ruleset().types
    return [kind for kind in ruleset.types.values() if kind.id not in built_in]


def ruleset_in(path: Path) -> Ruleset:
    """Loads the file, or the built-in ruleset while there is no such file. Raises `FileError`."""
    return load_ruleset(path if path.exists() else None)


def table_of(ruleset: Ruleset, kind: UnitType) -> Table:
    """Returns the type's keys, as its ruleset spells them."""
    return next(t for key, t in _tables(ruleset, _section(kind)).items() if normal(key) == kind.id)


def armour_rows(ruleset: Ruleset) -> dict[str, str]:
    return {key: "".join(table["row"].split()) for key, table in _tables(ruleset, "armour").items()}


def new_id(name: str, ruleset: Ruleset) -> str:
    """Makes from the name an id that no type has yet."""
    stem = re.sub(r"\W+", "-", normal(name).casefold())[: MAX_ID - 4].strip("-") or "unit"
    ids = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(id_ for id_ in ids if not find(id_, ruleset.types))


def add_type(path: Path, name: str, like: UnitType, table: Table) -> tuple[Ruleset, str]:
    """Adds a type under an id that is free in the file as it stands now. Raises `FileError`.

    It makes the file if need be, and returns the new ruleset and the id.
    """
    with changing(shelf_folder()):
        type_id = new_id(name, ruleset_in(path))
        return _rewrite(path, type_id, like, table, {}), type_id


def save_type(
    path: Path, type_id: str, like: UnitType, table: Table | None, before: Table | None = None
) -> Ruleset:
    """Writes the type to the file, or with no `table` removes it. Raises `FileError`.

    Given the table as it was `before` the user changed it, it writes only his changes, and so keeps
    those that another window has made meanwhile.
    """
    with changing(shelf_folder()):
        return _rewrite(path, type_id, like, table, before)


def _rewrite(
    path: Path, type_id: str, like: UnitType, table: Table | None, before: Table | None
) -> Ruleset:
    text = read_text(path) if path.exists() else _NEW_FILE + written({"name": path.stem})
    parse_ruleset(text, str(path))  # It may have been spoiled by hand since it was listed.
    file, section = TomlEditor(text), _section(like)
    stored = {normal(key): keys for key, keys in read_table(text).get(section, {}).items()}
    if type_id in stored:
        file.change(section, {type_id: before or stored[type_id]}, {type_id: table})
    elif table is not None:
        file.add_table(type_id, table, within=section)
    ruleset = parse_ruleset(file.text, str(path))
    write_own(path, file.text)
    return ruleset


def _tables(ruleset: Ruleset, section: str) -> dict[str, Table]:
    tables: dict[str, Table] = read_table(ruleset.source)[section]
    return tables


def _section(kind: UnitType) -> str:
    return "vehicles" if kind.is_vehicle else "soldiers"
