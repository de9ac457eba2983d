"""The user's own missions and rulesets, which he may name in place of a file."""

import codecs
import os
from contextlib import suppress
from pathlib import Path

from firephase.files.missions import BUILT_IN_IDS, built_in_mission, is_built_in, is_file
from firephase.files.names import find, nearest, normal, unknown
from firephase.files.rulesets import OURS, is_ruleset, load_ruleset, our_ruleset, parse_ruleset
from firephase.files.scenarios import load_scenario
from firephase.files.shelves import shelved_files, stem_of
from firephase.files.text import CANNOT_DELETE, FileError, file_errors, read_text
from firephase.files.toml.nodes import Node
from firephase.files.writing import changing, write_file
from firephase.locales import N_, _
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.scenario import Scenario
from firephase_client.user.home import home


def shelf_folder() -> Path:
    """Returns the folder of the user's missions and rulesets, which may not exist yet."""
    return home() / "missions"


def shelved() -> dict[str, Path]:
    """Returns the files on the shelf by their stems, unread."""
    return {stem_of(path): path for path in reversed(shelved_files(shelf_folder()))}


def file_named(name: str | Path) -> Path:
    """Returns the file at this path, or else the one on the shelf that goes by this name."""
    path = Path(name)
    if path.name != str(name) or path.is_file():
        return path
    files = shelved()
    stem = find(normal(path.name), files) or find(stem_of(path), files)
    return files[stem] if stem else path


def mission_file(mission: str) -> Path | None:
    """Returns the user's file of this name, or None for a built-in mission or a server's."""
    if is_built_in(mission):
        return None
    path = file_named(mission)
    return path if is_file(mission) or path != Path(mission) else None


def copy_mission(scenario: Scenario, origin: Path | None, to: Path) -> None:
    """Writes the mission's text, and beside it any ruleset that it names. Raises `FileError`."""
    if origin and (name := scenario.ruleset_file):
        copy_ruleset(origin.parent / name, to.parent)
    write_file(to, encoded_like(to, scenario.source))


def copy_ruleset(path: Path, folder: Path) -> None:
    """Copies a ruleset into the folder, and replaces no other file. Raises `FileError`."""
    rules, beside = read_text(path), folder / path.name
    if not beside.exists():
        write_file(beside, rules.encode())
    elif read_text(beside) != rules:
        cause = _("the mission needs another ruleset of this name: rename one of them")
        raise FileError(str(beside), "", cause)


def shelve(path: Path) -> Path:
    """Copies a sound mission or ruleset to the shelf, over no other file. Raises `FileError`."""
    text, to = read_text(path), shelf_folder() / f"{stem_of(path)}.toml"
    with changing(shelf_folder()):
        files = shelved()
        other = files[stem] if (stem := find(stem_of(path), files)) else to
        if os.path.lexists(other):  # also a hidden one, which the shelf does not list
            if read_text(other) == text:
                return other
            cause = _("you have another file of this name: rename one of them")
            raise FileError(path.name, "", cause)
        if is_ruleset(Node.parse(text, str(path))):
            parse_ruleset(text, str(path))
            write_own(to, text)
        else:
            scenario = load_scenario(path)
            make_folder(to.parent)
            copy_mission(scenario, path, to)
    return to


def write_own(path: Path, text: str) -> None:
    """Writes the file whole or not at all, making its folder if need be. Raises `FileError`."""
    make_folder(path.parent)
    write_file(path, encoded_like(path, text))


def encoded_like(path: Path, text: str) -> bytes:
    """Returns the text in UTF-8, with the line ends and any BOM of the file that it replaces."""
    old = b""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                old = file.read(4096)
    text = text.replace("\n", "\r\n") if b"\r\n" in old.replace(b"\0", b"") else text
    return codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8) + text.encode()


def remove_file(path: Path) -> None:
    with file_errors(path, CANNOT_DELETE):
        path.unlink(missing_ok=True)


def make_folder(folder: Path) -> None:
    """Makes the folder unless it exists. Raises `FileError`."""
    with file_errors(folder, N_("cannot be made: {cause}")):
        folder.mkdir(parents=True, exist_ok=True)


def open_ruleset(rules: str | Path | None) -> Ruleset | None:
    """Loads the ruleset that `--rules` names, if it was given. Raises `FileError`."""
    if not rules:
        return None
    path = file_named(rules)
    return (
        our_ruleset(str(path)) if str(path) in OURS and not path.is_file() else load_ruleset(path)
    )


def open_mission(mission: str, rules: str | Path | None = None) -> Scenario:
    """Loads a built-in mission, a file, or one from the shelf. Raises `FileError`."""
    return mission_under(mission, open_ruleset(rules))


def open_position(mission: str, rules: str | Path | None = None) -> Scenario:
    """Does what `open_mission` does, but refuses a campaign."""
    if isinstance(scenario := open_mission(mission, rules), Campaign):
        raise FileError(mission, "", _("this is a campaign, and a scenario is needed"))
    return scenario


def mission_under(mission: str, ruleset: Ruleset | None) -> Scenario:
    """Does what `open_mission` does, with a ruleset that is already read."""
    if path := mission_file(mission):
        return load_scenario(path, ruleset)
    try:
        return built_in_mission(mission, ruleset)
    except FileError as error:
        if not error.file and nearest(mission, [*BUILT_IN_IDS, *(own := shelved())]) in own:
            raise FileError("", "", unknown("mission", mission, own)) from None
        raise
