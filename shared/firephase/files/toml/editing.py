"""Changing the values in a TOML text, while its comments, order and spelling stay.

Each change is given as a value before and after. Only what differs between the two is written, so
anything else in the text stands, even if it was not there when `before` was read.
"""

from collections.abc import Callable, Hashable
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.items import AoT, Comment, Whitespace

from firephase.files.names import find, normal
from firephase.files.text import tidy
from firephase.files.toml.tables import Table


class TomlEditor:
    """A text that is being changed. A layout that tomlkit cannot edit raises `TOMLKitError`."""

    def __init__(self, text: str) -> None:
        self._file: Any = tomlkit.parse(tidy(text).removesuffix("\n") + "\n")

    @property
    def text(self) -> str:
        return tomlkit.dumps(self._file)

    def get(self, key: str) -> Any:
        """Returns the value of a top-level key as the text now has it, or None."""
        return self._file.get(key)

    def change(self, key: str, before: object, after: object) -> None:
        """Changes a top-level key. None stands for a key that is absent."""
        _change_key(self._file, key, before, after)

    def set_lines(self, key: str, lines: str) -> None:
        """Sets a string of many lines, which must need no escapes."""
        self._file[key] = tomlkit.value(f'"""\n{lines}"""')

    def add_table(self, key: str, table: Table, *, within: str | None = None) -> None:
        """Adds a table under a heading of its own: `[key]`, or `[within.key]`."""
        if within and within not in self._file:
            self._file[within] = tomlkit.table(is_super_table=True)
        parent = self._file[within] if within else self._file
        parent[key] = {name: _inline(value) for name, value in table.items()}

    def change_list(
        self,
        key: str,
        before: list[Table],
        after: list[Table],
        name: Callable[[Table], Hashable],
        *,
        headings: bool = False,
    ) -> None:
        """Changes a list of tables, in which an entry keeps its comments while it has its `name`.

        A list that is new is written as `[[key]]` tables if `headings` is true, and else inline.
        """
        file = self._file
        if key not in file:
            file[key] = tomlkit.aot() if headings else []
        written = file[key]
        if not before and not isinstance(written, AoT):
            written.multiline(True)
        matcher = SequenceMatcher(None, [*map(name, before)], [*map(name, after)], autojunk=False)
        for _kind, start, end, first, last in reversed(matcher.get_opcodes()):
            paired = min(end - start, last - first)
            for n in range(paired):
                entry, old, new = written[start + n], before[start + n], after[first + n]
                for inner in old | new:
                    _change_key(entry, inner, old.get(inner), new.get(inner))
            for n in reversed(range(start + paired, end)):
                _remove(file, written, n)
            for n in range(paired, last - first):
                written.insert(start + n, _entry(written, after[first + n]))
        if isinstance(written, AoT) and not written:
            del file[key]


def _change_key(written: Any, key: str, before: object, after: object) -> None:
    if before == after:
        return
    key = _as_spelt(key, written)
    if after is None:
        written.pop(key, None)
    elif (
        isinstance(before, dict) and isinstance(after, dict) and isinstance(written.get(key), dict)
    ):
        for inner in after | before:  # tomlkit's view of dotted keys is good for one change only.
            _change_key(written[key], inner, before.get(inner), after.get(inner))
    else:
        written[key] = _inline(after)


def _as_spelt(key: str, written: Any) -> str:
    """Returns the key as the file spells it, which for an id may be in another letter case."""
    spellings: dict[str, str] = {normal(spelt): spelt for spelt in written}
    return spellings.get(find(key, spellings) or key, key)


def _remove(file: Any, written: Any, index: int) -> None:
    """Removes an entry, but not the comments at its end, which stand over whatever follows."""
    tail: list[Any] = []
    for _key, item in reversed(written[index].value.body) if isinstance(written, AoT) else ():
        if not isinstance(item, Comment | Whitespace):
            break
        tail.insert(0, item)
    del written[index]
    if not any(isinstance(item, Comment) for item in tail):
        return
    if index < len(written):
        heading = written[index].trivia
        heading.indent = "".join(item.as_string() for item in tail) + heading.indent
    else:
        for item in tail:
            (written[-1] if written else file).add(item)


def _entry(written: Any, entry: Table) -> object:
    if not isinstance(written, AoT):
        return _inline(entry)
    table = tomlkit.table()
    table.update({key: _inline(value) for key, value in entry.items()})
    return table


def _inline(value: object) -> object:
    if not isinstance(value, dict):
        return value
    pairs = (
        f"{tomlkit.key(k).as_string()} = {tomlkit.item(_inline(v)).as_string()}"
        for k, v in value.items()
    )
    return tomlkit.value("{ " + ", ".join(pairs) + " }")
