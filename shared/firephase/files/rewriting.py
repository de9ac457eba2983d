"""An edited scenario, written into its own text. Its comments, and all that is unchanged, stay."""

import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from msgspec.structs import replace
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Comment, Whitespace

from firephase.files.dumping import Table, scenario_table, scenario_text
from firephase.files.scenarios import parse_unfinished
from firephase.files.text import FileError, tidy
from firephase.rules.model.scenario import Scenario

_KEPT_BELOW = "# The editor could not keep this file's layout. It was:\n"


def rewritten(old: Scenario, new: Scenario) -> str:
    """The text of `old`, changed so that it reads as `new`, which may be unfinished."""
    if not old.source:
        return scenario_text(new)
    with suppress(TOMLKitError, FileError, LookupError):
        text = _changed(tidy(old.source), scenario_table(old), scenario_table(new))
        if replace(parse_unfinished(text, new.ruleset), source=new.source) == new:
            return text
    # TOML has layouts that tomlkit cannot edit, and even then no comment may be lost.
    before = "".join(f"# {line}\n" for line in tidy(old.source).split("\n"))
    return f"{scenario_text(new)}\n{_KEPT_BELOW}{before}"


def _changed(source: str, old: Table, new: Table) -> str:
    if old == new:
        return source
    file: Any = tomlkit.parse(source if source.endswith("\n") else source + "\n")
    for key in old | new:
        before, after = old.get(key), new.get(key)
        if before == after:
            continue
        if key == "map":
            file[key] = _map(file[key], after)
        elif key == "units":
            _change_list(file, key, before or [], after or [], lambda unit: unit["id"])
        elif key == "objectives":
            _change_list(file, key, before or [], after or [], repr)
        elif key == "deployment" and not before:
            file[key] = after
        else:
            _change_key(file, key, before, after)
    if new.get("units") == [] and "units" not in file:
        file["units"] = []
    return tomlkit.dumps(file)


def _map(written: str, rows: Any) -> object:
    """With the indent that it had."""
    indent = re.findall(r"^[ \t]*(?=\S)", written, re.MULTILINE)[-1]
    closing = written.rpartition("\n")[2] if written.rstrip(" \t").endswith("\n") else ""
    drawing = "".join(f"{indent}{row}\n" for row in rows.split())
    return tomlkit.value(f'"""\n{drawing}{closing}"""')


def _change_key(written: Any, key: str, before: object, after: object) -> None:
    if after is None:
        written.pop(key, None)
    elif isinstance(before, dict) and isinstance(after, dict) and key in written:
        for inner in after | before:  # tomlkit's view of dotted keys is good for one change only
            if before.get(inner) != after.get(inner):
                _change_key(written[key], inner, before.get(inner), after.get(inner))
    else:
        written[key] = _inline(after)


def _change_table(written: Any, before: Table, after: Table) -> None:
    for key in before | after:
        if before.get(key) != after.get(key):
            _change_key(written, key, before.get(key), after.get(key))


def _change_list(
    file: Any, key: str, before: list[Table], after: list[Table], name: Callable[[Table], Hashable]
) -> None:
    """An entry keeps its place and its comments for as long as it has its `name`."""
    if key not in file:
        file[key] = tomlkit.aot() if key == "objectives" else []
    written = file[key]
    if not before and not isinstance(written, AoT):
        written.multiline(True)
    matcher = SequenceMatcher(None, [*map(name, before)], [*map(name, after)], autojunk=False)
    for _kind, start, end, first, last in reversed(matcher.get_opcodes()):
        paired = min(end - start, last - first)
        for n in range(paired):
            _change_table(written[start + n], before[start + n], after[first + n])
        for n in reversed(range(start + paired, end)):
            _remove(file, written, n)
        for n in range(paired, last - first):
            written.insert(start + n, _entry(written, after[first + n]))
    if isinstance(written, AoT) and not written:
        del file[key]


def _remove(file: Any, written: Any, index: int) -> None:
    """The comments at the end of a table stand over whatever follows it, so they stay."""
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
