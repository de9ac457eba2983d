"""Reading TOML values that know their place, so that every error can name it."""

import math
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn, TypeVar

from firephase.files.names import cell_named, unknown
from firephase.files.text import MAX_BYTES, FileError
from firephase.rules.grid import Cell
from firephase.rules.ruleset import Localised

T = TypeVar("T")
Name = TypeVar("Name", bound=str)

MAX_ID = 40


class Node:
    """A value of a TOML file. Each method reads it as one type, or raises `FileError`."""

    def __init__(self, value: Any, file: str, place: str = "") -> None:
        self.value, self.file, self.place = value, file, place

    @classmethod
    def parse(cls, text: str, file: str, newest_format: int) -> "Node":
        if len(text) > MAX_BYTES:
            raise FileError(file, "", "the file is larger than the limit of 1 MB")
        try:
            root = cls(tomllib.loads(text), file)
        except (ValueError, RecursionError) as error:
            raise FileError(file, "", f"not valid TOML: {error}") from None
        if (node := root.get("format")) and (version := node.integer(1, 10**9)) > newest_format:
            node.fail(f"format {version} is newer than {newest_format}: update Firephase")
        return root

    def fail(self, cause: str) -> NoReturn:
        raise FileError(self.file, self.place, cause)

    def get(self, key: str) -> "Node | None":
        table = self._as(dict, "a table")
        place = f"{self.place}.{key}" if self.place else key
        return Node(table[key], self.file, place) if key in table else None

    def __getitem__(self, key: str) -> "Node":
        return self.get(key) or self.fail(f"the key {key!r} is missing")

    def only(self, *keys: str) -> "Node":
        for key in self._as(dict, "a table"):
            if key not in keys:
                self.fail(unknown("key", key, keys))
        return self

    def items(self) -> list[tuple["Node", "Node"]]:
        """A table's keys and values."""
        values = [(key, self[key]) for key in self._as(dict, "a table")]
        return [(Node(key, self.file, value.place), value) for key, value in values]

    def elements(self, most: int = 1000, what: str = "entries") -> list["Node"]:
        values = self._as(list, "a list")
        if len(values) > most:
            self.fail(f"{len(values)} {what} are more than the limit of {most}")
        return [Node(value, self.file, f"{self.place}[{n}]") for n, value in enumerate(values, 1)]

    def text(self) -> str:
        return self._as(str, "text in quotes")

    def id(self) -> str:
        name = self.text().strip()
        if not name or len(name) > MAX_ID or not name.isprintable():
            self.fail(f"an id has 1 to {MAX_ID} printable characters, and {name[:60]!r} has not")
        return name

    def boolean(self) -> bool:
        return self._as(bool, "true or false")

    def integer(self, low: int, high: int) -> int:
        if type(self.value) is not int or not low <= self.value <= high:
            self._expected(f"a whole number from {low} to {high}")
        return self.value

    def number(self, low: float, high: float) -> float:
        value = self.value
        if type(value) not in (int, float) or not low <= value <= high or math.isnan(value):
            self._expected(f"a number from {low} to {high}")
        return float(value)

    def one_of(self, names: Iterable[Name], what: str) -> Name:
        """In any letter case."""
        given, names = self.text().strip(), list(names)
        matches = [name for name in names if name.casefold() == given.casefold()]
        if not matches:
            self.fail(unknown(what, given, names))
        return min(matches, key=lambda name: name != given)

    def look_up(self, table: Mapping[str, T], what: str) -> T:
        return table[self.one_of(table, what)]

    def cell(self) -> Cell:
        name = self.text()
        try:
            return cell_named(name)
        except ValueError as error:
            self.fail(str(error))

    def localised(self) -> Localised:
        """One text, or a table of them by language."""
        if isinstance(self.value, str):
            return {"en": self.value.strip()}
        return {key.text().lower(): value.text().strip() for key, value in self.items()}

    def _as(self, kind: type[T], expected: str) -> T:
        if not isinstance(self.value, kind):
            self._expected(expected)
        return self.value

    def _expected(self, expected: str) -> NoReturn:
        kinds: dict[type, str] = {dict: "a table", list: "a list"}
        found = kinds.get(type(self.value)) or repr(self.value)[:60]
        self.fail(f"expected {expected}, found {found}")
