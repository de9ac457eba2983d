"""A scenario that is being edited: its history, its file, and a spare copy against a crash."""

import codecs
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec.structs import replace

from firephase.files.dumping import scenario_text
from firephase.files.nodes import Node
from firephase.files.rewriting import rewritten
from firephase.files.rulesets import parse_ruleset
from firephase.files.scenarios import FORMAT, own_ruleset, parse_unfinished
from firephase.files.text import FileError, read_text
from firephase.files.writing import write_file
from firephase.locales import _
from firephase.locales.foreign import system_cause
from firephase.rules.grid import Map
from firephase.rules.ruleset import Ruleset
from firephase.rules.scenario import Scenario
from firephase_client.home import home
from firephase_client.shelf import copy_ruleset, make_folder, shelf_folder


class Spare(msgspec.Struct):
    """Unsaved work as it lies on the disk: all that is needed to go on with it."""

    path: bytes | None
    written: str  # the file's text when it was opened or last saved
    written_rules: str
    text: str
    rules: str


class Document:
    """`scenario` is the work as it stands. Its `source` means nothing: ask for `text`."""

    def __init__(self, scenario: Scenario, path: Path | None = None) -> None:
        """With a `path` that exists, `scenario` is what was read from it."""
        self.scenario = self._written = scenario
        self.path = path and path.absolute()
        self._undone: list[Scenario] = []
        self._done: list[Scenario] = []
        self._spare = _spare_file(self.path)

    @classmethod
    def read(cls, path: Path, usual: Ruleset | None = None) -> "Document":
        """The file may be unfinished. Raises `FileError`."""
        if path.exists() and not path.is_file():  # reading a pipe would wait for ever
            raise FileError(str(path), "", _("not an ordinary file"))
        text = read_text(path)
        ruleset = usual or own_ruleset(Node.parse(text, str(path), FORMAT), path)
        return cls(parse_unfinished(text, ruleset, str(path)), path)

    @classmethod
    def recovered(cls, file: Path) -> "Document":
        """From one of `spare_files`, with the work as one step to undo. Raises `FileError`."""
        try:
            spare = msgspec.json.decode(file.read_bytes(), type=Spare)
        except (OSError, msgspec.DecodeError, UnicodeError) as error:
            raise FileError(str(file), "", system_cause(error)) from None
        work = parse_unfinished(spare.text, parse_ruleset(spare.rules), str(file))
        before = parse_unfinished(spare.written, parse_ruleset(spare.written_rules), str(file))
        document = cls(before, Path(os.fsdecode(spare.path)) if spare.path else None)
        document.change(replace(work, source=before.source))
        document._spare = file
        return document

    @property
    def folder(self) -> Path:
        """Where its ruleset lies, if it names one."""
        return self.path.parent if self.path else shelf_folder()

    @property
    def changed(self) -> bool:
        """Whether leaving would lose anything."""
        return replace(self.scenario, source=self._written.source) != self._written

    @property
    def can_undo(self) -> bool:
        """Whether there is a step to take back."""
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        """Whether a step was taken back, and nothing done since."""
        return bool(self._undone)

    def change(self, scenario: Scenario, *, same_step: bool = False) -> bool:
        """False if it changes nothing. With `same_step`, it is undone with the last change."""
        if scenario == self.scenario:
            return False
        if not (same_step and self._done):
            self._done.append(_light(self.scenario))
        self.scenario, self._undone = scenario, []
        return True

    def undo(self) -> None:
        """Takes the last step back."""
        self._undone.append(_light(self.scenario))
        self.scenario = self._done.pop()

    def redo(self) -> None:
        """Takes that step again."""
        self._done.append(_light(self.scenario))
        self.scenario = self._undone.pop()

    def changed_on_disk(self) -> bool:
        """Whether another program has written to its file since it was read."""
        try:
            return bool(self.path and self.path.exists()) and self._read() != self._written.source
        except FileError:
            return True

    def save(self, path: Path) -> None:
        """Whole or not at all, with any ruleset that it names beside it. Raises `FileError`."""
        path, text = path.absolute(), rewritten(self._written, self.scenario)
        make_folder(path.parent)
        if path.parent != self.folder and (name := self.scenario.ruleset_file):
            copy_ruleset(self.folder / name, path.parent)
        if path != self.path or self.changed or not path.exists() or self.changed_on_disk():
            write_file(path, _encoded_like(path, text))
        self.drop_spare()
        self.path, self._spare = path, _spare_file(path)
        self._written = replace(self.scenario, source=text)

    @property
    def spare_file(self) -> Path:
        """Where its unsaved work is kept, or was by an editor that did not end well."""
        return self._spare

    def keep_spare(self) -> None:
        """Puts unsaved work on the disk. Raises `FileError`."""
        if not self.changed:
            self.drop_spare()
            return
        written, work = self._written, self.scenario
        spare = Spare(
            os.fsencode(self.path) if self.path else None,
            written.source or scenario_text(written),
            written.ruleset.source,
            scenario_text(work),
            work.ruleset.source,
        )
        write_file(self._spare, msgspec.json.encode(spare), private=True)

    def give_up(self) -> None:
        """Goes back to what was last saved, for good."""
        self.scenario, self._done, self._undone = self._written, [], []
        self.drop_spare()

    def drop_spare(self) -> None:
        """Once the work is saved, or given up."""
        with suppress(OSError):
            self._spare.unlink()

    def _read(self) -> str:
        assert self.path
        return read_text(self.path)


def spare_files() -> list[Path]:
    """All the unsaved work that editors have left."""
    return sorted((home() / "unsaved").glob("*.json"))


def _spare_file(path: Path | None) -> Path:
    name = sha256(os.fsencode(os.path.realpath(path)) if path else os.urandom(16)).hexdigest()
    return home() / "unsaved" / f"{name[:16]}.json"


def _light(scenario: Scenario) -> Scenario:
    """Without the tables that a map gathers, which are a hundred times its own size."""
    return replace(scenario, map=Map(scenario.map.rows))


def _encoded_like(path: Path, text: str) -> bytes:
    """In UTF-8, with the line ends and any BOM of the file that it replaces."""
    old = b""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                old = file.read(4096)
    text = text.replace("\n", "\r\n") if b"\r\n" in old.replace(b"\0", b"") else text
    return codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8) + text.encode()
