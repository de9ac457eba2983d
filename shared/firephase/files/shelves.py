"""A folder of somebody's own missions, rulesets and armies. What a file is shows by its keys."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from firephase.files.armies import is_army
from firephase.files.names import normal
from firephase.files.rulesets import is_ruleset, parse_ruleset
from firephase.files.scenarios import FORMAT, own_ruleset, parse_scenario
from firephase.files.text import FileError, file_errors, read_text
from firephase.files.toml.nodes import Node
from firephase.locales import _
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.scenario import Scenario

MAX_FILES = 500
MAX_STEM = 100

_ENDING = r"(?i)\.toml(\.txt)?$"  # Notepad adds the second


class Shelf(Struct):
    """A folder's files by their stems. One that cannot be used is among the `faults`."""

    paths: dict[str, Path] = {}
    missions: dict[str, Scenario] = {}
    rulesets: dict[str, Ruleset] = {}
    armies: dict[str, Path] = {}  # only a battle can judge an army
    faults: dict[str, FileError] = {}


def shelved_files(folder: Path) -> list[Path]:
    """Lists the folder's TOML files, except hidden ones.

    A missing folder has none. Raises `FileError`.
    """
    with file_errors(folder), suppress(FileNotFoundError):
        named = (path for path in folder.iterdir() if re.search(_ENDING, path.name))
        return sorted(path for path in named if path.name[0] != "." and not path.is_dir())
    return []


def stem_of(path: Path) -> str:
    return normal(re.sub(_ENDING, "", path.name))


def read_shelf(folder: Path, usual: Ruleset | None = None) -> Shelf:
    """Reads every file in the folder. Raises `FileError` if the folder cannot be listed.

    `usual` is the ruleset for the scenarios that name none.
    """
    shelf = Shelf()
    for path in shelved_files(folder):
        stem = stem_of(path)
        if shelf.paths.setdefault(stem, path) != path:
            words = _("{file} goes by the same name: rename one")
            cause = words.format(file=shelf.paths[stem].name)
            shelf.paths[path.name] = path
            shelf.faults[path.name] = FileError(str(path), "", cause)
            continue
        try:
            _shelve(shelf, stem, path, usual)
        except FileError as error:
            shelf.faults[stem] = error
    return shelf


def load_scenario_under(path: Path, usual: Ruleset | None) -> Scenario:
    """Reads a scenario under the ruleset that it names, or else the `usual` one.

    Raises `FileError`.
    """
    text = read_text(path)
    return _scenario_in(path, text, Node.parse(text, str(path), FORMAT), usual)


def _shelve(shelf: Shelf, stem: str, path: Path, usual: Ruleset | None) -> None:
    file = str(path)
    if len(shelf.paths) > MAX_FILES:
        words = _("the folder has more files than the limit of {most}")
        raise FileError(file, "", words.format(most=MAX_FILES))
    if not (0 < len(stem) <= MAX_STEM and stem.isprintable()):
        words = _("a file's name has 1 to {most} printable characters")
        raise FileError(file, "", words.format(most=MAX_STEM))
    if path.exists() and not path.is_file():  # reading a pipe would wait for ever
        raise FileError(file, "", _("not an ordinary file"))
    text = read_text(path)
    root = Node.parse(text, file, FORMAT)
    if is_ruleset(root):
        shelf.rulesets[stem] = parse_ruleset(text, file)
    elif is_army(root):
        shelf.armies[stem] = path
    else:
        shelf.missions[stem] = _scenario_in(path, text, root, usual)


def _scenario_in(path: Path, text: str, root: Node, usual: Ruleset | None) -> Scenario:
    ruleset = own_ruleset(root, path) or usual
    return _scenario(text, ruleset.source if ruleset else None, str(path))


@lru_cache(maxsize=64)  # A shelf is read again whenever a file changes: 4 ms for ten, not 59.
def _scenario(text: str, ruleset: str | None, file: str) -> Scenario:
    return parse_scenario(text, parse_ruleset(ruleset) if ruleset else None, file)
