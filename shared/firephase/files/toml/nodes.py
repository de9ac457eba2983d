"""Reading TOML values that know their place, so that every error can name it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn, TypeVar

from msgspec import Struct
from tomli import TOMLDecodeError

from firephase.files.names import Name, cell_named, find, normal, unknown
from firephase.files.text import MAX_BYTES, FileError, exported_kind, tidy, too_large, too_new
from firephase.files.toml.scanning import Keys, excess, line_of
from firephase.files.toml.tables import read_table
from firephase.locales import N_, _
from firephase.rules.model.grid import Cell
from firephase.rules.model.ruleset import Localised

T = TypeVar("T")

MAX_ID = 40
MAX_NAME = 200
MAX_ENTRIES = 256

_ANY_FORMAT = 9999
_LANGUAGES = 32
_TOO_MANY = {
    "entries": N_("{n} entries are more than the limit of {most}"),
    "characters": N_("{n} characters are more than the limit of {most}"),
    "units": N_("{n} units are more than the limit of {most}"),
    "sectors": N_("{n} sectors are more than the limit of {most}"),
    "objectives": N_("{n} objectives are more than the limit of {most}"),
}
_SYNTAX_HINTS = {
    "^```": N_("remove the lines of backticks around the text"),
    "[“”„«»‘’]": N_('use straight quotes, as in name = "Farm"'),
    "[\u00a0\u202f]": N_("retype the no-break space in this line"),
    r"=\s*[^\W\d]": N_('text goes in quotes, as in at = "B4"; true and false are in lower case'),
    r"\d,\d": N_("a fraction takes a point, as in 0.75"),
}


class _Top(Struct):
    """What every value knows of its file: the text, and the keys that its first level takes."""

    text: str = ""
    keys: tuple[str, ...] = ()


class Node:
    """A value of a TOML file. Each method reads it as one type, or raises `FileError`."""

    def __init__(
        self, value: Any, file: str, place: str = "", top: _Top | None = None, keys: Keys = ()
    ) -> None:
        self.value, self.file, self.place = value, file, place
        self._top, self._keys = top or _Top(), keys

    @classmethod
    def parse(cls, text: str, file: str, newest_format: int = _ANY_FORMAT) -> "Node":
        """Returns the root table of a text, whose `format` may not be above `newest_format`."""
        if kind := exported_kind(text):
            raise FileError(file, "", kind)
        if len(text) > MAX_BYTES:
            raise FileError(file, "", too_large(MAX_BYTES))
        if cause := excess(text := tidy(text)):
            raise FileError(file, "", cause)
        try:
            root = cls(read_table(text), file, top=_Top(text))
        except ValueError as error:
            raise _syntax_error(text, file, error) from None
        if not root.value:
            root.fail(_("the file is empty"))
        root.no_newer_than(newest_format)
        return root

    def no_newer_than(self, newest_format: int) -> None:
        """Raises `FileError` if the table's `format` is above this one."""
        node = self.optional("format", 1)
        if (version := node.integer(1, _ANY_FORMAT)) > newest_format:
            node.fail(too_new(version, newest_format))

    def fail(self, cause: str, line: int = 0) -> NoReturn:
        """Raises `FileError` at this value. `line` counts from 1 within a multi-line string."""
        raise FileError(self.file, self.place, cause, line_of(self._top.text, self._keys, line))

    def holding(self, value: Any, place: str | None = None) -> "Node":
        """Returns a node for another value in this place, perhaps under a clearer name."""
        return Node(value, self.file, place or self.place, self._top, self._keys)

    def get(self, key: str) -> "Node | None":
        """Returns a table's value for the key, or None."""
        table = self._as(dict, N_("a table"))
        return self._child(key) if key in table else None

    def __getitem__(self, key: str) -> "Node":
        return self.get(key) or self.fail(_("the key {key!r} is missing").format(key=key))

    def optional(self, key: str, default: object) -> "Node":
        """Returns a table's value for the key, or else the default, to be read in the same way."""
        return self.get(key) or self.holding(default)

    def optional_integer(self, key: str, low: int, high: int) -> int | None:
        """Returns a table's whole number for the key, or None."""
        return node.integer(low, high) if (node := self.get(key)) else None

    def only(self, *keys: str) -> "Node":
        """Returns this table, if it has no keys but these."""
        if not self._keys:
            self._top.keys = keys
        for key in self._as(dict, N_("a table")):
            if key in keys:
                continue
            if key in self._top.keys:  # TOML gives every line to the heading above it
                words = _("the key {key!r} belongs at the top of the file, above any [heading]")
                self._child(key, self.place).fail(words.format(key=key))
            self._child(key, self.place).fail(unknown("key", key, keys))
        return self

    def items(self, most: int = MAX_ENTRIES, what: str = "entries") -> list[tuple["Node", "Node"]]:
        """Returns a table's keys and values."""
        table = self._as(dict, N_("a table"))
        self._at_most(most, what)
        return [((node := self._child(key)).holding(key), node) for key in table]

    def by_id(self) -> dict[str, "Node"]:
        """Returns a table's values by their keys, each of which is an id."""
        nodes: dict[str, Node] = {}
        for key, node in self.items():
            if nodes.setdefault(key.id(), node) is not node:
                key.fail(_("the id {id!r} is here twice").format(id=key.id()))
        return nodes

    def elements(self, most: int = MAX_ENTRIES, what: str = "entries") -> list["Node"]:
        """Returns a list's values. `what` names them in the error for too many."""
        values = self._as(list, N_("a list"))
        self._at_most(most, what)
        return [
            Node(value, self.file, f"{self.place}[{n}]", self._top, (*self._keys, n))
            for n, value in enumerate(values, 1)
        ]

    def text(self, most: int = MAX_BYTES) -> str:
        """Returns a string of at most so many characters."""
        text = self._as(str, N_("text in quotes"))
        self._at_most(most, "characters")
        return text

    def id(self) -> str:
        """Returns a short, printable name."""
        name = self._name()
        if not name or len(name) > MAX_ID or not name.isprintable():
            words = _("an id has 1 to {most} printable characters, and {name!r} has not")
            self.fail(words.format(most=MAX_ID, name=name[:60]))
        return name

    def boolean(self) -> bool:
        """Returns true or false, and takes nothing that only stands for one."""
        return self._as(bool, N_("true or false"))

    def integer(self, low: int, high: int) -> int:
        """Returns a whole number from `low` to `high`."""
        if type(self.value) is not int or not low <= self.value <= high:
            self._expected(_("a whole number from {low} to {high}").format(low=low, high=high))
        return self.value

    def number(self, low: float, high: float) -> float:
        """Returns a whole number or a fraction from `low` to `high`."""
        if type(self.value) not in (int, float) or not low <= self.value <= high:
            self._expected(_("a number from {low} to {high}").format(low=low, high=high))
        return float(self.value)

    def one_of(self, names: Iterable[Name], what: str, hint: str = "") -> Name:
        """Returns the name that this value spells, in any case. `hint` goes into the error."""
        given, known = self._name(), list(names)
        return find(given, known) or self.fail(unknown(what, given, known, hint))

    def look_up(self, table: Mapping[str, T], what: str) -> T:
        """Returns the entry of `table` that this value names, in any letter case."""
        return table[self.one_of(table, what)]

    def cell(self) -> Cell:
        """Returns a cell by its name, whether or not a map has it."""
        name = self.text()
        try:
            return cell_named(name)
        except ValueError as error:
            self.fail(str(error))

    def localised(self, most: int = MAX_NAME) -> Localised:
        """Reads one text, or a table of texts by language."""
        if not isinstance(self.value, dict):
            return {"en": self.text(most).strip()}
        return {key.id().lower(): text.text(most).strip() for key, text in self.items(_LANGUAGES)}

    def title(self, default: str, most: int = MAX_NAME) -> Localised:
        """Reads a table's `name`. The default stands in for one that is missing or blank."""
        given = self.optional("name", {}).localised(most)
        return given if any(given.values()) else {"en": default}

    def _name(self) -> str:
        return normal(self.text(MAX_NAME))

    def _child(self, key: str, place: str | None = None) -> "Node":
        if place is None:
            place = f"{self.place}.{key[:MAX_ID]}" if self.place else key[:MAX_ID]
        return Node(self.value[key], self.file, place, self._top, (*self._keys, key))

    def _at_most(self, most: int, what: str) -> None:
        if len(self.value) > most:
            self.fail(_(_TOO_MANY[what]).format(n=len(self.value), most=most))

    def _as(self, kind: type[T], expected: str) -> T:
        if not isinstance(self.value, kind):
            self._expected(_(expected))
        return self.value

    def _expected(self, expected: str) -> NoReturn:
        words = _("expected {expected}, found {found}")
        self.fail(words.format(expected=expected, found=_shown(self.value)))


def _shown(value: object) -> str:
    match value:
        case dict():
            return _("a table")
        case list():
            return _("a list")
        case str():
            return _("the text {value!r}").format(value=value[:60])
        case int() if abs(value) > 10**20:  # Python refuses to print the longest ones
            return _("a huge number")
        case _:
            return str(value).lower()


def _syntax_error(text: str, file: str, error: ValueError) -> FileError:
    if not isinstance(error, TOMLDecodeError) or error.pos >= len(error.doc):
        words = _("not valid TOML: {cause}")
        return FileError(file, "", words.format(cause=str(error)[:MAX_NAME]))
    line = text.split("\n")[error.lineno - 1][:MAX_NAME]
    hints = (": " + _(hint) for sign, hint in _SYNTAX_HINTS.items() if re.search(sign, line))
    cause = _("not valid TOML ({cause})").format(cause=error.msg[:MAX_NAME]) + next(hints, "")
    return FileError(file, _("column {column}").format(column=error.colno), cause, error.lineno)
