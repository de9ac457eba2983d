"""A scenario that is being edited: its history, its file, and a spare copy against a crash."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from firephase.files.dumping import scenario_text
from firephase.files.missions import built_in_mission, is_built_in
from firephase.files.rewriting import rewritten
from firephase.files.rulesets import load_ruleset, parse_ruleset
from firephase.files.scenarios import FORMAT, own_ruleset, parse_unfinished
from firephase.files.text import FileError, read_text
from firephase.files.toml.nodes import Node
from firephase.files.writing import write_file
from firephase.locales import _
from firephase.rules.model.campaign import Campaign
from firephase.rules.model.grid import Map
from firephase.rules.model.ruleset import Ruleset
from firephase.rules.model.scenario import Scenario
from firephase_client.editor.edits import blank
from firephase_client.editor.spares import Spare, Work, spares_folder
from firephase_client.user.shelf import (
    copy_ruleset,
    encoded_like,
    file_named,
    make_folder,
    shelf_folder,
)


class Occupied(FileError):
    """Saving would replace text that this document has not read."""


class Document:
    """An open scenario. `scenario` is the work as it stands, and its `source` is out of date."""

    def __init__(self, scenario: Scenario, path: Path | None = None) -> None:
        """With a `path` that exists, `scenario` is what was read from it."""
        self.scenario = self._written = scenario
        self.path = path and path.absolute()
        self.done: list[Scenario] = []  # what undo goes back through
        self.undone: list[Scenario] = []
        self.spare = Spare()

    @classmethod
    def read(cls, path: Path, usual: Ruleset | None = None) -> "Document":
        """Opens a file, whose scenario may be unfinished. Raises `FileError`."""
        if path.exists() and not path.is_file():  # reading a pipe would wait for ever
            raise FileError(str(path), "", _("not an ordinary file"))
        text = read_text(path)
        ruleset = usual or own_ruleset(Node.parse(text, str(path), FORMAT), path)
        return cls(parse_unfinished(text, ruleset, str(path)), path)

    @classmethod
    def recovered(cls, file: Path) -> "Document":
        """Opens a spare copy, with the unsaved work as one step to undo. Raises `FileError`."""
        kept = (spare := Spare(file)).read()
        work = parse_unfinished(kept.text, parse_ruleset(kept.rules), str(file))
        before = parse_unfinished(kept.written, parse_ruleset(kept.written_rules), str(file))
        document = cls(before, Path(os.fsdecode(kept.path)) if kept.path else None)
        document.change(replace(work, source=before.source))
        document.spare = spare
        with suppress(FileError):  # the work can still be saved, and `keep_spare` names the cause
            spare.take()
        return document

    @property
    def folder(self) -> Path:
        """Returns the folder in which the scenario's ruleset lies, if it names one."""
        return self.path.parent if self.path else shelf_folder()

    @property
    def changed(self) -> bool:
        """Tells whether leaving would lose anything."""
        return replace(self.scenario, source=self._written.source) != self._written

    def change(self, scenario: Scenario, *, same_step: bool = False) -> bool:
        """Takes the new scenario, and tells whether it differs from the old one.

        With `same_step`, it is undone together with the last change.
        """
        if scenario == self.scenario:
            return False
        if not (same_step and self.done):
            self.done.append(_light(self.scenario))
        self.scenario, self.undone = scenario, []
        return True

    def undo(self) -> None:
        self.undone.append(_light(self.scenario))
        self.scenario = self.done.pop()

    def redo(self) -> None:
        self.done.append(_light(self.scenario))
        self.scenario = self.undone.pop()

    def changed_on_disk(self) -> bool:
        """Tells whether another program has written to the file since it was read."""
        try:
            path = self.path
            return bool(path and path.exists() and read_text(path) != self._written.source)
        except FileError:
            return True

    def save(self, path: Path, *, force: bool = False) -> None:
        """Writes the scenario whole or not at all, with any ruleset that it names beside it.

        Only with `force` does it replace another file, or what another program wrote to its own.
        Raises `Occupied` or `FileError`.
        """
        path, text = path.absolute(), rewritten(self._written, self.scenario)
        there = os.path.exists(path)  # noqa: PTH110 (Path.exists raises for too long a name)
        foreign = self.changed_on_disk() if path == self.path else there
        if foreign and not force:
            changed = _("{file} was changed by another program since it was opened here.")
            words = changed if path == self.path else _("{file} exists already.")
            raise Occupied("", "", words.format(file=path))
        make_folder(path.parent)
        if path.parent != self.folder and (name := self.scenario.ruleset_file):
            copy_ruleset(self.folder / name, path.parent)
        if foreign or self.changed or not there:
            write_file(path, encoded_like(path, text))
        self.path, self._written = path, replace(self.scenario, source=text)
        self.spare.drop()

    def keep_spare(self) -> None:
        """Puts unsaved work on the disk. Raises `FileError`."""
        if not self.changed:
            self.spare.drop()
            return
        written, work = self._written, self.scenario
        kept = Work(
            os.fsencode(self.path) if self.path else None,
            written.source or scenario_text(written),
            written.ruleset.source,
            scenario_text(work),
            work.ruleset.source,
        )
        self.spare.write(kept)

    def give_up(self) -> None:
        """Goes back to what was last saved, for good."""
        self.scenario, self.done, self.undone = self._written, [], []
        self.spare.drop()


def left_unsaved() -> list[Spare]:
    """Returns the spare copies of the editors that did not end well."""
    spares = map(Spare, sorted(spares_folder().glob("*.json")))
    return [spare for spare in spares if not spare.in_use()]


def _light(scenario: Scenario) -> Scenario:
    """Drops the tables that a map gathers, which are a hundred times its own size."""
    return replace(scenario, map=Map(scenario.map.rows))


def document_named(name: str, ruleset: Ruleset | None) -> Document:
    """Opens a file, a copy of a built-in mission, or an empty field. Raises `FileError`.

    A new name with neither a folder nor an ending is for the shelf.
    """
    if is_built_in(name):
        if isinstance(scenario := built_in_mission(name, ruleset), Campaign):
            raise FileError(name, "", _("this is a campaign, and a scenario is needed"))
        return Document(scenario)
    path = file_named(name)
    if os.path.exists(path):  # noqa: PTH110 (Path.exists raises for too long a name)
        return Document.read(path, ruleset)
    if path.name == name and not path.suffix:
        path = shelf_folder() / f"{name}.toml"
    return Document(blank(ruleset or load_ruleset()), path)
